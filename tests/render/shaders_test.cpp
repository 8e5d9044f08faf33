// The shaders that are shipped for hosts.

#include <berm/viewport.hpp>

#include "base/vectors.hpp"
#include "render/egl_context.hpp"
#include "render/gl.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

std::string shipped(const std::string& name) {
  return read_file(in_repository("shaders/" + name + ".glsl"));
}

/// Empty if it compiles.
std::string complaint_about(GLenum stage, const std::string& source) {
  const gl::Object shader(glCreateShader(stage), [](GLuint id) { glDeleteShader(id); });
  const char* text = source.c_str();
  glShaderSource(shader.id(), 1, &text, nullptr);
  glCompileShader(shader.id());
  std::array<char, 1024> log{};
  glGetShaderInfoLog(shader.id(), log.size(), nullptr, log.data());
  return log.data();
}

TEST(Shaders, CompileForDesktopsAndForTheWeb) {
  const auto context = must(EglContext::create());
  for (const std::string version :
       {"#version 330 core\n", "#version 300 es\nprecision highp float;\n"}) {
    EXPECT_EQ(
        complaint_about(GL_VERTEX_SHADER, version + shipped("ground_vertex") + "void main() {}"),
        "");
    const std::string all =
        version + shipped("ground_cover") + shipped("patterns") + shipped("materials");
    EXPECT_EQ(complaint_about(GL_FRAGMENT_SHADER, all + "void main() {}"), "");
    EXPECT_NE(complaint_about(GL_FRAGMENT_SHADER, all + "void main() { berm_nothing(); }"), "");
  }
}

TEST(Shaders, ThoseOfTheManualLink) {
  const auto context = must(EglContext::create());
  const std::string page = read_file(in_repository("docs/tile-images.md"));
  std::size_t end = 0;
  const auto next_example = [&] {
    const std::size_t start = page.find("```glsl", end) + 7;
    end = page.find("```", start);
    return page.substr(start, end - start);
  };
  const std::string vertex = shipped("ground_vertex") + next_example();
  const std::string fragment =
      shipped("ground_cover") + shipped("patterns") + shipped("materials") + next_example();
  EXPECT_EQ(refusal(gl::Program::link(vertex, fragment)), "(it succeeded)");
}

TEST(Shaders, PutEachVertexWhereGridVertexDoes) {
  const auto context = must(EglContext::create());
  constexpr int side = TileImages::posts;
  TileImages images{.spacing = 4};
  for (int post = 0; post < side * side; ++post) {
    images.heights.push_back(
        post % 97 == 0 ? no_height : static_cast<float>(rough_height(post % side, post / side)));
  }
  const TileMorph morph{0.25, {0.25, 1, 2.5, 0.75}};

  // Each pixel runs the function for one vertex.
  const gl::Program program = must(
      gl::Program::link("void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID "
                        "== 2 ? 3 : -1, 0, 1); }",
                        shipped("ground_vertex") + R"(uniform sampler2D heights; out vec4 place;
        void main() {
          BermVertex vertex = berm_ground_vertex(heights, 4.0, 0.25, vec4(0.25, 1, 2.5, 0.75), int(gl_FragCoord.y) * 65 + int(gl_FragCoord.x));
          place = vec4(vertex.position, vertex.has_data);
        })"));
  const gl::Texture places = gl::Texture::make(GL_RGBA32F, side, side);
  const gl::Texture heights = gl::Texture::make(GL_R32F, side, side, 0, images.heights.data());
  const gl::Object target = must(gl::draw_into({&places}, nullptr, side, side));
  const gl::Object no_vertices = gl::make_vertex_array();
  program.use();
  program.set("heights", heights, 0);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  std::vector<std::array<float, 4>> drawn(images.heights.size());
  glReadPixels(0, 0, side, side, GL_RGBA, GL_FLOAT, drawn.data());
  for (int index = 0; index < side * side; ++index) {
    const std::optional<Vec3> expected = grid_vertex(images, morph, index);
    const auto [x, y, z, has_data] = drawn[index];
    ASSERT_EQ(has_data, expected ? 1 : 0);
    ASSERT_LT(length(Vec3{x, y, z} - expected.value_or(Vec3{x, y, z})), 1e-4) << index;
  }
}

TEST(Viewport, DrawsIntoAHostsFramebufferWhatItWouldReadBack) {
  const auto context = must(EglContext::create());
  World world = preset_world("hills");
  must(world.apply(Paint{hard({0, 0}, 30), "snow"}));
  Viewport viewport = must(Viewport::create_in_current_context(world));
  const ViewSettings view{96, 64, {0, -200, 260}, {0, 0, 150}};
  const gl::Texture window = gl::Texture::make(GL_RGBA8, view.width, view.height);
  const gl::Object framebuffer = must(gl::draw_into({&window}, nullptr, view.width, view.height));
  do {
    must(viewport.update(view, 0.1));
    if (viewport.is_built()) must(viewport.draw_into(framebuffer.id(), view));
  } while (!viewport.is_settled());
  std::vector<std::uint8_t> rgb(std::size_t{3} * view.width * view.height);
  for (int row = 0; row < view.height; ++row) {
    glReadPixels(0, view.height - 1 - row, view.width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                 &rgb[std::size_t{3} * row * view.width]);
  }
  EXPECT_TRUE(rgb == must(viewport.draw(view)).rgb);
}

}  // namespace
}  // namespace berm::test
