#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/vectors.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

const Corridor worked_cutting{.name = "line", .points = {{0, 0, 4}, {200, 0, 4}}};

Snapshot with(World world, const Corridor& corridor) {
  must(world.apply(corridor));
  return world.snapshot();
}

TEST(Corridor, TheWorkedCuttingHasItsHeightsAndItsVolume) {
  const Snapshot ground = with(flat_world(10), worked_cutting);
  for (const double side : {-1, 1}) {
    for (const auto& [offset, height] : {std::pair(0, 4), {4, 4}, {7, 6}, {13, 10}, {40, 10}})
      EXPECT_EQ(ground.height({100, side * offset}), height);
  }
  EXPECT_EQ(ground.height({-3, 0}), 6) << "the formation ends square";
  EXPECT_EQ(ground.height({203, 8}), 7.333) << "5 m from its corner";
  const Quantities quantities = must(ground.quantities("line"));
  EXPECT_NEAR(quantities.cut_m3, 20'400 + 432 + std::numbers::pi * 81 * 6 / 3, 21'341 * 0.005);
  EXPECT_EQ(quantities.fill_m3, 0);
  EXPECT_EQ(ground.features().at(0).length, 200);
}

TEST(Corridor, AnEmbankmentsVolumeFollowsFromItsSectionAtAnySpacing) {
  for (const double spacing : {0.5, 2.0}) {
    const Corridor bank{.name = "bank", .points = {{0, 0, 5}, {300, 400, 5}}, .half_width = {3, 7}};
    const double expected = 500 * (10 + 10) * 5 + 10 * 10 * 5 + std::numbers::pi * 100 * 5 / 3;
    EXPECT_NEAR(must(with(flat_world(0, spacing), bank).quantities("bank")).fill_m3, expected,
                expected * 0.005);
  }
}

TEST(Corridor, TheGroundStepsBackWhereTheReachRunsOut) {
  const Snapshot ground = with(flat_world(50), worked_cutting);
  EXPECT_EQ(ground.height({100, 34}), 24);
  EXPECT_EQ(ground.height({100, 35}), 50);
}

TEST(Corridor, AWallIsReportedFromWhereABatterFirstFallsShort) {
  EXPECT_TRUE(must(with(flat_world(10), worked_cutting).walls("line")).empty());
  // 30 m of batter rise 20 m in a cutting and fall 15 m on an embankment.
  const Corridor climb{.name = "climb", .points = {{0, 0, -30}, {360, 480, 30}}};
  const std::vector<Wall> walls = must(with(flat_world(0), climb).walls("climb"));
  const auto numbers = [&](int i) {
    return std::tuple(walls[i].from, walls[i].to, walls[i].max_height);
  };
  ASSERT_EQ(walls.size(), 6);
  EXPECT_EQ(std::tuple(walls[4].side, numbers(4), numbers(5)),
            std::tuple(Wall::Side::across, std::tuple(0, 0, 10), std::tuple(600, 600, 15)))
      << "one goes round each end";
  for (const int first : {0, 2}) {
    EXPECT_EQ(walls[first].side, first == 0 ? Wall::Side::left : Wall::Side::right);
    EXPECT_EQ(numbers(first), std::tuple(0, 99, 10));
    EXPECT_EQ(numbers(first + 1), std::tuple(451, 600, 15));
  }
}

TEST(Corridor, SetsTheClassOfItsFormationAndBatters) {
  const Snapshot ground = with(
      flat_world(10), {.name = "ramp", .points = {{0, 0, 4}, {200, 0, 16}}, .half_width = {2, 6}});
  const auto class_at = [&](double x, double y) {
    return must(ground.sample({x, y})).ground_class;
  };
  EXPECT_EQ(class_at(100.5, 1.5), GroundClass::formation);
  EXPECT_EQ(class_at(10.5, -5.5), GroundClass::formation);
  EXPECT_EQ(class_at(10.5, 2.5), GroundClass::cut);
  EXPECT_EQ(class_at(190.5, -6.5), GroundClass::fill);
  EXPECT_EQ(class_at(10.5, 20.5), GroundClass::soil);
  std::vector<GroundClass> classes(std::size_t{150} * 80);
  must(ground.read_classes({-20, -40, 150, 80}, classes));
  for (int i = 0; i < std::ssize(classes); ++i)
    ASSERT_EQ(classes[i], class_at(i % 150 - 19.5, std::floor(i / 150.0) - 39.5)) << i;
}

/// The distance from a point to the band, and the formation's height at its nearest point there.
struct Nearest {
  double gap = HUGE_VAL;
  double height = 0;
};

