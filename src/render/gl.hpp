#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <epoxy/gl.h>
#include <glm/mat4x4.hpp>

#include <berm/result.hpp>

/// Owners for OpenGL's objects. All need the context that made them to be current.

namespace berm::gl {

class Object {
 public:
  using Destroy = void (*)(GLuint);

  Object(GLuint id, Destroy destroy) : id_(id), destroy_(destroy) {}
  Object(Object&& other) noexcept : id_(std::exchange(other.id_, 0)), destroy_(other.destroy_) {}
  Object& operator=(Object&&) = delete;
  ~Object() {
    if (id_ != 0) destroy_(id_);
  }

  GLuint id() const { return id_; }

 private:
  GLuint id_;
  Destroy destroy_;
};

/// Each is left bound.
Object make_buffer(GLenum target, std::span<const std::byte> bytes);
Object make_vertex_array();

/// OpenGL takes an offset into a buffer as a pointer.
inline const void* at_offset(std::size_t offset) {
  return reinterpret_cast<const void*>(offset);  // NOLINT(performance-no-int-to-ptr)
}

/// Of the bound array and buffer. Whole numbers become shares of their greatest value.
inline void describe_attribute(GLuint index, GLint size, GLenum type, std::size_t offset,
                               GLsizei stride) {
  glEnableVertexAttribArray(index);
  glVertexAttribPointer(index, size, type, GL_TRUE, stride, at_offset(offset));
}

struct Texture {
  /// An array if it has layers. It is left bound, unfiltered and clamped at its edges. Texels are
  /// given in the format itself if that is GL_R32F, GL_RGBA32F, GL_R8 or GL_RG8, and otherwise as
  /// RGBA8.
  static Texture make(GLenum format, int width, int height, int layers = 0,
                      const void* texels = nullptr);

  void set(GLenum parameter, GLint value) const { glTexParameteri(target, parameter, value); }
  void filter() const;

  Object object;
  GLenum target;
};

/// Draws into textures, or into one layer of them, from now on. `depth` may be null.
Result<Object> draw_into(std::initializer_list<const Texture*> colours, const Texture* depth,
                         int width, int height, int layer = 0);

/// Copies a whole texture onto the framebuffer that is being drawn into, at another size.
void blit(const Texture& from, int width, int height, int to_width, int to_height, GLenum filter);

class Program {
 public:
  static Result<Program> link(std::string_view vertex, std::string_view fragment);

  void use() const { glUseProgram(object_.id()); }

  /// The program is in use.
  void set(const std::string& name, float value) const;
  void set(const std::string& name, glm::vec3 value) const;
  void set(const std::string& name, glm::vec4 value) const;
  void set(const std::string& name, const glm::mat4& value) const;
  void set(const std::string& name, const Texture& texture, int unit) const;

 private:
  explicit Program(Object object) : object_(std::move(object)) {}

  GLint location(const std::string& name) const {
    return glGetUniformLocation(object_.id(), name.c_str());
  }

  Object object_;
};

/// Fails if any call since the last check has.
Result<void> check_errors();

}  // namespace berm::gl
