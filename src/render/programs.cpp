#include "render/programs.hpp"

#include <array>

#include "base/try.hpp"
#include "render/shaders.hpp"

namespace berm {

Result<Programs> Programs::link() {
  const auto tile = [](int kind) {
    return gl::Program::link(shaders::tile_vertex(), fmt::format("#define TILE_KIND {}\n{}", kind,
                                                                 shaders::tile_fragment()));
  };
  const auto mesh = [](int kind) {
    return gl::Program::link(
        shaders::geometry_vertex(),
        fmt::format("#define MESH_KIND {}\n{}", kind, shaders::geometry_fragment()));
  };
  std::array all{mesh(0),
                 mesh(1),
                 mesh(2),
                 mesh(3),
                 gl::Program::link(shaders::geometry_vertex(), "void main() {}"),
                 gl::Program::link(shaders::geometry_vertex(), shaders::cut_out_shadow()),
                 gl::Program::link(shaders::block_vertex(), shaders::block_fragment()),
                 gl::Program::link(shaders::block_vertex(), shaders::block_shadow()),
                 gl::Program::link(shaders::screen_vertex(), shaders::shade_fragment()),
                 gl::Program::link(shaders::block_vertex(), shaders::block_blend()),
                 tile(0),
                 tile(1),
                 tile(2),
                 gl::Program::link(shaders::tile_vertex(), "void main() {}")};
  for (const Result<gl::Program>& program : all) BERM_TRY(program);
  // The items of a list in braces are worked out in order.
  auto next = [place = all.begin()]() mutable { return std::move(**place++); };
  return Programs{{next(), next(), next(), next()}, next(), next(), next(), next(), next(), next(),
                  {next(), next(), next()},         next()};
}

}  // namespace berm
