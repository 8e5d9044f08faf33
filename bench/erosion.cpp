#include <fmt/core.h>

#include "bench.hpp"

namespace berm::bench {

void erosion_rows(const Bench& bench) {
  const auto alpine = [] { return World::create({.recipe = preset("alpine")}).value(); };
  std::vector<std::int32_t> posts(bench.field.millimetres.size());
  // The smaller area has channels of the same size, so that it is the same work for each post.
  const auto erode = [&](double side) {
    alpine().apply(Erode{.area = Area{{0, 0}, {side, side}}, .size = 128}).value();
  };
  const std::vector<double> seconds = bench.race({
      [&] { alpine().snapshot().read_heights({0, 0, Field::side, Field::side}, posts).value(); },
      [&] { erode(Field::side - 1); },
      [&] { erode((Field::side - 1) / 2.0); },
  });
  bench.report({"erode", seconds[1] / seconds[0], 40, Row::Aim::at_most,
                fmt::format("{:.2f} s for 2,049 x 2,049 posts; generating their heights {:.3f}",
                            seconds[1], seconds[0])});
  bench.report(
      {"erode_growth", seconds[1] / seconds[2] / 4, 1.15, Row::Aim::at_most,
       fmt::format("for each post, over a quarter of the area, which takes {:.2f} s", seconds[2])});
}

}  // namespace berm::bench
