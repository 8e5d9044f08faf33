// Tiles of images: what they hold, how they morph, and how near the truth they are.

#include "base/vectors.hpp"
#include "probe/pop_counter.hpp"
#include "probe/true_error.hpp"
#include "stream/checking_host.hpp"
#include "support/triangles.hpp"

namespace berm::test {
namespace {

TileImages images_at(const Snapshot& ground, TileKey key) {
  CheckingHost host;
  const MeshTile tile{key};
  must(stream_tiles(ground, {&tile, 1}, host, {}, {GroundForm::images}));
  return host.tiles.at(key).images;
}

/// Less those that a morph has flattened.
std::vector<Triangle> drawn(const TileImages& images, const TileMorph& morph, int skip = 0) {
  std::vector<Triangle> triangles;
  const std::vector<std::uint16_t> grid = tile_grid(skip);
  for (std::size_t first = 0; first < grid.size(); first += 3) {
    Triangle triangle;
    for (std::size_t i = 0; i < 3; ++i)
      triangle[i] = images.origin + must(grid_vertex(images, morph, grid[first + i]));
    if (plan_area(triangle) != 0) triangles.push_back(triangle);
  }
  return triangles;
}

TEST(TileImages, HoldTheHeightsNormalsClassesHolesAndPaintThatQueriesGive) {
  World world = preset_world("alpine");
  must(world.apply(
      std::vector<Edit>{Hole{hard({9, 9}, 4)}, Classify{hard({64, 30}, 6), GroundClass::ice}}));
  for (int x = 0; const char* layer : {"dirt", "sand", "snow", "chalk", "moss", "clay"}) {
    if (x > 20) must(world.apply(AddPaintLayer{layer}));
    must(world.apply(Paint{{{{1.0 * (x += 9), 40}}, 14}, layer}));
  }
  const Snapshot ground = world.snapshot();
  const TileImages images = images_at(ground, {});
  const Mesh mesh = must(ground.mesh({}));
  EXPECT_GE(images.layers.size(), 6);
  for (int post = 0; post < tile_posts * tile_posts; ++post) {
    ASSERT_EQ(images.heights[post], mesh.positions[post][2]);
    const Vec2 folded{(images.normals[post][0] - 127) / 127.0,
                      (images.normals[post][1] - 127) / 127.0};
    const auto [east, north, up] = mesh.normals[post];
    ASSERT_GT(dot(normalized({folded.x, folded.y, 1 - std::abs(folded.x) - std::abs(folded.y)}),
                  {east, north, up}),
              std::cos(radians_per_degree));
    for (std::size_t n = 0; n < images.layers.size(); ++n) {
      int weight = 0;
      for (std::size_t i = 0; i < 4; ++i)
        weight += mesh.paint[post].layers[i] == images.layers[n] ? mesh.paint[post].weights[i] : 0;
      ASSERT_EQ(images.paint[n * images.heights.size() + post], weight);
    }
  }
  for (int y = -1; y <= tile_cells; ++y) {
    for (int x = -1; x <= tile_cells; ++x) {
      const Sample sample = must(ground.sample({x + 0.5, y + 0.5}));
      ASSERT_EQ(images.classes[(y + 1) * TileImages::class_cells + x + 1], sample.ground_class);
      ASSERT_TRUE(std::min(x, y) < 0 || std::max(x, y) == tile_cells ||
                  (images.holes[y * tile_cells + x] == 255) == sample.hole);
    }
  }
  EXPECT_EQ(bytes_of({.images = images_at(flat_world(0).snapshot(), {})}),
            6 * tile_posts * tile_posts);
}

TEST(TileImages, CellsWithNoDataAreHolesAndTheirPostsHaveNoVertex) {
  const TileImages images =
      images_at(sampled_world({.columns = 20, .rows = 20}, rough_height).snapshot(), {});
  EXPECT_EQ(std::ranges::count(images.holes, 0), 19 * 19);
  EXPECT_FALSE(grid_vertex(images, {}, 20));
  EXPECT_EQ(must(grid_vertex(images, {1, {1, 1, 1, 1}}, 19)).x, 18);
}

TEST(TileImages, AWholeMorphGivesTheParentsTrianglesAsSkippingEverySecondPostDoes) {
  const Snapshot ground = preset_world("alpine").snapshot();
  const TileImages child = images_at(ground, {-1, 2, 1});
  const TileMorph whole{1, {1, 1, 1, 1}};
  std::vector<Triangle> parent = drawn(images_at(ground, {-1, 1, 2}), {});
  std::erase_if(parent, [](const Triangle& triangle) {
    return triangle[0].x < -128 || triangle[0].y >= 384;
  });
  EXPECT_TRUE(drawn(child, whole) == parent);
  EXPECT_TRUE(drawn(child, whole, 1) == parent);
}

TEST(TileImages, AnyMorphCoversTheTileOnceAndFoldsNothingOver) {
  const TileImages images = images_at(preset_world("hills").snapshot(), {});
  Random random(2);
  for (int trial = 0; trial < 12; ++trial) {
    TileMorph morph{static_cast<float>(random.whole(0, 7)) / 8};
    for (float& edge : morph.edges)
      edge = std::max(morph.inside, static_cast<float>(random.whole(-8, 24)) / 8);
    double area = 0;
    for (const Triangle& triangle : drawn(images, morph)) area += std::abs(plan_area(triangle));
    EXPECT_NEAR(area, 64 * 64, 1e-6);
  }
}

TEST(TileImages, ADriveShowsNoPopWithMorphsAndManyWithout) {
  const auto pops_with = [](double morph_seconds) {
    LazyExecutor workers;
    const World world = preset_world("alpine", 7, {.executor = workers.executor()});
    probe::PopCounter host;
    Streamer streamer = must(Streamer::create(world, host,
                                              {.view_distance = 2000,
                                               .clock = [] { return 0.0; },
                                               .parts = {GroundForm::images},
                                               .morph_seconds = morph_seconds}));
    Viewer viewer{.eye = {0, 0, 2150}, .lines = 400};
    must(streamer.finish({&viewer, 1}));
    host.end_frame(viewer);
    const std::array before{host.pops(), host.swaps()};
    for (int frame = 0; frame < 300; ++frame) {
      viewer.eye.x += 1;
      workers.run();
      must(streamer.tick({&viewer, 1}, 1.0 / 30));
      host.end_frame(viewer);
    }
    EXPECT_GT(host.swaps() - before[1], 20);
    return host.pops() - before[0];
  };
  EXPECT_EQ(pops_with(0.5), 0);
  EXPECT_GT(pops_with(0), 20);
}

TEST(TrueError, IsWithinWhatWasAskedForAndNotFarUnderIt) {
  for (const char* name : {"alpine", "rooms"}) {
    const Snapshot ground = preset_world(name, 3).snapshot();
    const Viewer viewer{.eye = {0, 0, must(ground.height({})) + 900},
                        .direction = Vec3{1, 0.3, -0.4},
                        .lines = 500,
                        .frustum_only = true};
    probe::KeepingHost host;
    must(stream_view(ground, host, {grown(Area{}, 30e3), viewer, {GroundForm::images}}));
    probe::TrueError error;
    must(error.add(host, ground, viewer, 10));
    EXPECT_GT(error.pixels(), 3000);
    EXPECT_THAT(error.within(0.99), AllOf(testing::Gt(0.7), testing::Lt(2))) << name;
  }
}

TEST(TrueError, OfAPlaneThatIsDrawnAMetreTooLowIsAMetreOverThePixelsSize) {
  const Viewer viewer{
      .eye = {0, 0, 100}, .direction = Vec3{0, 0, -1}, .field_of_view = 90, .lines = 200};
  probe::KeepingHost host;
  must(stream_view(flat_world(0).snapshot(), host,
                   {grown(Area{}, 500), viewer, {GroundForm::images}}));
  probe::TrueError error;
  must(error.add(host, flat_world(1).snapshot(), viewer, 10));
  EXPECT_EQ(error.pixels(), 35 * 20);
  EXPECT_NEAR(error.within(0), 1, 1e-9);
  EXPECT_NEAR(error.within(1), 1, 1e-9);
}

}  // namespace
}  // namespace berm::test
