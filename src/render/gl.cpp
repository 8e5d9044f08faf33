#include "render/gl.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "base/try.hpp"

namespace berm::gl {
namespace {

Error compiler_error(GLuint id, PFNGLGETSHADERINFOLOGPROC get_log) {
  std::array<char, 1024> log{};
  get_log(id, log.size(), nullptr, log.data());
  std::ranges::replace(log, '\n', ' ');
  return fail(ErrorCode::unavailable, "this OpenGL driver refuses Berm's shaders: {}", log.data());
}

Result<void> attach_shader(GLuint program, GLenum stage, std::string_view source) {
  const Object shader(glCreateShader(stage), [](GLuint id) { glDeleteShader(id); });
  const std::string text = "#version 330 core\n" + std::string(source);
  const char* start = text.c_str();
  glShaderSource(shader.id(), 1, &start, nullptr);
  glCompileShader(shader.id());
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader.id(), GL_COMPILE_STATUS, &compiled);
  if (compiled == GL_FALSE) return compiler_error(shader.id(), glGetShaderInfoLog);
  glAttachShader(program, shader.id());
  return {};
}

Object make_framebuffer(GLenum target) {
  GLuint id = 0;
  glGenFramebuffers(1, &id);
  glBindFramebuffer(target, id);
  return {id, [](GLuint name) { glDeleteFramebuffers(1, &name); }};
}

void attach_texture(GLenum attachment, const Texture& texture, int layer) {
  if (texture.target == GL_TEXTURE_2D) {
    glFramebufferTexture(GL_FRAMEBUFFER, attachment, texture.object.id(), 0);
  } else {
    glFramebufferTextureLayer(GL_FRAMEBUFFER, attachment, texture.object.id(), 0, layer);
  }
}

}  // namespace

Object make_buffer(GLenum target, std::span<const std::byte> bytes) {
  GLuint id = 0;
  glGenBuffers(1, &id);
  glBindBuffer(target, id);
  glBufferData(target, std::ssize(bytes), bytes.data(), GL_STATIC_DRAW);
  return {id, [](GLuint buffer) { glDeleteBuffers(1, &buffer); }};
}

Object make_vertex_array() {
  GLuint id = 0;
  glGenVertexArrays(1, &id);
  glBindVertexArray(id);
  return {id, [](GLuint array) { glDeleteVertexArrays(1, &array); }};
}

Texture Texture::make(GLenum format, int width, int height, int layers, const void* texels) {
  GLuint id = 0;
  glGenTextures(1, &id);
  Texture texture{{id, [](GLuint name) { glDeleteTextures(1, &name); }}, GL_TEXTURE_2D};
  if (layers > 0) texture.target = GL_TEXTURE_2D_ARRAY;
  glBindTexture(texture.target, id);
  GLenum channels = format == GL_DEPTH_COMPONENT32F ? GL_DEPTH_COMPONENT : GL_RGBA;
  if (format == GL_R32F || format == GL_R8) channels = GL_RED;
  if (format == GL_RG8) channels = GL_RG;
  const GLenum type = format == GL_R32F || format == GL_RGBA32F ? GL_FLOAT : GL_UNSIGNED_BYTE;
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  if (layers > 0) {
    glTexImage3D(texture.target, 0, static_cast<GLint>(format), width, height, layers, 0, channels,
                 type, texels);
  } else {
    glTexImage2D(texture.target, 0, static_cast<GLint>(format), width, height, 0, channels, type,
                 texels);
  }
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    texture.set(filter, GL_NEAREST);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    texture.set(axis, GL_CLAMP_TO_EDGE);
  return texture;
}

void Texture::filter() const {
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) set(filter, GL_LINEAR);
}

Result<Object> draw_into(std::initializer_list<const Texture*> colours, const Texture* depth,
                         int width, int height, int layer) {
  Object framebuffer = make_framebuffer(GL_FRAMEBUFFER);
  std::vector<GLenum> outputs;
  for (const Texture* colour : colours) {
    outputs.push_back(GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(outputs.size()));
    attach_texture(outputs.back(), *colour, layer);
  }
  if (depth != nullptr) attach_texture(GL_DEPTH_ATTACHMENT, *depth, layer);
  glDrawBuffers(static_cast<GLsizei>(outputs.size()), outputs.data());
  glReadBuffer(outputs.empty() ? GL_NONE : outputs.front());
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    return fail(ErrorCode::limit,
                "OpenGL cannot draw into {} x {} pixels; ask for a smaller picture", width, height);
  }
  glViewport(0, 0, width, height);
  glClearColor(0, 0, 0, 0);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  return framebuffer;
}

void blit(const Texture& from, int width, int height, int to_width, int to_height, GLenum filter) {
  const Object source = make_framebuffer(GL_READ_FRAMEBUFFER);
  glFramebufferTexture(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, from.object.id(), 0);
  glBlitFramebuffer(0, 0, width, height, 0, 0, to_width, to_height, GL_COLOR_BUFFER_BIT, filter);
}

Result<Program> Program::link(std::string_view vertex, std::string_view fragment) {
  Object program(glCreateProgram(), [](GLuint id) { glDeleteProgram(id); });
  BERM_TRY(attach_shader(program.id(), GL_VERTEX_SHADER, vertex));
  BERM_TRY(attach_shader(program.id(), GL_FRAGMENT_SHADER, fragment));
  glLinkProgram(program.id());
  GLint linked = GL_FALSE;
  glGetProgramiv(program.id(), GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) return compiler_error(program.id(), glGetProgramInfoLog);
  return Program(std::move(program));
}

void Program::set(const std::string& name, float value) const {
  glUniform1f(location(name), value);
}
void Program::set(const std::string& name, glm::vec3 value) const {
  glUniform3fv(location(name), 1, &value.x);
}
void Program::set(const std::string& name, glm::vec4 value) const {
  glUniform4fv(location(name), 1, &value.x);
}
void Program::set(const std::string& name, const glm::mat4& value) const {
  glUniformMatrix4fv(location(name), 1, GL_FALSE, &value[0].x);
}

void Program::set(const std::string& name, const Texture& texture, int unit) const {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(texture.target, texture.object.id());
  glUniform1i(location(name), unit);
}

Result<void> check_errors() {
  const GLenum error = glGetError();
  if (error == GL_OUT_OF_MEMORY)
    return fail(ErrorCode::limit, "OpenGL ran out of memory; ask for a smaller picture");
  if (error != GL_NO_ERROR)
    return fail(ErrorCode::unavailable, "OpenGL reported error {:#x}", error);
  return {};
}

}  // namespace berm::gl
