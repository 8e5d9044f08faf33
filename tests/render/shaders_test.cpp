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

constexpr const char* whole_target =
    "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); "
    "}";

/// Runs the program in use once for each post of a tile.
std::vector<std::array<float, 4>> drawn_at_posts(const gl::Texture& target) {
  constexpr int side = TileImages::posts;
  const gl::Object framebuffer = must(gl::draw_into({&target}, nullptr, side, side));
  const gl::Object no_vertices = gl::make_vertex_array();
  glDrawArrays(GL_TRIANGLES, 0, 3);
  std::vector<std::array<float, 4>> drawn(std::size_t{side} * side);
  glReadPixels(0, 0, side, side, GL_RGBA, GL_FLOAT, drawn.data());
  return drawn;
}

TEST(Shaders, GiveEachPostTheMaterialsThatASnapshotDoes) {
  const auto context = must(EglContext::create());
  // The valley beyond the tile sets the snow line: 100 m above that of the Alps.
  World world = sampled_world({.columns = 80, .rows = 65}, [](std::int64_t x, std::int64_t y) {
    if (x > 70) return 1680.0;
    return 2400 + 0.012 * static_cast<double>(x * x) + 3 * std::sin(static_cast<double>(y) / 6);
  });
  must(world.apply(std::vector<Edit>{
      Corridor{.name = "line", .points = {{0, 10, 2406}, {64, 22, 2418}}, .cut_slope = 0.8},
      AddPaintLayer{"moss"}, Paint{{{{30, 50}}, 9}, "moss"}, Paint{{{{20, 14}}, 6}, "rock"},
      Classify{hard({10, 50}, 6), GroundClass::mud}}));
  const Snapshot ground = world.snapshot();
  struct : MeshHost {
    Result<void> create(const StreamedTile& tile) override {
      images = tile.images;
      return {};
    }
    void remove(TileKey /*key*/) override {}
    TileImages images;
  } host;
  must(stream_tiles(ground, std::array{MeshTile{}}, host, {}, {GroundForm::images}));
  std::vector<MaterialMix> expected(std::size_t{65} * 65);
  must(ground.read_materials({0, 0, 65, 65}, expected));

  const gl::Program program = must(gl::Program::link(
      whole_target, shipped("ground_cover") + shipped("patterns") + shipped("materials") + R"(
      uniform sampler2D heights, normals, classes, earthworks, layers;
      uniform sampler2DArray paint;
      uniform float base, material;
      out vec4 share;
      void main() {
        vec2 post = floor(gl_FragCoord.xy);
        BermCover cover = berm_ground_cover(classes, earthworks, layers, paint, berm_palette, post);
        vec3 bare = berm_bare_shares(base + texelFetch(heights, ivec2(post), 0).r, texelFetch(normals, ivec2(post), 0).xyz);
        vec4 natural = berm_natural_shares(bare, cover.materials, cover.shares);
        share = vec4(dot(natural, vec4(equal(berm_natural_materials, vec4(material)))) + dot(cover.shares, vec4(equal(cover.materials, vec4(material)))));
      })"));
  const TileImages& images = host.images;
  // Those of the images are rounded to half a degree.
  std::vector<std::array<float, 4>> normals;
  for (const auto& [x, y, z] : must(ground.mesh({})).normals) normals.push_back({x, y, z, 0});
  const auto layers = static_cast<int>(images.layers.size());
  const gl::Texture target = gl::Texture::make(GL_RGBA32F, 65, 65);
  const std::array<std::pair<const char*, gl::Texture>, 7> textures{
      {{"heights", gl::Texture::make(GL_R32F, 65, 65, 0, images.heights.data())},
       {"normals", gl::Texture::make(GL_RGBA32F, 65, 65, 0, normals.data())},
       {"classes", gl::Texture::make(GL_R8, 66, 66, 0, images.classes.data())},
       {"earthworks", gl::Texture::make(GL_RG8, 65, 65, 0, images.earthworks.data())},
       {"layers", gl::Texture::make(GL_R8, layers, 1, 0, images.layers.data())},
       {"paint", gl::Texture::make(GL_R8, 65, 65, layers, images.paint.data())},
       {"berm_palette", gl::Texture::make(GL_RGBA32F, palette_width, palette_height, 0,
                                          must(palette_texture(ground)).data())}}};
  program.use();
  for (int unit = 0; const auto& [name, texture] : textures) program.set(name, texture, unit++);
  program.set("base", static_cast<float>(images.origin.z));
  std::vector<std::string> shown;
  for (std::size_t material = 0; material < ground.ground_materials().size(); ++material) {
    program.set("material", static_cast<float>(material));
    const std::vector<std::array<float, 4>> drawn = drawn_at_posts(target);
    if (std::ranges::max(drawn)[0] > 0.3) shown.push_back(ground.ground_materials()[material]);
    for (std::size_t post = 0; post < drawn.size(); ++post) {
      const auto& [materials, weights] = expected[post];
      // A mix of more than four has lost its weakest.
      if (weights[3] > 0) continue;
      const std::size_t slot = std::ranges::find(materials, material) - materials.begin();
      ASSERT_NEAR(drawn[post][0], slot < 4 ? weights[slot] / 255.0 : 0, 0.02)
          << "material " << material << ", post " << post;
    }
  }
  EXPECT_THAT(shown, testing::UnorderedElementsAre("grass", "rock", "snow", "gravel", "mud",
                                                   "formation", "cut", "fill", "moss"));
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
  const gl::Program program = must(gl::Program::link(
      whole_target, shipped("ground_vertex") + R"(uniform sampler2D heights; out vec4 place;
        void main() {
          BermVertex vertex = berm_ground_vertex(heights, 4.0, 0.25, vec4(0.25, 1, 2.5, 0.75), int(gl_FragCoord.y) * 65 + int(gl_FragCoord.x));
          place = vec4(vertex.position, vertex.has_data);
        })"));
  const gl::Texture places = gl::Texture::make(GL_RGBA32F, side, side);
  const gl::Texture heights = gl::Texture::make(GL_R32F, side, side, 0, images.heights.data());
  program.use();
  program.set("heights", heights, 0);
  const std::vector<std::array<float, 4>> drawn = drawn_at_posts(places);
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
