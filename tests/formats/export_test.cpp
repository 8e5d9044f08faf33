#include <cmath>

#include <fmt/core.h>

#include <berm/export.hpp>

#include "base/vectors.hpp"
#include "formats/meshes.hpp"
#include "formats/rasters.hpp"
#include "support/art.hpp"

namespace berm::test {
namespace {

constexpr Vec2 far_origin{21'530'000.0828, 6'782'000.9942};
constexpr Window all_posts{0, 0, 150, 140};

/// Far from zero, with a corridor, and with no data in one corner.
Snapshot survey() {
  const auto height = [](std::int64_t column, std::int64_t row) {
    return column + row < 9 ? NAN : 4000 + rough_height(column, row);
  };
  World world = sampled_world({.origin = far_origin,
                               .columns = all_posts.width,
                               .rows = all_posts.height,
                               .sample_spacing = 1.5,
                               .crs = "EPSG:3875"},
                              height);
  must(world.apply(Corridor{.name = "line",
                            .points = {{far_origin.x + 20, far_origin.y + 30, 4100},
                                       {far_origin.x + 200, far_origin.y + 170, 4104}}}));
  return world.snapshot();
}

class Export : public testing::Test {
 protected:
  Scratch folder;
  Snapshot ground = survey();
};

TEST_F(Export, AGeoTiffHasAPixelCentredOnEachPostAndImportsAgainToTheSameHeights) {
  must(export_ground(ground, folder / "out.tif"));
  const GdalReading gdal(folder / "out.tif");
  ASSERT_EQ(std::pair(gdal.columns, gdal.rows), std::pair(all_posts.width, all_posts.height));
  EXPECT_EQ(gdal.dataset->GetRasterBand(1)->GetRasterDataType(), GDT_Float32);
  EXPECT_TRUE(std::isnan(gdal.value(0, all_posts.height - 1)));
  for (int i = 0; i < 130; ++i)
    EXPECT_NEAR(gdal.value(i, i), must(ground.height(gdal.centre(i, i))), 0.0003);

  const auto [again, notes] = import_files({folder / "out.tif"});
  EXPECT_EQ(again.crs(), "EPSG:3875");
  EXPECT_LT(length(again.grid().origin - far_origin), 1e-8);
  EXPECT_EQ(posts_of(again, all_posts), posts_of(ground, all_posts));
  EXPECT_THAT(folder.files(), testing::ElementsAre("out.tif"));
}

TEST_F(Export, AGeoTiffOfFineLocalMetresIsNotMistakenForDegrees) {
  const Snapshot fine =
      must(World::create({.recipe = preset("hills"), .spacing = 0.05})).snapshot();
  must(export_ground(fine, folder / "out.tif", {.area = Area{{10, 40}, {12, 42}}}));
  EXPECT_EQ(posts_of(import_files({folder / "out.tif"}).ground, {0, 0, 41, 41}),
            posts_of(fine, {200, 800, 41, 41}));
}

TEST_F(Export, SixteenBitFilesImportAgainInPlaceToWithinHalfAStep) {
  const std::vector<std::int32_t> posts = posts_of(ground, all_posts);
  for (const char* name : {"out.png", "out.r16"}) {
    EXPECT_THAT(must(export_ground(ground, folder / name)).files,
                testing::ElementsAre(folder / name, folder / (name + std::string(".json"))));
    EXPECT_THAT(read_file(folder / (name + std::string(".json"))), HasSubstr(R"("z_scale": 0.002)"))
        << "67 m in 65,534 steps";
    const Snapshot again = import_files({folder / name}).ground;
    EXPECT_EQ(again.crs(), "EPSG:3875");
    EXPECT_LT(length(again.grid().origin - far_origin), 1e-8);
    const std::vector<std::int32_t> read = posts_of(again, all_posts);
    for (std::size_t i = 0; i < posts.size(); ++i)
      ASSERT_NEAR(read[i], posts[i], 1) << name << ", post " << i;
  }
  EXPECT_EQ(GdalReading(folder / "out.png").dataset->GetRasterBand(1)->GetRasterDataType(),
            GDT_UInt16);
  EXPECT_EQ(fs::file_size(folder / "out.r16"), 2 * all_posts.size());
}

TEST_F(Export, MeshesAreCutToTheAreaWatertightAndOnTheGroundToAMillimetre) {
  const Area area{far_origin + Vec2{20.4, 15}, far_origin + Vec2{201.1, 120.77}};
  for (const auto& [name, read] :
       {std::pair("out.obj", &read_obj), std::pair("out.glb", &read_glb)}) {
    const Vec3 zero =
        must(must(export_ground(ground, folder / name, {.area = area, .with_structures = false}))
                 .origin);
    std::vector<Triangle> triangles = read(folder / name);
    for (Triangle& triangle : triangles) {
      for (Vec3& corner : triangle) corner = corner + zero;
    }
    expect_watertight(triangles, area);
    for (const auto& [a, b, c] : triangles) {
      const Vec3 middle = (a + b + c) * (1.0 / 3);
      ASSERT_NEAR(middle.z, must(ground.height(plan(middle))), 0.001) << name;
    }
  }
}

TEST_F(Export, AMeshForAViewerHasUnderATenthOfTheTrianglesAndNoCrack) {
  const Snapshot hills = preset_world("hills").snapshot();
  const Area area{{-1000.5, -700}, {1500, 900.25}};
  must(export_ground(
      hills, folder / "far.obj",
      {.area = area,
       .viewer = Viewer{.eye = {0, 0, must(hills.height({})) + 2}, .pixel_error = 8}}));
  const std::vector<Triangle> triangles = read_obj(folder / "far.obj");
  expect_watertight(triangles, area);
  EXPECT_LT(triangles.size(), 2 * 2500 * 1600 / 10);
}

TEST_F(Export, AMeshForAViewerLeavesOutVerticesAndStaysWithinItsPixelError) {
  const Snapshot alps = preset_world("alpine", 7).snapshot();
  const Area area{{-512, -512}, {512, 512}};
  const Viewer viewer{.eye = {0, 0, must(alps.height({})) + 30}, .lines = 300};
  must(export_ground(alps, folder / "far.obj", {.area = area, .viewer = viewer}));
  const std::vector<Triangle> triangles = read_obj(folder / "far.obj");
  expect_watertight(triangles, area);
  EXPECT_LT(triangles.size(), must(select_tiles(alps, area, viewer)).size() * 8192 * 2 / 3);
  std::array<double, 2> pixels{};
  for (const Triangle& triangle : triangles) {
    const Vec3 middle = (triangle[0] + triangle[1] + triangle[2]) * (1.0 / 3);
    const double pixel = length(middle - viewer.eye) * 2 * std::tan(0.5236) / viewer.lines;
    const bool is_off =
        std::abs(middle.z - must(alps.height(plan(middle)))) > viewer.pixel_error * pixel;
    pixels[is_off ? 1 : 0] += plan_area(triangle) / (pixel * pixel);
  }
  EXPECT_LT(pixels[1], pixels[0] / 100);
}

TEST_F(Export, KhronosValidatorPassesTheGlb) {
  const fs::path validator = in_repository("build/tools/node_modules/gltf-validator");
  if (!fs::exists(validator)) GTEST_SKIP() << "`./dev test` installs the validator";
  const auto validate = [&](const char* name) {
    return run(folder, fmt::format("node '{}' '{}' {}",
                                   in_repository("tests/formats/validate_glb.js").string(),
                                   validator.string(), name));
  };
  must(export_ground(ground, folder / "whole.glb"));
  World painted = preset_world("alpine");
  const Brush brush{{{0, 0}, {950, 0}}, 40};
  must(painted.apply(std::vector<Edit>{Paint{brush, "rock"}, Hole{hard({9, 9}, 5)}}));
  must(export_ground(
      painted.snapshot(), folder / "far.glb",
      {.area = Area{{-900.3, -900}, {900, 700.7}}, .viewer = Viewer{.eye = {0, 0, 3500}}}));
  must(painted.apply(
      std::vector<Edit>{InstanceType{"pine"}, Scatter{{"pine"}, {{0, 0}, {60, 60}}}}));
  must(export_ground(painted.snapshot(), folder / "wood.glb", {.area = Area{{0, 0}, {60, 60}}}));
  must(painted.apply(std::vector<Edit>{
      InstanceType{.name = "pine", .own_model = signboard()},
      SetTextures{"grass", {noisy_image(1)}},
      Corridor{.name = "line", .points = {{0, 30, 2000}, {60, 30, 2000}}}, Sea{2500}}));
  must(export_ground(painted.snapshot(), folder / "art.glb",
                     {.area = Area{{0, 0}, {60, 60}}, .error = 0.1, .instancing = false}));
  for (int i = 0; const char* type : {"grass", "water", "lava", "tuft", "spike", "#804020"}) {
    must(painted.apply(FillBlocks{{i, 0, 0}, {i, 40, 2}, type}));
    ++i;
  }
  must(export_ground(must(World::of_blocks(painted.snapshot())).snapshot(), folder / "blocks.glb"));
  for (const char* name : {"whole.glb", "far.glb", "wood.glb", "art.glb", "blocks.glb"})
    EXPECT_EQ(validate(name).out, "0 errors, 0 warnings\n") << name;
  folder.write("short.glb", read_file(folder / "whole.glb").substr(0, 90'000));
  EXPECT_NE(validate("short.glb").status, 0);
}

TEST_F(Export, OneThatFailsOrIsCancelledLeavesTheOldFileAndNothingElse) {
  const Snapshot endless = flat_world(0).snapshot();
  for (const char* name : {"a.glb", "a.obj", "a.png", "a.r16", "a.tif"}) {
    const fs::path file = folder.write(name, "old");
    EXPECT_THAT(
        refusal(export_ground(
            ground, file, {.progress = [](double done) { return done < 0.5; }, .replace = true})),
        HasSubstr("cancelled"));
    EXPECT_THAT(refusal(export_ground(ground, file, {.area = Area{{0, 0}, {9, 9}}})),
                HasSubstr("misses the world's data"));
    EXPECT_THAT(refusal(export_ground(endless, file,
                                      {.area = Area{{-4e7, -4e7}, {4e7, 4e7}}, .replace = true})),
                HasSubstr("the limit is"));
    EXPECT_THAT(refusal(export_ground(endless, file, {.area = Area{{9, 0}, {0, 9}}})),
                HasSubstr("is empty"));
    EXPECT_THAT(refusal(export_ground(endless, file, {.area = Area{{0, NAN}, {9, 9}}})),
                HasSubstr("finite"));
    EXPECT_EQ(read_file(file), "old");
  }
  EXPECT_THAT(refusal(export_ground(ground, folder / "a.doc")), HasSubstr(".tif"));
  EXPECT_EQ(folder.files().size(), 5);
}

}  // namespace
}  // namespace berm::test
