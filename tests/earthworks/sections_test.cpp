#include <algorithm>
#include <cmath>

#include "base/vectors.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

Snapshot laid_on(double ground, Corridor corridor) {
  World world = flat_world(ground);
  corridor.name = "line";
  if (corridor.points.empty()) corridor.points = {{0, 0, 0}, {200, 0, 0}};
  must(world.apply(corridor));
  return world.snapshot();
}

/// Heights across the line at x = 100.
void expect_across(const Snapshot& ground,
                   std::initializer_list<std::pair<double, double>> heights) {
  for (const auto& [y, z] : heights) EXPECT_EQ(ground.height({100, y}), z) << "at " << y;
}

TEST(Sections, EachSideHasItsOwnSlopesDitchAndBenches) {
  const Side ditched{.cut_slope = 1, .ditch = {1, 2}};
  const Side benched{.half_width = 2, .cut_slope = 0.5, .fill_slope = 1, .benches = {4, 3}};
  const Corridor corridor{.sections = {{0, ditched, benched}}};
  const Snapshot cutting = laid_on(10, corridor);
  expect_across(cutting, {{4, 0}, {5, -0.5}, {6, -1}, {8, -1}, {9, 0}, {19, 10}});
  expect_across(cutting, {{-3, 2}, {-4, 4}, {-7, 4}, {-8, 6}, {-12, 8}, {-13, 10}});
  expect_across(laid_on(-10, corridor), {{8, -2}, {12, -4}, {-6, -4}, {-9, -4}, {-11, -6}});
  EXPECT_EQ(laid_on(0, corridor).height({203, 0}), 0) << "no ditch crosses the line's end";
  EXPECT_EQ(must(laid_on(0, corridor).raycast({{100, 7, 5}, {0, 0, -1}})).position.z, -1);
}

TEST(Sections, CantTiltsTheFormationAndTheBattersStartFromItsEdges) {
  const Snapshot ground = laid_on(10, {.cant = {{50, 0}, {150, 0.1}}});
  expect_across(ground, {{0, 0}, {4, 0.2}, {-4, -0.2}, {7, 2.2}, {-7, 1.8}});
  EXPECT_EQ(ground.height({20, 4}), 0);
  EXPECT_EQ(ground.height({180, 4}), 0.4);
  EXPECT_EQ(must(ground.stations("line", 100))[1].cant, 0.05);
}

TEST(Sections, TheRoadLiesJustAboveAFormationThatWidensAndTilts) {
  const Snapshot ground = laid_on(5, {.sections = {{40}, {160, {.half_width = 12}}},
                                      .cant = {{20, -0.07}, {180, 0.07}},
                                      .running = Corridor::Running::road});
  double widest = 0;
  for (const Structure& mesh : must(ground.structures({{1, -50}, {199, 50}}))) {
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
      if (mesh.normals[mesh.indices[i]][2] < 0.95) continue;
      Vec3 middle = mesh.origin;
      for (const std::size_t corner : {i, i + 1, i + 2}) {
        const auto [x, y, z] = mesh.positions[mesh.indices[corner]];
        middle = middle + Vec3{x, y, z} * (1.0 / 3);
      }
      ASSERT_NEAR(middle.z - must(ground.height(plan(middle))), 0.085, 0.025);
      widest = std::max(widest, middle.y);
    }
  }
  EXPECT_GT(widest, 10);
}

/// The edges are lines through the half-width at each section, and the ends are out of view.
double plain_height(const Corridor& corridor, Vec2 local, double ground) {
  const auto side_of = [&](const Section& section) {
    return local.y >= 0 ? section.left : section.right;
  };
  const Vec2 point{local.x, std::abs(local.y)};
  double gap = HUGE_VAL;
  double slope = 0;
  for (std::size_t i = 1; i < corridor.sections.size(); ++i) {
    const Side a = side_of(corridor.sections[i - 1]);
    const Side b = side_of(corridor.sections[i]);
    const Vec2 from{corridor.sections[i - 1].station, a.half_width};
    const Vec2 to{corridor.sections[i].station, b.half_width};
    if (point.x >= from.x && point.x <= to.x && cross(to - from, point - from) <= 0) return 0;
    const Vec2 nearest = nearest_on(from, to, point);
    if (length(point - nearest) >= gap) continue;
    gap = length(point - nearest);
    slope = std::lerp(a.cut_slope, b.cut_slope, (nearest.x - from.x) / (to.x - from.x));
  }
  return std::min(ground, gap / slope);
}

