// Meshes that keep to an error, and what a glb holds beside the ground.

#include <cmath>

#include <berm/export.hpp>

#include "base/vectors.hpp"
#include "formats/meshes.hpp"
#include "support/art.hpp"

namespace berm::test {
namespace {

/// At every half post within each triangle, and all along its edges.
double worst_error_of(const std::vector<Triangle>& triangles, const Snapshot& ground) {
  double worst = 0;
  const auto measure = [&](Vec3 at) {
    worst = std::max(worst, std::abs(at.z - must(ground.height(plan(at)))));
  };
  for (const auto& [a, b, c] : triangles) {
    for (const auto& [from, to] : {std::pair(a, b), {b, c}, {c, a}}) {
      const int steps = 1 + static_cast<int>(7 * length(plan(to - from)));
      for (int step = 0; step < steps; ++step) measure(from + (to - from) * (1.0 * step / steps));
    }
    const auto [west, east] = std::minmax({a.x, b.x, c.x});
    const auto [south, north] = std::minmax({a.y, b.y, c.y});
    for (auto x = static_cast<int>(std::ceil(2 * west)); x <= 2 * east; ++x) {
      for (auto y = static_cast<int>(std::ceil(2 * south)); y <= 2 * north; ++y) {
        const Vec3 at{x / 2.0, y / 2.0, 0};
        const Vec3 shares =
            Vec3{plan_area({at, b, c}), plan_area({a, at, c}), plan_area({a, b, at})} *
            (1 / plan_area({a, b, c}));
        if (std::min({shares.x, shares.y, shares.z}) >= 0)
          measure(a * shares.x + b * shares.y + c * shares.z);
      }
    }
  }
  return worst;
}

TEST(LightMesh, IsWatertightAndEverywhereWithinItsError) {
  const Scratch folder;
  World world = preset_world("alpine", 3);
  const double level = must(world.snapshot().height({}));
  must(world.apply(Corridor{.name = "line", .points = {{-90, -60, level}, {120, 70, level}}}));
  const Area area{{-130.3, -70}, {140, 90.6}};
  for (const auto& [name, read, error] : {std::tuple("a.glb", &read_glb, 0.25),
                                          {"a.obj", &read_obj, 0.03},
                                          {"b.glb", &read_glb, 3.0}}) {
    const Exported done = must(export_ground(
        world.snapshot(), folder / name, {.area = area, .with_structures = false, .error = error}));
    const std::vector<Triangle> triangles = read(folder / name);
    EXPECT_EQ(triangles.size(), done.triangles);
    expect_watertight(triangles, area);
    const double worst = worst_error_of(triangles, world.snapshot());
    EXPECT_LE(worst, error + 0.001) << name;
    EXPECT_GT(worst, error * 0.9) << name;
    if (error == 0.25) {
      EXPECT_LT(triangles.size(), 2 * 270 * 160 / 3);
    }
  }
}

TEST(LightMesh, LevelGroundTakesAFewTrianglesAndAHoleKeepsItsShape) {
  const Scratch folder;
  World world = flat_world(5);
  const ExportSettings settings{.area = Area{{-300, -300}, {700, 500}}, .error = 0.01};
  EXPECT_LE(must(export_ground(world.snapshot(), folder / "a.glb", settings)).triangles, 16);
  must(world.apply(Hole{hard({3, 8}, 11)}));
  std::vector<std::uint8_t> holes(std::size_t{40} * 40);
  must(world.snapshot().read_holes({-15, -15, 40, 40}, holes));
  must(export_ground(world.snapshot(), folder / "a.glb", settings));
  double area = 0;
  for (const Triangle& triangle : read_glb(folder / "a.glb")) {
    area += plan_area(triangle);
    EXPECT_FALSE(
        must(world.snapshot().sample(plan(triangle[0] + triangle[1] + triangle[2]) * (1.0 / 3)))
            .hole);
  }
  EXPECT_NEAR(area, 1000 * 800 - static_cast<double>(std::ranges::count(holes, 1)), 0.01);
}

TEST(Glb, HasUvsTexturesWaterAndTheUsersModelsWithOrWithoutInstancing) {
  const Scratch folder;
  World world = flat_world(0);
  must(world.apply(std::vector<Edit>{SetTextures{"ballast", {noisy_image(1)}},
                                     Corridor{.name = "line", .points = {{0, 9, 2}, {60, 9, 2}}},
                                     Raise{hard({30, 50}, 6), -3}, Sea{-1},
                                     InstanceType{.name = "sign", .own_model = signboard()},
                                     Place{"sign", {{{5, 30}}, {{9, 30}}, {{13, 30}}}}}));
  for (const bool instancing : {true, false}) {
    must(export_ground(world.snapshot(), folder / "a.glb",
                       {.area = Area{{0, 0}, {60, 60}}, .instancing = instancing}));
    const tinygltf::Model model = open_glb(folder / "a.glb");
    const auto albedo = [&](const std::string& name) {
      const auto material = std::ranges::find(model.materials, name, &tinygltf::Material::name);
      if (material == model.materials.end()) return std::vector<std::uint8_t>();
      return model.images
          .at(model.textures.at(material->pbrMetallicRoughness.baseColorTexture.index).source)
          .image;
    };
    EXPECT_EQ(albedo("ballast"), noisy_image(1).rgba);
    EXPECT_EQ(albedo("board"), signboard().images[0].rgba);
    EXPECT_THAT(model.materials,
                testing::Contains(testing::Field(&tinygltf::Material::name, "water")));
    EXPECT_EQ(std::ranges::count(model.extensionsUsed, "EXT_mesh_gpu_instancing"),
              instancing ? 1 : 0);
    const auto is_sign = [&](const tinygltf::Node& node) {
      return node.mesh >= 0 &&
             model.materials.at(model.meshes[node.mesh].primitives.at(0).material).name == "board";
    };
    EXPECT_EQ(std::ranges::count_if(model.nodes, is_sign), instancing ? 1 : 3);
  }
}

}  // namespace
}  // namespace berm::test
