// What comes with an elevation file, or is said of it, and changes what its values mean.

#include <fmt/core.h>

#include "base/vectors.hpp"
#include "formats/rasters.hpp"

namespace berm::test {
namespace {

class Companions : public testing::Test {
 protected:
  fs::path level(const std::string& name, const RasterSpec& spec, double value) {
    return write_raster(folder / name, spec,
                        [=](std::int64_t /*column*/, std::int64_t /*row*/) { return value; });
  }

  static constexpr Vec2 middle{500'041, 5'200'031};
  Scratch folder;
};

TEST_F(Companions, MasksAndHillshadesInAnArchiveAreLeftOut) {
  level("a_dem.tif", {}, 300);
  level("a_num.tif", {.type = GDT_Int16}, 7);
  level("relief.tif", {.type = GDT_Byte}, 200);
  ASSERT_EQ(run(folder, "tar czf a.tar.gz *.tif").status, 0);
  const auto [ground, notes] = import_files({folder / "a.tar.gz"});
  EXPECT_EQ(ground.height(middle), 300);
  EXPECT_THAT(notes, AllOf(HasSubstr("a_num.tif: is left out"), HasSubstr("relief.tif: is left")));
  EXPECT_THAT(import_files({folder / "a_dem.tif", folder / "a_num.tif"}).notes,
              HasSubstr("lies in the same place"));
}

TEST_F(Companions, AnArchiveOfSeveralKindsOfRasterAsksWhich) {
  const RasterSpec east{.transform = {{500'080, 2, 0, 5'200'060, 0, -2}}};
  level("dem_w.tif", {}, 800);
  level("dem_e.tif", east, 810);
  level("slope_w.tif", {}, 3);
  level("slope_e.tif", east, 4);
  ASSERT_EQ(run(folder, "tar cf a.tar *.tif").status, 0);
  EXPECT_THAT(
      refusal(import_elevation({folder / "a.tar"})),
      AllOf(HasSubstr("--select"), HasSubstr(R"("dem_e.tif", "dem_w.tif", "slope_e.tif")")));
  const Snapshot ground = import_files({folder / "a.tar"}, {.select = "dem*"}).ground;
  EXPECT_EQ(ground.height(middle), 800);
  EXPECT_EQ(ground.height(middle + Vec2{80, 0}), 810);
  EXPECT_EQ(import_files({folder / "a.tar"}, {.select = "slope_w.tif"}).ground.height(middle), 3);
  EXPECT_THAT(refusal(import_elevation({folder / "a.tar"}, {.select = "dtm*"})),
              HasSubstr(R"(none is "dtm*")"));

  level("b.tif", {.type = GDT_Byte}, 90);
  ASSERT_EQ(run(folder, "tar cf b.tar b.tif slope_w.tif").status, 0);
  EXPECT_THAT(refusal(import_elevation({folder / "b.tar"})), HasSubstr("has 2 rasters"));
}

TEST_F(Companions, AFileOfSeveralBandsAsksWhich) {
  // The helper gives the three bands the three bytes of a value.
  const fs::path file = level("a.tif", {.type = GDT_Float32, .bands = 3}, 0x050709);
  EXPECT_THAT(refusal(import_elevation({file})),
              HasSubstr("has 3 bands; give --select one of 1, 2, 3"));
  EXPECT_EQ(import_files({file}, {.select = "2"}).ground.height(middle), 7);
}

TEST_F(Companions, HeightsAboveDifferentDatumsOrInAnUnknownUnitAreRefused) {
  const auto field = [&](const std::string& name, double west, const std::string& crs) {
    return level(name, {.transform = {{west, 1e-4, 0, 45.003, 0, -1e-4}}, .crs = crs}, 100);
  };
  const fs::path geoid = field("a.tif", 9, "EPSG:4326+3855");
  const fs::path ellipsoid = field("b.tif", 9.004, "EPSG:4979");
  EXPECT_THAT(refusal(import_elevation({geoid, ellipsoid})),
              AllOf(HasSubstr("EGM2008"), HasSubstr("ellipsoid"), HasSubstr("--same-datum")));
  EXPECT_THAT(refusal(import_elevation({geoid}, {.crs = "EPSG:32632+5773"})), HasSubstr("EGM96"));
  EXPECT_TRUE(import_elevation({geoid, ellipsoid}, {.same_datum = true}));
  EXPECT_TRUE(import_elevation({geoid, field("c.tif", 9.004, "EPSG:4326+3855")}));
  EXPECT_TRUE(import_elevation({geoid, field("d.tif", 9.004, "EPSG:4326")}));

  const fs::path cubits = level("e.tif", {.unit = "cubit"}, 100);
  EXPECT_THAT(refusal(import_elevation({cubits})),
              AllOf(HasSubstr("cubit"), HasSubstr("--z-scale")));
  EXPECT_EQ(import_files({cubits}, {.z_scale = 0.45}).ground.height(middle), 45);
}

TEST_F(Companions, AnAlphaBandOfFloatsIsAMask) {
  level("a.tif", {}, 300);
  write_raster(folder / "alpha.tif", {},
               [](std::int64_t column, std::int64_t /*row*/) { return column < 9 ? 0 : 255; });
  const auto band = [](int number, std::string_view use, std::string_view file) {
    return fmt::format(R"(<VRTRasterBand dataType="Float32" band="{}"><ColorInterp>{}</ColorInterp>
        <SimpleSource><SourceFilename relativeToVRT="1">{}</SourceFilename></SimpleSource></VRTRasterBand>)",
                       number, use, file);
  };
  const fs::path both = folder.write(
      "both.vrt", R"(<VRTDataset rasterXSize="40" rasterYSize="30">)" + band(1, "Gray", "a.tif") +
                      band(2, "Alpha", "alpha.tif") + "</VRTDataset>");
  const Snapshot ground = import_files({both}).ground;
  EXPECT_EQ(ground.height({20, 9}), 300);
  EXPECT_EQ(ground.height({3, 9}), std::nullopt);
}

TEST_F(Companions, APrjFileMaySayFeetASystemDepthsAndAHeaderTheShape) {
  const fs::path grid = level("a.asc", {.driver = "AAIGrid"}, 1000);
  folder.write("a.prj", "Projection UTM\nZone 32\nDatum WGS84\nZunits FEET\nUnits METERS\n");
  fs::remove(folder / "a.asc.aux.xml");
  EXPECT_EQ(import_files({grid}).ground.height(middle), 304.8);
  EXPECT_EQ(import_files({level("b.tif", {.crs = "EPSG:32632+5715"}, 40)}).ground.height(middle),
            -40);
  EXPECT_EQ(import_files({level("c.raw", {.driver = "ENVI"}, 12.5)}).ground.height(middle), 12.5);
}

TEST_F(Companions, AUsualVoidThatIsNotTheDeclaredOneIsAVoidToo) {
  const auto with = [&](double value, std::optional<double> declared) {
    return import_files({write_raster(folder / "a.tif", {.nodata = declared},
                                      [=](std::int64_t column, std::int64_t row) {
                                        return column == 20 && row == 14 ? value : 5;
                                      })});
  };
  EXPECT_EQ(with(-99999, std::nullopt).ground.height(middle), 5);
  EXPECT_EQ(with(-3.4e38, -32768).ground.height(middle), 5);
  EXPECT_EQ(with(-9999, -32768).ground.height(middle), 5);
}

TEST_F(Companions, AnInterlacedPngKeepsItsByteOrder) {
  using namespace std::string_literals;
  // Two by two pixels of 20,000, in 16 bits.
  const fs::path file = folder.write(
      "a.png",
      "\x89\x50\x4E\x47\x0D\x0A\x1A\x0A\x00\x00\x00\x0D\x49\x48\x44\x52\x00\x00\x00\x02"
      "\x00\x00\x00\x02\x10\x00\x00\x00\x01\x70\x4A\xBE\x2D\x00\x00\x00\x0F\x49\x44\x41"
      "\x54\x78\xDA\x63\xF0\x53\x60\x00\x23\x3F\x05\x00\x09\x6D\x01\xB9\xA9\xC5\x36\x9B"
      "\x00\x00\x00\x00\x49\x45\x4E\x44\xAE\x42\x60\x82"s);
  EXPECT_EQ(import_files({file}).ground.height({1, 1}), 20'000);
}

}  // namespace
}  // namespace berm::test
