// Paint, Scatter and Erase within polygons, and through masks.

#include <cmath>
#include <set>

#include "base/vectors.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

bool encloses(const std::vector<Vec2>& ring, Vec2 at) {
  bool is_inside = false;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2 a = ring[i];
    const Vec2 b = ring[(i + 1) % ring.size()];
    if ((a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x))
      is_inside = !is_inside;
  }
  return is_inside;
}

bool encloses(const Region& region, Vec2 at) {
  return std::ranges::any_of(region.polygons, [&](const Region::Polygon& polygon) {
    return encloses(polygon.outline, at) && !encloses(polygon.holes.at(0), at);
  });
}

/// Three stars with holes, which overlap, and of which some are clockwise.
Region random_region(Random& random) {
  const auto star = [&](Vec2 middle, double least, double most) {
    std::vector<Vec2> ring;
    ring.reserve(12);
    const double turn = random.whole(0, 1) == 0 ? 0.5 : -0.5;
    for (int corner = 0; corner < 12; ++corner) {
      ring.push_back(middle + Vec2{std::cos(corner * turn), std::sin(corner * turn)} *
                                  random.between(least, most));
    }
    return ring;
  };
  Region region;
  for (int i = 0; i < 3; ++i) {
    const Vec2 middle = random.in({{-60, -60}, {60, 60}});
    region.polygons.push_back({star(middle, 40, 130), {star(middle, 5, 30)}});
  }
  return region;
}

std::vector<int> sand_on(const Snapshot& ground, const Window& window) {
  std::vector<PaintMix> paint(window.size());
  must(ground.read_paint(window, paint));
  const auto sand =
      std::ranges::find(ground.paint_layers(), "sand") - ground.paint_layers().begin();
  std::vector<int> weights(paint.size());
  for (std::size_t i = 0; i < 4 * paint.size(); ++i)
    weights[i / 4] += paint[i / 4].layers[i % 4] == sand ? paint[i / 4].weights[i % 4] : 0;
  return weights;
}

constexpr Area all_stars{{-200, -200}, {200, 200}};

template <class Keeps>
std::set<std::pair<double, double>> places_in(const World& world, Keeps keeps) {
  std::set<std::pair<double, double>> places;
  for (const Instance& each : must(world.snapshot().instances(all_stars))) {
    if (keeps(plan(each.position))) places.emplace(each.position.x, each.position.y);
  }
  return places;
}

TEST(Regions, PaintCoversThePostsWithinPolygonsAndIsPartialOnlyAtTheirEdges) {
  for (int seed = 0; seed < 4; ++seed) {
    Random random(seed);
    const Region region = random_region(random);
    World world = flat_world(0);
    must(world.apply(Paint{.layer = "sand", .region = region}));
    const std::vector<int> sand = sand_on(world.snapshot(), {-200, -200, 400, 400});
    for (int post = 0; post < 400 * 400; post += 7) {
      const auto [row, column] = std::div(post, 400);
      int corners = 0;
      for (const Vec2 step : {Vec2{},
                              {-0.6, -0.6},
                              {0.6, -0.6},
                              {0.6, 0.6},
                              {-0.6, 0.6},
                              {0, 0.6},
                              {0, -0.6},
                              {0.6, 0},
                              {-0.6, 0}})
        corners += encloses(region, Vec2{column - 200.0, row - 200.0} + step) ? 1 : 0;
      if (corners % 9 != 0) continue;
      ASSERT_NEAR(sand[post], corners == 9 ? 255 : 0, 64) << "seed " << seed << ", post " << post;
    }
  }
}

TEST(Regions, ScatterAndEraseTakeExactlyTheInstancesWithinPolygons) {
  const auto any = [](Vec2 /*at*/) { return true; };
  for (int seed = 0; seed < 4; ++seed) {
    Random random(seed);
    const Region region = random_region(random);
    World whole = flat_world(0);
    must(whole.apply(std::vector<Edit>{InstanceType{"pine"}, Scatter{{"pine"}, all_stars}}));
    const auto inside = places_in(whole, [&](Vec2 at) { return encloses(region, at); });
    const auto outside = places_in(whole, [&](Vec2 at) { return !encloses(region, at); });
    ASSERT_GT(inside.size(), 500);
    World part = flat_world(0);
    must(part.apply(
        std::vector<Edit>{InstanceType{"pine"}, Scatter{.rule = {"pine"}, .region = region}}));
    EXPECT_EQ(places_in(part, any), inside);
    must(whole.apply(Erase{.region = region}));
    EXPECT_EQ(places_in(whole, any), outside);
  }
}

TEST(Regions, AMaskIsBlendedBetweenItsPixelsAndThinsAScatterAsItIsGrey) {
  World world = flat_world(0);
  must(world.apply(
      Paint{.layer = "sand",
            .region = Region{.mask = Region::Mask{{{0, 0}, {20, 200}}, 1, 2, {0, 250}}}}));
  const std::vector<int> sand = sand_on(world.snapshot(), {10, 0, 1, 210});
  for (const auto& [north, weight] :
       {std::pair(20, 0), {50, 0}, {100, 125}, {130, 200}, {190, 250}, {205, 0}})
    EXPECT_NEAR(sand[north], weight, 1) << north;

  must(world.apply(InstanceType{"pine"}));
  const auto count = [&](std::uint8_t grey) {
    const Scatter scatter{.rule = {"pine"},
                          .region = Region{.mask = Region::Mask{all_stars, 1, 1, {grey}}}};
    return static_cast<double>(must(world.snapshot().with(scatter)).instance_count());
  };
  EXPECT_NEAR(count(64) / count(255), 0.25, 0.02);
}

TEST(Regions, OneThatIsUnsoundOrTooLargeIsRefused) {
  World world = flat_world(0);
  const auto paint = [&](const Region& region) {
    return refusal(world.apply(Paint{.layer = "sand", .region = region}));
  };
  EXPECT_THAT(paint({{{{{0, 0}, {9, 9}}}}}), HasSubstr("corners"));
  EXPECT_THAT(paint({{{{{0, 0}, {9, 9}, {NAN, 0}}}}}), HasSubstr("finite"));
  EXPECT_THAT(paint({{{{{0, 0}, {9e6, 0}, {0, 9e6}}}}}), HasSubstr("limit"));
  EXPECT_THAT(paint({.mask = Region::Mask{all_stars, 2, 2, {1}}}), HasSubstr("mask"));
  EXPECT_TRUE(world.history().undo.empty());
}

}  // namespace
}  // namespace berm::test