TEST(Sections, OneThatWidensIsMeasuredFromItsNearestEdgeOnAnyBearing) {
  for (int seed = 0; seed < 8; ++seed) {
    Random random(seed);
    const Vec2 end{1.0 * random.whole(200, 300), 1.0 * random.whole(-300, 300)};
    Corridor corridor{.points = {{0, 0, 0}, {end.x, end.y, 0}}, .running = Corridor::Running::none};
    for (const double station : {0, 60, 90, 130, 500}) {
      const auto side = [&] { return Side{1.0 * random.whole(1, 12), 1.25}; };
      corridor.sections.push_back({station, side(), side()});
    }
    const Snapshot ground = laid_on(12, corridor);
    for (int i = 0; i < 4000; ++i) {
      const Vec2 near =
          unit(end) * random.between(35, 170) + left_of(unit(end)) * random.between(-30, 30);
      const Vec2 post{std::round(near.x), std::round(near.y)};
      ASSERT_NEAR(must(ground.height(post)),
                  plain_height(corridor, {dot(post, unit(end)), cross(unit(end), post)}, 12),
                  0.000501)
          << "seed " << seed << " at " << post.x << "," << post.y;
    }
  }
}

TEST(Sections, BadTablesAreRefusedWithTheirStation) {
  const auto refused = [](Corridor corridor) {
    corridor.name = "line";
    corridor.points = {{0, 0, 0}, {200, 0, 0}};
    return refusal(flat_world(0).apply(corridor));
  };
  EXPECT_THAT(refused({.sections = {{50}, {20}}}), HasSubstr("station 20 after 50"));
  EXPECT_THAT(refused({.sections = {{0}, {70, {.ditch = {-1, 0}}}}}),
              AllOf(HasSubstr("station 70"), HasSubstr("left \"ditch\" depth")));
  EXPECT_THAT(refused({.cant = {{30, NAN}}}), HasSubstr("\"cant\" at station 30"));
  EXPECT_THAT(refused({.levels = {{0, 0}, {50, 1, 120}, {200, 0}}}), HasSubstr("need 60 m"));
  EXPECT_THAT(refused({.cant = {{150, 0}}, .equations = {{100, 300}}}),
              HasSubstr("jumps over station 150"));
  EXPECT_THAT(refused({.equations = {{-5, 300}}}), HasSubstr("equation 1"));
  EXPECT_THAT(refused({.bends = {{7, 100}}}), HasSubstr("point 8"));
}

/// Every step between two posts that no batter explains has a wall beside it that is as high.
void expect_walls_at_steps(const Snapshot& ground, const Window& window) {
  const std::vector<Wall> walls = must(ground.walls("line"));
  const std::vector<std::int32_t> posts = posts_of(ground, window);
  int steps = 0;
  for (int i = 0; i + window.width < std::ssize(posts); ++i) {
    const Vec2 post{1.0 * (i % window.width), std::floor(1.0 * i / window.width)};
    const double step = std::abs(posts[i] - posts[i + window.width]) / 1000.0;
    if (step < 2) continue;
    ++steps;
    const Vec2 at = post + Vec2{static_cast<double>(window.x), static_cast<double>(window.y) + 0.5};
    double highest = 0;
    for (const Wall& wall : walls) {
      for (std::size_t k = 0; k < wall.top.size(); ++k) {
        if (length(plan(wall.top[k]) - at) < 2.5)
          highest = std::max(highest, wall.top[k].z - wall.foot[k].z);
      }
    }
    ASSERT_GT(highest, step - 1.5) << at.x << "," << at.y;
  }
  EXPECT_GT(steps, 100);
}

TEST(Walls, StandRoundEndsAndSharpCornersAndBetweenTheLegsOfAHairpin) {
  expect_walls_at_steps(laid_on(40, {.points = {{0, 0, 0}, {80, 0, 0}, {80, 80, 0}}, .reach = 12}),
                        {-30, -30, 140, 140});
  const Snapshot hairpin = laid_on(
      0, {.points = {{0, 0, 0}, {200, 0, 10}, {200, 20, 11}, {0, 20, 21}}, .curve_radius = 9});
  expect_walls_at_steps(hairpin, {0, -3, 160, 26});
  EXPECT_TRUE(
      must(laid_on(0, {.points = {{0, 0, 2}, {100, 0, 8}, {100, 100, 14}}, .curve_radius = 50})
               .walls("line"))
          .empty())
      << "a climbing curve has none";
  EXPECT_TRUE(
      must(laid_on(0, {.points = {{0, 0, 2}, {200, 0, 2}, {200, 20, 2}, {0, 20, 2}}}).walls("line"))
          .empty());
}

}  // namespace
}  // namespace berm::test
