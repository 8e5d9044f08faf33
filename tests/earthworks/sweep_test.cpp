#include "earthworks/sweep.hpp"

#include "earthworks/alignment.hpp"
#include "earthworks/canvas.hpp"
#include "earthworks/element_index.hpp"
#include "earthworks/laying.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

Corridor winding_line(Random& random) {
  Corridor line{.name = "line",
                .half_width = {random.between(0, 9), random.between(0, 9)},
                .cut_slope = random.between(0.3, 3),
                .fill_slope = random.between(0.3, 3),
                .reach = random.between(0, 40),
                .running = Corridor::Running::none};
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

StationLine line_of(const Corridor& corridor, double spacing) {
  const auto level = [](std::span<const Vec2> /*points*/, std::span<double> heights) {
    std::ranges::fill(heights, 10);
    return Result<void>();
  };
  return must(design_corridor(corridor, {spacing, level, [](std::string_view) {}})).line;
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
    const StationLine laid = line_of(line, ground.grid().spacing);
    const std::vector<const Element*> elements =
        laid.near(in_mm(area_of(ground.grid(), box_of(window))), 50e3);
    if (!is_gentle(elements)) continue;
    ++swept;
    const std::vector<std::int32_t> posts = posts_of(ground, window);
    const std::vector<std::uint8_t> formation = sweep_formation(elements, ground.grid(), window);
    Stretches plain;
    for (int post = 0; post < std::ssize(posts); ++post) {
      const auto at = [&, row = post / window.width](double offset) {
        return position_in(ground.grid(), window, post % window.width + offset, row + offset);
      };
      const auto [low, high] = plain.verdict(elements, at(0), 40e3).allowed;
      ASSERT_EQ(posts[post], round_to_int(std::clamp(10e3, low, high))) << round << ' ' << post;
      ASSERT_EQ(formation[post] != 0, is_on_formation(elements, at(0.5))) << round << ' ' << post;
    }
  }
  EXPECT_GT(swept, 80);
}

TEST(ElementIndex, GivesTheSameBitsAsAskingEveryElementOfANoisyLine) {
  Random random(2);
  for (int round = 0; round < 40; ++round) {
    Corridor line = winding_line(random);
    line.curve_radius = 0;
    line.points.clear();
    if (!line.spans.empty())
      line.spans = {{Span::Kind::tunnel, 12, 20}, {Span::Kind::bridge, 30, 36}};
    if (!line.cant.empty()) line.cant = {{0, 0}, {30, 0.1}};
    if (!line.sections.empty() && round % 2 == 0) line.sections.push_back({30, {.half_width = 9}});
    // It is an arc, which may come round to itself, and it climbs.
    const double radius = random.between(6, 60);
    const double grade = random.between(0, round % 4 == 0 ? 0.5 : 0.03);
    const double noise = round % 3 * 0.02;
    for (int i = 0; i < 400; ++i) {
      const Vec2 off = random.in({{-noise, -noise}, {noise, noise}});
      line.points.push_back({radius * std::sin(i * 0.1 / radius) + off.x,
                             radius * std::cos(i * 0.1 / radius) + off.y,
                             i * 0.1 * grade + random.between(-noise, noise)});
    }
    const StationLine laid = line_of(line, 1);
    const std::vector<const Element*> elements = laid.between(laid.start(), laid.end());
    ASSERT_TRUE(ElementIndex::pays_for(elements));
    ElementIndex index(elements);
    Stretches plain;
    for (int i = 0; i < 200; ++i) {
      const Vec2 point = random.in(grown(laid.area(), i % 2 == 0 ? 5e3 : 45e3));
      const HeightLimits expected = plain.verdict(elements, point, 40e3).allowed;
      const HeightLimits found = index.height_limits_at(point);
      ASSERT_EQ(std::pair(found.low, found.high), std::pair(expected.low, expected.high)) << round;
      ASSERT_EQ(index.is_on_formation(point), is_on_formation(elements, point)) << round;
    }
  }
}

}  // namespace
}  // namespace berm::test
