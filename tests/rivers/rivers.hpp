#pragma once

#include <cmath>

#include "base/vectors.hpp"
#include "support/support.hpp"

namespace berm::test {

inline River river_through(const std::string& name, const std::vector<Vec2>& points, double width,
                           double depth = 1) {
  River river{.name = name, .width = {width, width}, .depth = {depth, depth}};
  for (const Vec2 at : points) river.points.push_back({at});
  return river;
}

/// 600 m square about zero. It is 50 m high there, and falls by 1 in 100 to the east.
inline World sloping_world() {
  return sampled_world({.origin = {-300, -300}, .columns = 601, .rows = 601},
                       [](std::int64_t column, std::int64_t /*row*/) {
                         return 53 - static_cast<double>(column) / 100;
                       });
}

inline std::optional<double> water_at(const Snapshot& ground, Vec2 at) {
  return ground.surface(Surface::water).height(at);
}

/// The most that water stands above the ground, at the posts where its surface ends.
inline double worst_spill(const Snapshot& ground, const Window& window) {
  const std::vector<std::int32_t> water = posts_of(ground.surface(Surface::water), window);
  const std::vector<std::int32_t> land = posts_of(ground, window);
  double worst = -HUGE_VAL;
  for (int post = window.width + 1; post + window.width + 1 < std::ssize(water); ++post) {
    const int column = post % window.width;
    if (water[post] == no_data || land[post] == no_data || column == 0 ||
        column + 1 == window.width)
      continue;
    for (int near = 0; near < 9; ++near) {
      if (water[post + (near / 3 - 1) * window.width + near % 3 - 1] == no_data)
        worst = std::max(worst, (water[post] - land[post]) / 1000.0);
    }
  }
  return worst;
}

}  // namespace berm::test
