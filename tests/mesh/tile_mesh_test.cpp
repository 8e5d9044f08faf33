#include <cmath>

#include "base/vectors.hpp"
#include "support/support.hpp"
#include "support/triangles.hpp"

namespace berm::test {
namespace {

TEST(TileMesh, CoversItsTileWithNoFoldForEveryMixOfStitchedEdges) {
  const Snapshot ground = preset_world("hills").snapshot();
  Random random(13);
  for (int round = 0; round < 60; ++round) {
    MeshTile tile{{-1, 2, 3}};
    for (int& levels : tile.coarser)
      levels = round <= max_stitch ? round : random.whole(0, max_stitch);
    std::vector<Triangle> triangles;
    append_triangles(must(ground.mesh(tile)), triangles);
    expect_watertight(triangles, {{-512, 1024}, {0, 1536}});
  }
}

TEST(TileMesh, MeetsACoarserNeighbourWithNoCrack) {
  const Snapshot ground = preset_world("alpine").snapshot();
  for (int levels = 1; levels <= max_stitch; ++levels) {
    const double side = 64 << levels;
    std::vector<Triangle> triangles;
    append_triangles(must(ground.mesh({{-1, 0, levels}})), triangles);
    for (int y = 0; y < 1 << levels; ++y)
      append_triangles(must(ground.mesh({{0, y, 0}, {levels, 0, 0, 0}})), triangles);
    expect_watertight(triangles, {{-side, 0}, {64, side}});
  }
}

TEST(TileMesh, NormalsAreThoseOfTheGroundAndMatchAcrossABorder) {
  const auto bowl = [](std::int64_t column, std::int64_t row) {
    return static_cast<double>(column * column + 200 * row) / 1000;
  };
  const Snapshot ground = sampled_world({.columns = 140, .rows = 40}, bowl).snapshot();
  const Mesh west = must(ground.mesh({{0, 0}}));
  const Mesh east = must(ground.mesh({{1, 0}}));
  for (std::size_t row = 0; row < 40; ++row) {
    const auto [x, y, z] = west.normals[row * 65 + 64];
    EXPECT_LT(length(Vec3{x, y, z} - normalized({-0.128, -0.2, 1})), 1e-6) << row;
    EXPECT_EQ(west.normals[row * 65 + 64], east.normals[row * 65]);
  }
  EXPECT_EQ(west.indices.size(), 6 * 64 * 39) << "cells with no data have no triangles";
}

TEST(TileMesh, HoldsAMillimetreOnGroundNinetyKilometresUp) {
  const Mesh mesh = must(flat_world(90'000.003).snapshot().mesh({}));
  EXPECT_NEAR(mesh.origin.z + mesh.positions[0][2], 90'000.003, 0.0003);
}

TEST(TileMesh, OnesThatCannotExistAreRefused) {
  const Snapshot ground = flat_world(0).snapshot();
  EXPECT_THAT(refusal(ground.mesh({{0, 0, -1}})), HasSubstr("level"));
  EXPECT_THAT(refusal(ground.mesh({{}, {0, 7, 0, 0}})), HasSubstr("neighbour"));
}

}  // namespace
}  // namespace berm::test
