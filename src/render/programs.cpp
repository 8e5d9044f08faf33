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
  std::array all{gl::Program::link(shaders::geometry_vertex(), shaders::geometry_fragment()),
                 gl::Program::link(shaders::geometry_vertex(), "void main() {}"),
                 gl::Program::link(shaders::block_vertex(), shaders::block_fragment()),
                 gl::Program::link(shaders::block_vertex(), shaders::block_shadow()),
                 gl::Program::link(shaders::screen_vertex(), shaders::shade_fragment()),
                 gl::Program::link(shaders::block_vertex(), shaders::block_blend()),
                 tile(0),
                 tile(1),
                 tile(2),
                 gl::Program::link(shaders::tile_vertex(), "void main() {}")};
  for (const Result<gl::Program>& program : all) BERM_TRY(program);
  return Programs{std::move(*all[0]),
                  std::move(*all[1]),
                  std::move(*all[2]),
                  std::move(*all[3]),
                  std::move(*all[4]),
                  std::move(*all[5]),
                  {std::move(*all[6]), std::move(*all[7]), std::move(*all[8])},
                  std::move(*all[9])};
}

}  // namespace berm
