#include <cmath>
#include <set>

#include "base/vectors.hpp"
#include "support/support.hpp"
#include "support/triangles.hpp"

namespace berm::test {
namespace {

constexpr Area viewed{{-2048, -2048}, {2048, 2048}};

TEST(Selection, TilesOfManyLevelsCoverTheAreaOnceWithNoCrack) {
  const Snapshot ground = preset_world("alpine").snapshot();
  const Viewer viewer{.eye = {130, -70, must(ground.height({130, -70})) + 2}, .lines = 60};
  std::vector<Triangle> triangles;
  std::set<int> levels;
  for (const MeshTile& tile : must(select_tiles(ground, viewed, viewer))) {
    append_triangles(must(ground.mesh(tile)), triangles);
    levels.insert(tile.key.level);
  }
  EXPECT_GE(levels.size(), 4);
  expect_watertight(triangles, viewed);
}

TEST(Selection, NinetyNineInAHundredOfTheMeshStaysWithinThePixelError) {
  World world = preset_world("alpine");
  must(world.apply(Corridor{
      .name = "line",
      .points = {{-1500, 900, must(world.snapshot().height({0, 900}))}, {1500, 950, 1500}}}));
  const Snapshot ground = world.snapshot();
  const Viewer viewer{.eye = {0, 0, must(ground.height({})) + 150}, .lines = 400};
  Random random(14);
  std::vector<double> errors;
  for (const MeshTile& tile : must(select_tiles(ground, viewed, viewer))) {
    const Mesh mesh = must(ground.mesh(tile));
    for (int probe = 0; probe < 40; ++probe) {
      Vec3 middle = mesh.origin;
      const std::size_t first = random.bits() % (mesh.indices.size() / 3) * 3;
      for (const std::uint16_t index : std::span(mesh.indices).subspan(first, 3)) {
        middle = middle + Vec3{mesh.positions[index][0], mesh.positions[index][1],
                               mesh.positions[index][2]} *
                              (1.0 / 3);
      }
      const double metres_a_pixel =
          length(middle - viewer.eye) * 2 * std::tan(0.5236) / viewer.lines;
      errors.push_back(std::abs(middle.z - must(ground.height(plan(middle)))) / metres_a_pixel);
    }
  }
  std::ranges::sort(errors);
  EXPECT_LT(errors[errors.size() * 99 / 100], viewer.pixel_error);
  EXPECT_LT(errors[errors.size() * 999 / 1000], 3 * viewer.pixel_error);
}

TEST(Selection, LevelGroundNeedsNoDetailButACuttingInItDoes) {
  World world = flat_world(10);
  const Viewer viewer{.eye = {0, 0, 50}};
  EXPECT_LE(must(select_tiles(world.snapshot(), viewed, viewer)).size(), 4);
  // It lies between the posts of the coarse levels.
  must(world.apply(Corridor{
      .name = "ditch", .points = {{100, 8, 9}, {200, 8, 9}}, .half_width = {1, 1}, .reach = 2}));
  EXPECT_THAT(must(select_tiles(world.snapshot(), viewed, viewer)),
              testing::Contains(testing::Field(&MeshTile::key, TileKey{2, 0, 0})));
}

TEST(Selection, ABadViewerIsRefused) {
  const Snapshot ground = flat_world(0).snapshot();
  EXPECT_THAT(refusal(select_tiles(ground, viewed, {.eye = {0, 0, NAN}})), HasSubstr("eye"));
  EXPECT_THAT(refusal(select_tiles(ground, viewed, {.pixel_error = 0})), HasSubstr("pixel error"));
}

}  // namespace
}  // namespace berm::test