/// The formula as it is written, for a line whose nearest piece is the only one that matters: each
/// straight's rectangle, and the sector outside each corner.
std::vector<Nearest> pieces_of_band(const Corridor& corridor, Vec2 at) {
  std::vector<Nearest> pieces;
  const auto& points = corridor.points;
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const Vec2 run = plan(points[i + 1] - points[i]);
    const Vec2 along = run * (1 / length(run));
    const Vec2 offset = at - plan(points[i]);
    const double station = std::clamp(dot(offset, along), 0.0, length(run));
    const double lateral =
        std::clamp(cross(along, offset), -corridor.half_width[1], corridor.half_width[0]);
    pieces.push_back({length(offset - along * station - Vec2{-along.y, along.x} * lateral),
                      std::lerp(points[i].z, points[i + 1].z, station / length(run))});
    if (i == 0) continue;
    const Vec2 before = plan(points[i] - points[i - 1]);
    if (dot(offset, before) <= 0 || dot(offset, along) >= 0) continue;
    pieces.push_back(
        {std::max(0.0, length(offset) - corridor.half_width[cross(before, along) > 0 ? 1 : 0]),
         points[i].z});
  }
  return pieces;
}

double shaped(const Corridor& corridor, const Nearest& nearest, double ground) {
  if (nearest.gap > corridor.reach) return ground;
  return std::clamp(ground, nearest.height - nearest.gap / corridor.fill_slope,
                    nearest.height + nearest.gap / corridor.cut_slope);
}

Corridor random_corridor(Random& random, int points, double turn, double grade) {
  const auto mm = [](double metres) { return std::round(metres * 1000) / 1000; };
  Corridor corridor{.name = "line",
                    .half_width = {mm(random.between(0, 9)), mm(random.between(0, 9))},
                    .cut_slope = random.between(0.3, 3),
                    .fill_slope = random.between(0.3, 3),
                    .reach = mm(random.between(0, 35)),
                    .running = Corridor::Running::none};
  double bearing = random.between(0, 7);
  for (Vec3 at{random.between(80, 120), random.between(80, 120), random.between(85, 120)};
       points-- > 0;) {
    corridor.points.push_back({mm(at.x), mm(at.y), mm(at.z)});
    bearing += random.between(-turn, turn);
    at = at + Vec3{std::cos(bearing), std::sin(bearing), random.between(-grade, grade)} *
                  random.between(0.5, 45);
  }
  return corridor;
}

void expect_formula(const Corridor& corridor) {
  const Window all{0, 0, 200, 200};
  const Snapshot ground =
      with(sampled_world({.columns = 200, .rows = 200}, rough_height), corridor);
  const std::vector<std::int32_t> posts = posts_of(ground, all);
  for (int y = 0; y < all.height; ++y) {
    for (int x = 0; x < all.width; ++x) {
      const Nearest nearest =
          std::ranges::min(pieces_of_band(corridor, {1.0 * x, 1.0 * y}), {}, &Nearest::gap);
      ASSERT_NEAR(posts[y * all.width + x], 1000 * shaped(corridor, nearest, rough_height(x, y)),
                  0.501)
          << x << ", " << y;
    }
  }
}

TEST(Corridor, AGradedStraightFollowsTheFormulaOnAnyBearing) {
  Random random(10);
  for (int round = 0; round < 12; ++round) expect_formula(random_corridor(random, 2, 0, 0.2));
}

TEST(Corridor, ALevelLineFollowsTheFormulaRoundAnyCornersAndAcrossItself) {
  Random random(11);
  for (int round = 0; round < 24; ++round)
    expect_formula(random_corridor(random, 9, round % 2 == 0 ? 0.5 : 3, 0));
}

TEST(Corridor, PointsAlongAStraightChangeNothing) {
  Corridor dense{.name = "line"};
  for (int i = 0; i <= 600; ++i) dense.points.push_back({0.3 * i, 0.4 * i, 4 + 0.02 * i});
  const Corridor sparse{.name = "line", .points = {dense.points.front(), dense.points.back()}};
  const Window window{-50, -50, 280, 340};
  const std::vector<std::int32_t> expected = posts_of(with(flat_world(10), sparse), window);
  const std::vector<std::int32_t> posts = posts_of(with(flat_world(10), dense), window);
  for (std::size_t i = 0; i < posts.size(); ++i) ASSERT_NEAR(posts[i], expected[i], 1) << i;
}

/// East at `south` metres, and back west at `north` metres, `apart` metres away.
Snapshot hairpin(double ground, double south, double north, double apart) {
  return with(flat_world(ground),
              {.name = "hairpin",
               .points = {{0, 0, south}, {300, 0, south}, {300, apart, north}, {0, apart, north}}});
}

