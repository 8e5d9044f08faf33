#pragma once

#include "formats/rasters.hpp"

namespace berm::test {

class Lines : public testing::Test {
 protected:
  Result<Corridor> read_with(const fs::path& file, LineSettings settings) {
    settings.log = [&](std::string_view line) { notes += line; };
    return read_line(file, world.snapshot(), settings);
  }

  Result<Corridor> read(const fs::path& file, const std::string& select = "") {
    return read_with(file, {select});
  }

  /// Ground at 500 m in UTM zone 32. Its middle is at 47 N 9 E, which is `site`.
  void use_real_ground() {
    world = sampled_world({.origin = {499'500, 5'204'700},
                           .columns = 101,
                           .rows = 101,
                           .sample_spacing = 10,
                           .crs = "EPSG:32632"},
                          [](auto, auto) { return 500; });
  }

  Result<Corridor> read_text_of(std::string_view text, const std::string& select = "") {
    return read(folder.write("line", text), select);
  }

  /// Lays a line, and gives its long section.
  std::vector<Station> lay(Corridor corridor, double step) {
    corridor.name = "line";
    must(world.apply(corridor));
    return must(world.snapshot().stations("line", step));
  }

  static constexpr Vec2 site{500'000, 5'205'164.110};
  Scratch folder;
  World world = flat_world(0);
  std::string notes;
};

}  // namespace berm::test
