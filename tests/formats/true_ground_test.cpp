// Maps that would give wrong ground if they were taken at their word.

#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include <berm/text.hpp>

#include "base/vectors.hpp"
#include "formats/rasters.hpp"

namespace berm::test {
namespace {

class TrueGround : public testing::Test {
 protected:
  /// The default raster, of `ground` but for a patch of `side` x `side` samples at (20, 14).
  fs::path with_patch(const HeightAt& ground, double value, int side = 2,
                      const RasterSpec& spec = {}) {
    return write_raster(folder / "a.tif", spec, [&](std::int64_t column, std::int64_t row) {
      const bool is_in = column >= 20 && column < 20 + side && row >= 14 && row < 14 + side;
      return is_in ? value : ground(column, row);
    });
  }

  static HeightAt incline(double first, double step) {
    return [=](std::int64_t column, auto) { return first + step * static_cast<double>(column); };
  }

  static constexpr Vec2 patch{500'041, 5'200'031};
  Scratch folder;
};

TEST_F(TrueGround, AVoidInOneSourceShowsTheGroundOfAnother) {
  const fs::path hill = with_patch(incline(100, 0), 150, 5);
  const fs::path lidar = write_raster(
      folder / "lidar.tif", {.transform = {{500'024.5, 1, 0, 5'200'044.5, 0, -1}}, .nodata = -9999},
      [](std::int64_t column, std::int64_t row) {
        const bool is_void = std::hypot(column - 20, row - 17) < 10;
        return is_void ? -9999 : 101;
      });
  const Vec2 summit = patch + Vec2{4, -4};
  const Vec2 surveyed{500'027, 5'200'041};
  const Snapshot mosaic = import_files({hill, lidar}).ground;
  EXPECT_EQ(mosaic.height(summit), 150);
  EXPECT_EQ(mosaic.height(surveyed), 101);

  World world = must(import_elevation({hill}, {.spacing = 1}));
  must(world.apply(must(
      parse_edits(R"({"op": "import", "file": "lidar.tif"})", {folder.path(), world.snapshot()}))));
  EXPECT_EQ(world.snapshot().height(summit), 150);
  EXPECT_EQ(world.snapshot().height(surveyed), 101);
}

TEST_F(TrueGround, AVoidThatNoSourceCoversIsFilledAfterTheMerge) {
  const fs::path coarse = with_patch(incline(100, 1), -1, 3, {.nodata = -1});
  const fs::path fine =
      write_raster(folder / "b.tif",
                   {.columns = 9, .rows = 9, .transform = {{500'000.5, 1, 0, 5'200'010.5, 0, -1}}},
                   incline(100, 0.5));
  // The resampled rim is level for half of a source cell, over which the ground rises by 0.5 m.
  EXPECT_NEAR(must(import_files({coarse, fine}).ground.height(patch + Vec2{2, -2})), 121, 0.25);
}

TEST_F(TrueGround, AProjectionThatIsFarFromTrueScaleIsReprojected) {
  const auto to_utm = [](const char* crs) { return projection(crs, "EPSG:32632"); };
  const Vec2 middle{500'000, 6'651'500};
  // Web Mercator, Mercator, plate carrée, and a polar map far from its pole.
  for (const char* crs : {"EPSG:3857", "EPSG:3395", "EPSG:4087", "EPSG:3413"}) {
    const Vec2 corner = projection("EPSG:32632", crs)(middle) + Vec2{-200, 150};
    const RasterSpec spec{.transform = {{corner.x, 10, 0, corner.y, 0, -10}}, .crs = crs};
    const fs::path file = write_raster(
        folder / "a.tif", spec, [&, project = to_utm(crs)](std::int64_t column, std::int64_t row) {
          const Vec2 offset{static_cast<double>(column) + 0.5, -static_cast<double>(row) - 0.5};
          return 100 + 0.2 * (project(corner + offset * 10).x - middle.x);
        });
    const Snapshot ground = import_files({file}).ground;
    EXPECT_EQ(ground.crs(), "EPSG:32632") << crs;
    EXPECT_NEAR(must(ground.sample(middle)).slope, std::atan(0.2) * 180 / std::numbers::pi, 0.02);
    EXPECT_NEAR(must(ground.height(middle)), 100, 0.005);
    EXPECT_EQ(import_files({file}, {.crs = crs}).ground.crs(), crs);
  }
  for (const auto& [crs, corner] : {std::pair("EPSG:27700", Vec2{400'000, 300'000}),
                                    {"EPSG:3035", {4'321'000, 3'210'000}},
                                    {"EPSG:3413", {0, -2'000'000}}}) {
    const RasterSpec spec{.transform = {{corner.x, 10, 0, corner.y, 0, -10}}, .crs = crs};
    EXPECT_EQ(import_files({with_patch(incline(5, 0), 5, 0, spec)}).ground.crs(), crs);
  }
}

TEST_F(TrueGround, AnAbsurdValueThatIsNotDeclaredIsAVoid) {
  for (const double value :
       {-999.0, 9999.0, 65535.0, -32767.0, -500.0, 7321.5, 1e6, -2147483648.0, 9.96921e36}) {
    const Snapshot ground = import_files({with_patch(incline(100, 1), value)}).ground;
    EXPECT_NEAR(must(ground.height(patch)), 120, 0.002) << value;
  }
  EXPECT_EQ(import_files({with_patch(incline(100, 1), -999)}, {.nodata = NAN}).ground.height(patch),
            -999);
}

TEST_F(TrueGround, AMarkersNumberIsAHeightWhereTheGroundRunsThroughIt) {
  const ImportSettings unfilled{.fill = ImportSettings::Fill::none};
  for (const double value : {-999.0, -9999.0, 9999.0}) {
    const fs::path file = write_raster(folder / "a.tif", {}, incline(value - 60, 3));
    EXPECT_EQ(import_files({file}, unfilled).ground.height(patch), value);
  }
  // A tower, and a cliff of 1,500 m between two slopes.
  EXPECT_EQ(import_files({with_patch(incline(100, 1), 700)}).ground.height(patch), 700);
  const auto cliff = [](std::int64_t column, auto) { return column + (column < 20 ? 0 : 1500); };
  EXPECT_EQ(import_files({write_raster(folder / "a.tif", {}, cliff)}).ground.height(patch), 1520);
}

TEST_F(TrueGround, AWideLevelPatchFarFromAllElseIsAskedAbout) {
  const fs::path file = with_patch(incline(500, 1), 0, 12);
  EXPECT_THAT(refusal(import_elevation({file})),
              AllOf(HasSubstr("--nodata 0 "), HasSubstr("--nodata none")));
  EXPECT_NEAR(must(import_files({file}, {.nodata = 0}).ground.height(patch)), 520, 0.002);
  EXPECT_EQ(import_files({file}, {.nodata = NAN}).ground.height(patch), 0);
}

TEST_F(TrueGround, AnEncodingsBlackIsAVoid) {
  using enum ImportSettings::Encoding;
  // Each encoding's own formula, for 250 m.
  for (const auto& [encoding, colour] :
       {std::pair(terrain_rgb, (250 + 10'000) * 10), {terrarium, (250 + 32'768) * 256}}) {
    const fs::path file = with_patch(incline(colour, 0), 0, 9, {.type = GDT_Byte, .bands = 3});
    EXPECT_EQ(import_files({file}, {.encoding = encoding}).ground.height(patch), 250);
  }
}

TEST_F(TrueGround, AStrayPointInAnXyzGridIsRefusedWithItsPlace) {
  const std::string rows = "0 0 1\n1 0 1\n2 0 1\n0 1 1\n1 1 1\n2 1 1\n300100 2103 1\n";
  EXPECT_THAT(refusal(import_elevation({folder.write("a.xyz", rows)})),
              HasSubstr("from 0,0 to 300100,2103; take out any stray point"));
}

TEST_F(TrueGround, AnXyzGridIsReadInAnyOrderWithGaps) {
  std::vector<std::string> rows;
  for (int x = 0; x < 9; ++x) {
    for (int y = 8 - x; y < 9; ++y) {
      rows.push_back(
          fmt::format("{:.2f} {:.2f} {}\n", 372'000.5 + x, 5'812'000.5 + 2 * y, x + 0.5 * y));
    }
  }
  Random random(1);
  for (const char* header : {"", "X Y Z\n"}) {
    std::string text = header;
    for (const std::string& row : rows) text += row;
    const Snapshot ground = import_files({folder.write("a.xyz", text)}).ground;
    EXPECT_NEAR(must(ground.height({372'006.5, 5'812'012.5})), 9, 0.001);
    EXPECT_FALSE(ground.height({372'001.5, 5'812'002.5}));
    for (std::string& row : rows) std::swap(row, rows[random.whole(0, 44)]);
  }
  std::string scattered;
  for (int i = 0; i < 500; ++i)
    scattered += fmt::format("{:.2f},{:.2f},1\n", random.between(0, 90), random.between(0, 90));
  EXPECT_THAT(refusal(import_elevation({folder.write("b.xyz", scattered)})),
              HasSubstr("do not lie on a regular grid"));
  EXPECT_THAT(
      refusal(import_elevation({folder.write("c.xyz", "0 0 1\n1 0 1\n0 1 1\n1 1 nan\n1 0 2\n")})),
      HasSubstr("1,0 has two heights"));
}

TEST_F(TrueGround, OfSeveralLandXmlSurfacesOneIsChosen) {
  const auto surface = [](std::string_view name, int height) {
    return fmt::format(R"(<Surface name="{0}"><Definition><Pnts><P id="1">0 0 {1}</P>
        <P id="2">0 50 {1}</P><P id="3">50 0 {1}</P></Pnts><Faces><F>1 2 3</F></Faces></Definition></Surface>)",
                       name, height);
  };
  const fs::path file = folder.write("a.xml", "<LandXML><Surfaces>" + surface("existing", 20) +
                                                  surface("design", 12) + "</Surfaces></LandXML>");
  EXPECT_THAT(refusal(import_elevation({file})),
              HasSubstr(R"(give --select one of "existing", "design")"));
  EXPECT_EQ(import_files({file}, {.select = "design"}).ground.height({9, 9}), 12);
  EXPECT_EQ(import_files({file}, {.select = "1"}).ground.height({9, 9}), 20);
}

}  // namespace
}  // namespace berm::test
