// What comes with an elevation file, or is said of it, and changes what its values mean.

#include <fmt/core.h>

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

TEST_F(Companions, AUsualVoidThatIsNotTheDeclaredOneIsSaid) {
  const auto with = [&](double value, std::optional<double> declared) {
    return import_files({write_raster(folder / "a.tif", {.nodata = declared},
                                      [=](std::int64_t column, std::int64_t row) {
                                        return column == 20 && row == 14 ? value : 5;
                                      })});
  };
  EXPECT_EQ(with(-99999, std::nullopt).ground.height(middle), 5);
  EXPECT_EQ(with(-3.4e38, -32768).ground.height(middle), 5);
  EXPECT_THAT(with(-9999, -32768).notes, HasSubstr("taking it for a height"));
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
