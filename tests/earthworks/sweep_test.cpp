#include "earthworks/sweep.hpp"

#include "earthworks/alignment.hpp"
#include "earthworks/canvas.hpp"
#include "support/support.hpp"
#include "world/view.hpp"

namespace berm::test {
namespace {

Corridor winding_line(Random& random) {
  Corridor line{.name = "line",
                .half_width = {random.between(0, 9), random.between(0, 9)},
                .cut_slope = random.between(0.3, 3),
                .fill_slope = random.between(0.3, 3),
                .reach = random.between(0, 40)};
  const bool is_rounded = random.whole(0, 1) == 1;
  line.curve_radius = is_rounded ? random.between(15, 60) : 0;
  if (random.whole(0, 2) == 0)
    line.sections = {{0, {.ditch = {0.5, 1}}, {.half_width = 2, .benches = {3, 1}}}};
  if (random.whole(0, 2) == 0) line.cant = {{0, 0}, {150, 0.05}};
  if (random.whole(0, 2) == 0)
    line.spans = {{Span::Kind::tunnel, 40, 90}, {Span::Kind::bridge, 120, 140}};
  // Some start along the grid, where posts lie right on the rims.
  double bearing = random.whole(0, 3) == 0 ? 0 : random.between(0, 7);
  for (Vec3 at{0, 0, 10}; line.points.size() < 8;) {
    line.points.push_back(at);
    at = at + Vec3{std::cos(bearing), std::sin(bearing), random.between(-0.1, 0.1)} * 70;
    bearing += is_rounded ? random.between(-0.5, 1) : random.between(-0.24, 0.24);
  }
  return line;
}

TEST(Sweep, GivesTheSameBitsAsAskingEveryElementAtEveryPost) {
  Random random(1);
  int swept = 0;
  for (int round = 0; round < 120; ++round) {
    World world = flat_world(10, random.whole(0, 1) == 0 ? 1 : 0.7);
    const Corridor line = winding_line(random);
    must(world.apply(line));
    const Snapshot ground = world.snapshot();
    const Vec3 middle = line.points[random.whole(0, 7)];
    const int level = random.whole(0, 2);
    const auto first = [&](double metres) {
      return (std::llround(metres / ground.grid().spacing) >> level) - 32;
    };
    const Window window{first(middle.x), first(middle.y), 65, 60, level};
    const std::vector<const Element*> elements =
        View::of(ground).content().features[0]->alignment()->line.near(
            in_mm(area_of(ground.grid(), box_of(window))), 50e3);
    if (!is_gentle(elements)) continue;
    ++swept;
    const std::vector<std::int32_t> posts = posts_of(ground, window);
    const std::vector<std::uint8_t> formation = sweep_formation(elements, ground.grid(), window);
    Stretches plain;
    for (int post = 0; post < std::ssize(posts); ++post) {
      const auto at = [&, row = post / window.width](double offset) {
        return position_in(ground.grid(), window, post % window.width + offset, row + offset);
      };
      const auto [low, high] = plain.verdict(elements, at(0), 40e3).allowance;
      ASSERT_EQ(posts[post], round_to_int(std::clamp(10e3, low, high))) << round << ' ' << post;
      ASSERT_EQ(formation[post] != 0, is_on_formation(elements, at(0.5))) << round << ' ' << post;
    }
  }
  EXPECT_GT(swept, 80);
}

}  // namespace
}  // namespace berm::test
