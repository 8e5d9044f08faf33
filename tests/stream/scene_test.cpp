// The parts of the scene that come with the ground.

#include "base/vectors.hpp"
#include "stream/checking_host.hpp"
#include "support/triangles.hpp"

namespace berm::test {
namespace {

Edit random_scenery(Random& random, Vec2 near, const Snapshot& ground) {
  const Vec2 at = near + random.in({{-70, -70}, {70, 70}});
  const double z = must(ground.height(at));
  switch (random.whole(0, 5)) {
    case 0:
      return Place{"post", {{at}, {at + Vec2{3, 1}}}};
    case 1:
      return Erase{hard(at, 15)};
    case 2:
      return Lake{"pond", {at, at + Vec2{50, 0}, at + Vec2{20, 60}}, z + 1};
    case 3:
      return Corridor{.name = "road",
                      .points = {{at.x - 150, at.y - 40, z + 7}, {at.x + 150, at.y + 50, z + 3}},
                      .reach = 4,
                      .spans = {{Span::Kind::bridge, 110, 190}},
                      .running = Corridor::Running::road};
    case 4:
      return Plate{.name = "yard",
                   .polygon = {at, at + Vec2{30, 5}, at + Vec2{5, 40}},
                   .height = z - 5,
                   .reach = 3};
    default:
      return Raise{hard(at, random.between(2, 40)), random.between(-6, 6)};
  }
}

class SceneFlights : public Streaming, public testing::WithParamInterface<int> {};

TEST_P(SceneFlights, HaveEachInstanceAndStructureOnceNearTheViewerAtEveryFrame) {
  Random random(GetParam());
  Recipe recipe = must(preset("hills"));
  recipe.instance_types = {{.name = "spruce", .clear_margin = 2}};
  recipe.scatters = {{.type = "spruce", .spacing = 14}};
  world = must(World::create({recipe, 1}, {.executor = workers.executor()}));
  must(world.apply(InstanceType{"post", InstanceType::Kind::mesh}));
  settings.view_distance = 1000;
  settings.morph_seconds = 4 * quick_frame;
  settings.parts = {GetParam() % 2 == 0 ? GroundForm::images : GroundForm::meshes,
                    InstanceRange{300, 900}, 900, true};
  viewers[0].pixel_error = 8;
  start();
  settle();
  int checked = 0;
  constexpr int frames = 120;
  for (int frame = 0; frame < frames && !HasFailure(); ++frame) {
    Vec2 at = plan(viewers[0].eye) + Vec2{5, 3};
    if (frame % 50 == 49) at = at + random.in({{-1, -1}, {1, 1}}) * (frame < 50 ? 900 : 1e6);
    viewers[0].eye = {at.x, at.y, must(world.snapshot().height(at)) + 10};
    if (random.whole(0, 3) == 0) must(world.apply(random_scenery(random, at, world.snapshot())));
    if (random.whole(0, 25) == 0 && world.history().undo.size() > 1) must(world.undo());
    if (random.whole(0, 4) > 0) workers.run();
    tick();
    const TileBox near = tiles_owning(posts_around(Grid{}, grown({at, at}, 32)));
    checked += host.check_scenery(must(streamer->ground()), near) ? 1 : 0;
  }
  EXPECT_GT(checked, frames * 2 / 3) << "only a teleport leaves the viewer with coarse tiles";
  settle();
  expect_the_worlds_ground();
  EXPECT_THAT(host.prepared, testing::IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Seeds, SceneFlights, testing::Range(0, 4));

class Scenery : public Streaming {
 protected:
  Scenery() {
    world = must(World::create({Recipe{.height = 10}}, {.executor = workers.executor()}));
    settings.parts = SceneParts::visible();
    viewers[0] = {.eye = {10, 20, 15}};
  }

  std::vector<Structure> structures() const {
    std::vector<Structure> all;
    for (const auto& [key, tile] : host.tiles)
      std::ranges::copy(tile.structures, std::back_inserter(all));
    return all;
  }

  double built_of(const std::string& feature, Structure::Material material) const {
    return areas_of(structures())[{feature, material}];
  }
};

TEST_F(Scenery, IsLeftOutUnlessItIsAskedFor) {
  must(world.apply(
      std::vector<Edit>{InstanceType{"pine"}, Place{"pine", {{{5, 50}}}}, Sea{11},
                        Corridor{.name = "line", .points = {{0, 0, 12}, {99, 0, 12}}}}));
  settings.parts = {};
  start();
  settle();
  for (const auto& [key, tile] : host.tiles)
    EXPECT_EQ(bytes_of(tile), bytes_of(StreamedTile{.mesh = tile.mesh}));
}

TEST_F(Scenery, FoliageThinsWithDistanceButHasAllThatBelongsAtEachPlace) {
  must(world.apply(
      std::vector<Edit>{InstanceType{"pine"}, Scatter{{"pine", 8}, {{0, 0}, {2600, 128}}}}));
  const InstanceRange range{200, 2000};
  settings.parts.instances = range;
  start();
  settle();
  std::map<InstanceId, float> ranks;
  for (int x = 0; x < 41 * 2; ++x) {
    for (const InstanceBatch& batch : must(world.snapshot().instance_batches({x / 2, x % 2}))) {
      for (std::size_t i = 0; i < batch.ids.size(); ++i) ranks[batch.ids[i]] = batch.ranks[i];
    }
  }
  std::set<InstanceId> shown;
  for (const auto& [key, tile] : host.tiles) {
    for (const InstanceBatch& batch : tile.instances)
      shown.insert(batch.ids.begin(), batch.ids.end());
  }
  const std::vector<Instance> all = must(world.snapshot().instances({{0, 0}, {2600, 128}}));
  for (const Instance& instance : all) {
    const double distance = length(instance.position - viewers[0].eye);
    const bool belongs =
        distance < range.distance && ranks.at(instance.id) < range.share_at(distance);
    EXPECT_TRUE(!belongs || shown.contains(instance.id)) << "at " << distance << " m";
  }
  EXPECT_LT(shown.size(), all.size() / 3);
}

TEST_F(Scenery, OnACoarseGridFarTilesOfFullDetailAreThinnedAndNearOnesAreNot) {
  Recipe recipe{.instance_types = {{"pine"}}, .scatters = {{"pine", 40}}};
  world = must(World::create({.recipe = recipe, .spacing = 20}, {.executor = workers.executor()}));
  viewers[0].cell_pixels = 2;
  start();
  settle();
  const auto share_at = [&](Vec2 at) {
    return host.tiles.at(must(streamer->rendered_at(at))).instance_share;
  };
  EXPECT_EQ(must(streamer->rendered_at({2900, 20})).level, 0);
  EXPECT_EQ(share_at({10, 20}), 1);
  EXPECT_THAT(share_at({2900, 20}), AllOf(testing::Gt(0), testing::Lt(0.3)));
  viewers[0].eye.x = 2900;
  settle();
  EXPECT_EQ(share_at({2900, 20}), 1);
}

TEST_F(Scenery, AnEditsGroundTreesAndTrackChangeInOneTick) {
  must(
      world.apply(std::vector<Edit>{InstanceType{"pine"}, Place{"pine", {{{30, 5}}, {{150, 5}}}}}));
  start();
  settle();
  must(world.apply(Corridor{.name = "line", .points = {{0, 5, 4}, {200, 5, 4}}}));
  const auto changes = [&] {
    const StreamedTile& near = host.tiles.at({0, 0});
    const StreamedTile& far = host.tiles.at({2, 0});
    return std::set{near.low == 4,
                    far.low == 4,
                    near.instances.empty(),
                    far.instances.empty(),
                    !near.structures.empty(),
                    !far.structures.empty(),
                    must(streamer->ground()).hash() == world.hash()};
  };
  tick();
  EXPECT_EQ(changes(), std::set{false});
  workers.run();
  tick();
  EXPECT_EQ(changes(), std::set{true});
}

TEST_F(Scenery, AWallAndAPierFollowSculptingInTheNextTile) {
  // The bridge's one pier stands across the border of two tiles.
  must(world.apply(Corridor{.name = "line",
                            .points = {{0, 64, 30}, {100, 64, 30}},
                            .reach = 2,
                            .spans = {{Span::Kind::bridge, 10, 50}}}));
  start();
  settle();
  for (const Raise& edit : {Raise{hard({30, 66}, 1.2), -9}, Raise{hard({80, 70}, 4), -9}}) {
    const auto before = areas_of(structures());
    Cursor cursor{world.snapshot().sequence(), changed::features};
    must(world.apply(edit));
    EXPECT_THAT(world.changes_since(cursor), Not(testing::IsEmpty()));
    settle();
    EXPECT_NE(areas_of(structures()), before);
    EXPECT_TRUE(host.check_scenery(world.snapshot(), {{0, 0}, {1, 1}}));
  }
}

TEST_F(Scenery, AFarTrackIsSimplerAndAFarRoadLiesOnTopOfItsCoarseGround) {
  must(world.apply(
      std::vector<Edit>{Corridor{.name = "track", .points = {{0, 300, 12}, {2900, 300, 12}}},
                        Corridor{.name = "road",
                                 .points = {{20, 3, 2}, {2900, 140, 2}},
                                 .running = Corridor::Running::road}}));
  viewers[0].pixel_error = 8;
  start();
  settle();
  const auto all = areas_of(must(world.snapshot().structures({{-99, -99}, {3000, 400}})));
  EXPECT_THAT(built_of("track", Structure::Material::sleeper) /
                  all.at({"track", Structure::Material::sleeper}),
              AllOf(testing::Gt(0.05), testing::Lt(0.5)));
  int lifted = 0;
  for (double x = 30.3; x < 2890; x += 7) {
    const Ray down{{x, 3 + (x - 20) * 137 / 2880 + 0.4, 50}};
    const StreamedTile& tile = host.tiles.at(must(streamer->rendered_at(plan(down.origin))));
    std::vector<Triangle> asphalt;
    for (const Structure& part : tile.structures) {
      if (part.material == Structure::Material::asphalt) {
        append_triangles(
            {.origin = part.origin, .positions = part.positions, .indices = part.indices}, asphalt);
      }
    }
    const double road = must(brute_force(asphalt, down)).position.z;
    const Window posts = window_of(tile.key);
    const auto cell = [&](double metres) { return floor_to_int(metres / tile.images.spacing); };
    const Window near{cell(down.origin.x), cell(down.origin.y), 2, 2, posts.level};
    ASSERT_GT(road, must(brute_force(triangles_of(world.snapshot(), near), down)).position.z)
        << "at " << x;
    lifted += road > 3 ? 1 : 0;
  }
  EXPECT_GT(lifted, 50) << "coarse ground would have buried it";
}

TEST_F(Scenery, AFarTrackStaysInItsTunnel) {
  must(world.apply(Corridor{.name = "line",
                            .points = {{0, 0, -40}, {2500, 0, -40}},
                            .spans = {{Span::Kind::tunnel, 0, 2500}}}));
  viewers[0] = {.eye = {100, 0, -38}, .pixel_error = 20};
  start();
  settle();
  int coarse = 0;
  for (const auto& [key, tile] : host.tiles) {
    for (const Structure& part : tile.structures) {
      if (part.material != Structure::Material::ballast) continue;
      coarse += key.level > 1 ? 1 : 0;
      for (const auto& at : part.positions) ASSERT_LT(part.origin.z + at[2], -39);
    }
  }
  EXPECT_GT(coarse, 0);
}

TEST_F(Scenery, WaterComesAndGoesInFewTriangles) {
  const auto wet_area = [&] {
    double area = 0;
    for (const auto& [key, tile] : host.tiles) {
      std::vector<Triangle> triangles;
      append_triangles({.origin = tile.water.origin,
                        .positions = tile.water.positions,
                        .indices = tile.water.indices},
                       triangles);
      EXPECT_LT(triangles.size(), 10);
      for (const Triangle& triangle : triangles)
        area += triangle[0].z == 12 ? plan_area(triangle) : NAN;
    }
    return area;
  };
  start();
  settle();
  must(world.apply(Lake{"pond", {{-50, -50}, {150, -50}, {150, 50}, {-50, 50}}, 12}));
  settle();
  EXPECT_NEAR(wet_area(), 202 * 102, 1) << "it runs a cell on under its banks";
  must(world.apply(Sea{12}));
  settle();
  EXPECT_EQ(wet_area(), 8192 * 8192);
  must(world.undo());
  must(world.undo());
  must(world.apply(Sea{9}));
  settle();
  EXPECT_EQ(wet_area(), 0) << "this sea is under the ground";
}

TEST_F(Scenery, CollidersAreAtFullDetailByMaterialNearAViewerAndInAnArea) {
  must(world.apply(
      std::vector<Edit>{Classify{hard({20, 40}, 5), GroundClass::ice},
                        Corridor{.name = "line", .points = {{0, 9, 10}, {60, 9, 10}}}}));
  settings.parts.colliders = true;
  settings.collision_distance = 30;
  start();
  const Area far{{2001, 1}, {2002, 2}};
  must(streamer->set_collision_areas({&far, 1}));
  settle();
  std::map<Collider::Material, double> areas;
  for (const Collider& collider : host.tiles.at({0, 0}).colliders) {
    const auto corner = [&](std::size_t i) {
      return Vec2{collider.positions[collider.indices[i]][0],
                  collider.positions[collider.indices[i]][1]};
    };
    for (std::size_t i = 0; i < collider.indices.size(); i += 3)
      areas[collider.material] += cross(corner(i + 1) - corner(i), corner(i + 2) - corner(i)) / 2;
  }
  EXPECT_NEAR(areas[{GroundClass::ice}], 3.14 * 25, 5);
  EXPECT_EQ(
      areas[{GroundClass::ice}] + areas[{GroundClass::soil}] + areas[{GroundClass::formation}],
      64 * 64);
  EXPECT_GT(areas[{.structure = Structure::Material::rail}], 0);
  EXPECT_EQ(host.tiles.at({31, 0}).colliders.size(), 1);
  EXPECT_THAT(host.tiles.at(must(streamer->rendered_at({300, 0}))).colliders, testing::IsEmpty());
  must(streamer->set_collision_areas({}));
  settle();
  EXPECT_GT(must(streamer->rendered_at({2001, 1})).level, 0);
}

TEST_F(Scenery, OneViewHasWhatAStreamerEndsWith) {
  must(
      world.apply(std::vector<Edit>{InstanceType{"pine"}, Scatter{{"pine", 9}, {{0, 0}, {900, 90}}},
                                    Corridor{.name = "line", .points = {{0, 9, 4}, {900, 9, 4}}}}));
  start();
  settle();
  CheckingHost once;
  must(stream_view(world.snapshot(), once,
                   {Area{{-4096, -4096}, {4096, 4096}}, viewers[0], settings.parts}));
  EXPECT_TRUE(once.check_scenery(world.snapshot(), {{0, 0}, {1, 1}}));
  EXPECT_TRUE(once.morphs == host.morphs);
  for (const auto& [key, tile] : once.tiles)
    EXPECT_EQ(bytes_of(tile), bytes_of(host.tiles.at(key)));
}

}  // namespace
}  // namespace berm::test
