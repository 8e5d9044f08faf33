#include "render/programs.hpp"

#include <array>

#include "base/try.hpp"
#include "render/shaders.hpp"

namespace berm {

Result<Programs> Programs::link() {
  std::array all{gl::Program::link(shaders::geometry_vertex(), shaders::geometry_fragment()),
                 gl::Program::link(shaders::geometry_vertex(), "void main() {}"),
                 gl::Program::link(shaders::block_vertex(), shaders::block_fragment()),
                 gl::Program::link(shaders::block_vertex(), shaders::block_shadow()),
                 gl::Program::link(shaders::screen_vertex(), shaders::shade_fragment()),
                 gl::Program::link(shaders::block_vertex(), shaders::block_blend())};
  for (const Result<gl::Program>& program : all) BERM_TRY(program);
  return Programs{std::move(*all[0]), std::move(*all[1]), std::move(*all[2]),
                  std::move(*all[3]), std::move(*all[4]), std::move(*all[5])};
}

}  // namespace berm
