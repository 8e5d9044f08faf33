// Real files, which are not part of the repository: these tests skip without them.

#include <cmath>

#include <fmt/core.h>

#include <berm/export.hpp>
#include <berm/text.hpp>

#include "formats/rasters.hpp"

namespace berm::test {
namespace {

class RealFiles : public testing::Test {
 protected:
  void SetUp() override {
    if (!fs::exists(shared_file("data/dem")))
      GTEST_SKIP() << "there are no real files in " << shared_file("data");
  }

  Scratch folder;
};

TEST_F(RealFiles, ProjectedOnesGiveEveryPixelThatGdalReads) {
  for (const char* name : {"avaAlr.tif", "TM1_564_146.tif", "west_bijou_gully.asc"}) {
    const fs::path file = shared_file("data/dem") / name;
    const GdalReading gdal(file);
    const Snapshot ground =
        import_files({file}, {.spacing = 1, .fill = ImportSettings::Fill::none}).ground;
    for (int row = 0; row < gdal.rows; ++row) {
      for (int column = 0; column < gdal.columns; ++column) {
        const double expected = gdal.value(column, row);
        ASSERT_NEAR(ground.height(gdal.centre(column, row)).value_or(-1),
                    std::isnan(expected) ? -1 : expected, 0.0006)
            << name << ' ' << column << ' ' << row;
      }
    }
  }
}

// Resampling twice smooths a little, so these are held to a share of the step between pixels: a
// shift of a quarter of a pixel would fail.
TEST_F(RealFiles, OnesInDegreesFollowGdalsPixelsWhereTheyProjectTo) {
  for (const auto& [name, zone] : {std::pair("N43E007.hgt", "EPSG:32632"),
                                   {"N42E001.hgt.zip", "EPSG:32631"},
                                   {"rmnp-dem.tif", "EPSG:32613"},
                                   {"srtmgl3_colorado.asc", "EPSG:32613"}}) {
    const fs::path file = shared_file("data/dem") / name;
    const GdalReading gdal(file);
    const Snapshot ground = import_files({file}, {.spacing = 1}).ground;
    ASSERT_EQ(ground.crs(), zone);
    const auto project = projection("EPSG:4326", zone);
    Random random(16);
    double error = 0;
    double step = 0;
    for (int probe = 0; probe < 3000; ++probe) {
      const int column = random.whole(4, gdal.columns - 5);
      const int row = random.whole(4, gdal.rows - 5);
      const double rise = std::abs(gdal.value(column + 1, row) - gdal.value(column, row));
      if (std::isnan(rise)) continue;
      error += std::abs(must(ground.height(project(gdal.centre(column, row)))) -
                        gdal.value(column, row));
      step += rise;
    }
    EXPECT_LT(error / step, 0.08) << name;
  }
}

TEST_F(RealFiles, HeightmapsGiveEveryPixelThatGdalReads) {
  using Decode = std::function<double(const GdalReading&, int column, int row)>;
  const auto expect_same = [](const fs::path& file, const fs::path& for_gdal,
                              const ImportSettings& settings, const Decode& decode) {
    const GdalReading gdal(for_gdal);
    const Snapshot ground = import_files({file}, settings).ground;
    for (int row = 0; row < gdal.rows; ++row) {
      for (int column = 0; column < gdal.columns; ++column) {
        ASSERT_NEAR(must(ground.height({1.0 * column, gdal.rows - 1.0 - row})),
                    decode(gdal, column, row), 0.00051)
            << file;
      }
    }
  };
  const fs::path maps = shared_file("data/heightmaps");
  const Decode grey = [](const GdalReading& gdal, int x, int y) { return gdal.value(x, y) * 0.1; };
  const auto packed = [](const GdalReading& gdal, int x, int y) {
    return gdal.value(x, y, 0) * 65536 + gdal.value(x, y, 1) * 256 + gdal.value(x, y, 2);
  };
  expect_same(maps / "ps_height_1k.png", maps / "ps_height_1k.png", {.z_scale = 0.1}, grey);
  expect_same(
      maps / "fuji.png", maps / "fuji.png", {.encoding = ImportSettings::Encoding::terrain_rgb},
      [&](const GdalReading& gdal, int x, int y) { return -10000 + packed(gdal, x, y) * 0.1; });
  expect_same(
      maps / "terrarium.png", maps / "terrarium.png",
      {.encoding = ImportSettings::Encoding::terrarium},
      [&](const GdalReading& gdal, int x, int y) { return packed(gdal, x, y) / 256 - 32768; });
  folder.write("raw.hdr", "NROWS 256\nNCOLS 256\nNBITS 16\nBYTEORDER I\n");
  expect_same(maps / "gameplay3d_heightmap.r16",
              folder.write("raw.bil", read_file(maps / "gameplay3d_heightmap.r16")),
              {.z_scale = 0.1}, grey);
}

TEST_F(RealFiles, ADegreeOfSrtmAtOneMetreStaysUnderTenMegabytes) {
  for (const char* name : {"N43E007.hgt", "N42E001.hgt.zip"}) {
    must(must(import_elevation({shared_file("data/dem") / name}, {.spacing = 1}))
             .save_as(folder / "w.berm", {.replace = true}));
    EXPECT_LT(fs::file_size(folder / "w.berm"), 10'000'000) << name;
  }
}

TEST_F(RealFiles, TheAlpineCuttingHasCutAndFillAndSurvivesAGeoTiff) {
  World world = must(import_elevation({shared_file("data/dem/avaAlr.tif")}, {.spacing = 1}));
  must(
      world.apply(must(parse_edits(must(read_text(shared_file("examples/alpine-cutting.json")))))));
  const Snapshot ground = world.snapshot();
  EXPECT_NEAR(must(ground.height({256'075, 378'330})), 721, 0.001);
  EXPECT_GT(must(ground.quantities("line")).cut_m3, 50'000);
  EXPECT_GT(must(ground.quantities("line")).fill_m3, 50'000);

  must(export_ground(ground, folder / "out.tif", {.area = Area{{0, 0}, {256'500, 378'500}}}));
  const Snapshot again = import_files({folder / "out.tif"}).ground;
  EXPECT_EQ(again.crs(), ground.crs());
  EXPECT_TRUE(posts_of(again, {0, 0, 1296, 1192}) == posts_of(ground, {0, 0, 1296, 1192}));
}

}  // namespace
}  // namespace berm::test