TEST(Corridor, TwoBattersThatAgreeBothApply) {
  // Nearer to the northern leg, whose batter is at 17 m there; the deeper southern one is at 12 m.
  EXPECT_EQ(hairpin(30, 0, 13, 32).height({100, 22}), 12);
}

TEST(Corridor, OfTwoBattersThatConflictTheNearerWinsAndThenTheLowerStation) {
  const Snapshot ground = hairpin(10, 0, 30, 20);
  EXPECT_EQ(ground.height({100, 7}), 2);
  EXPECT_EQ(ground.height({100, 10}), 4);
  EXPECT_EQ(ground.height({100, 11}), 27.5);
  EXPECT_EQ(ground.height({100, 4}), 0) << "a formation wins over a batter";
}

TEST(Corridor, OfTwoFormationsTheNearerWinsAndThenTheLowerStation) {
  const Snapshot ground = hairpin(10, 0, 30, 6);
  EXPECT_EQ(ground.height({100, 2}), 0);
  EXPECT_EQ(ground.height({100, 3}), 0);
  EXPECT_EQ(ground.height({100, 4}), 30);
}

TEST(Corridor, BakesTheSameBitsTwentyThousandKilometresOutAndAtEveryLevel) {
  Random random(12);
  for (int round = 0; round < 6; ++round) {
    Corridor corridor = random_corridor(random, 12, 2, 0.2);
    const Window window{-128, -128, 513, 513};
    const std::vector<std::int32_t> near = posts_of(with(flat_world(100), corridor), window);
    for (Vec3& point : corridor.points) point = point + Vec3{2e7, -2e7, 0};
    const Snapshot far = with(flat_world(100), corridor);
    for (const int level : {0, 1, 4}) {
      const int side = (512 >> level) + 1;
      const std::vector<std::int32_t> posts = posts_of(
          far, {(20'000'000 - 128) >> level, (-20'000'000 - 128) >> level, side, side, level});
      for (int i = 0; i < side * side; ++i) {
        ASSERT_EQ(posts[i], near[(i / side << level) * 513 + (i % side << level)])
            << round << ", " << level;
      }
    }
  }
}

TEST(Corridor, LeavesNoDataEmpty) {
  const auto half = [](std::int64_t column, std::int64_t) { return column < 50 ? 10 : NAN; };
  const Snapshot ground =
      with(sampled_world({.origin = {0, -50}, .columns = 100, .rows = 100}, half), worked_cutting);
  EXPECT_EQ(ground.height({40, 0}), 4);
  EXPECT_FALSE(ground.height({60, 0}));
}

TEST(Corridor, BadOnesAreRefusedWithTheKeyOrThePointAtFault) {
  const auto refused = [](const std::function<void(Corridor&)>& spoil) {
    Corridor corridor = worked_cutting;
    spoil(corridor);
    return refusal(flat_world(0).apply(corridor));
  };
  EXPECT_EQ(refused([](Corridor& c) { c.reach = 501; }),
            R"(edit 1 (corridor "line"): "reach" is 501; it must be from 0 to 500)");
  EXPECT_THAT(refused([](Corridor& c) { c.points[1].y = NAN; }), HasSubstr("y of point 2 is nan"));
  EXPECT_THAT(refused([](Corridor& c) { c.points[0].z = 2e5; }), HasSubstr("z of point 1"));
  EXPECT_THAT(refused([](Corridor& c) { c.points[1].x = 4e7; }), HasSubstr("the limit is"));
  EXPECT_THAT(refused([](Corridor& c) { c.points[1] = c.points[0]; }), HasSubstr("no length"));
  EXPECT_THAT(refused([](Corridor& c) { c.points[1] = {0, 0, 9}; }),
              HasSubstr("point 2 is straight above"));
  EXPECT_THAT(refused([](Corridor& c) { c.points.pop_back(); }), HasSubstr("at least 2"));
  EXPECT_THAT(refused([](Corridor& c) { c.cut_slope = 0; }), HasSubstr("cut_slope"));
  EXPECT_THAT(refused([](Corridor& c) { c.half_width[1] = -1; }),
              HasSubstr("right \"half_width\""));
  EXPECT_THAT(refused([](Corridor& c) { c.name = ""; }), HasSubstr("\"name\" is empty"));
  EXPECT_THAT(refusal(sampled_world({.origin = {5000, 0}, .columns = 9, .rows = 9}, rough_height)
                          .apply(worked_cutting)),
              HasSubstr("5000,0 to 5008,8"));
}

}  // namespace
}  // namespace berm::test
