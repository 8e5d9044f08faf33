#include <cmath>

#include <arpa/inet.h>
#include <fmt/core.h>
#include <sys/socket.h>
#include <unistd.h>

#include <berm/export.hpp>

#include "base/vectors.hpp"
#include "formats/rasters.hpp"

namespace berm::test {
namespace {

using Fill = ImportSettings::Fill;
using Transform = std::array<double, 6>;

/// The centre of a pixel of the default RasterSpec.
Vec2 centre_of(double column, double row) { return {500'001 + 2 * column, 5'200'059 - 2 * row}; }

double tilted(std::int64_t column, std::int64_t row) {
  return 100 + 0.5 * static_cast<double>(column) - 0.25 * static_cast<double>(row);
}

class Import : public testing::Test {
 protected:
  Imported from(const RasterSpec& spec, const HeightAt& value,
                const ImportSettings& settings = {}) {
    return import_files({write_raster(folder / "in.tif", spec, value)}, settings);
  }

  Scratch folder;
};

TEST_F(Import, AProjectedRasterKeepsItsSamplesAsPostsAtAnySpacingThatDividesItsCell) {
  for (const std::optional<double> spacing :
       {std::optional<double>(), std::optional(0.5), std::optional(0.4)}) {
    const auto [ground, notes] = from({}, rough_height, {.spacing = spacing});
    EXPECT_EQ(ground.crs(), "EPSG:32632");
    EXPECT_EQ(ground.grid(), (Grid{centre_of(0, 29), spacing.value_or(2)}));
    EXPECT_EQ(notes, "");
    for (int row = 0; row < 30; ++row) {
      for (int column = 0; column < 40; ++column)
        ASSERT_NEAR(must(ground.height(centre_of(column, row))), rough_height(column, row), 1e-6);
    }
  }
}

TEST_F(Import, ACoarserSpacingTakesEveryNthSample) {
  const Snapshot ground = from({}, rough_height, {.spacing = 6}).ground;
  for (int row = 29; row >= 0; row -= 3) {
    for (int column = 0; column < 40; column += 3)
      ASSERT_NEAR(must(ground.height(centre_of(column, row))), rough_height(column, row), 0.001);
  }
}

TEST_F(Import, RastersThatAreOblongTurnedOrUpsideDownLandWhereTheyLie) {
  const auto plane = [](Vec2 at) { return 300 + 0.2 * (at.x - 5e5) - 0.1 * (at.y - 52e5); };
  for (const Transform& t : {Transform{5e5, 2, 0, 52e5, 0, -3}, Transform{5e5, 2, 0, 52e5, 0, 2},
                             Transform{5e5, 1.6, 1.2, 52e5, 1.2, -1.6}}) {
    const auto place = [&](double column, double row) {
      return Vec2{t[0] + column * t[1] + row * t[2], t[3] + column * t[4] + row * t[5]};
    };
    const auto height = [&](std::int64_t column, std::int64_t row) {
      return plane(place(static_cast<double>(column) + 0.5, static_cast<double>(row) + 0.5));
    };
    const Snapshot ground = from({.transform = t}, height).ground;
    for (const Vec2 at : {place(3, 3), place(20.3, 14.9), place(37, 27)})
      EXPECT_NEAR(must(ground.height(at)), plane(at), 0.002);
  }
}

TEST_F(Import, DegreesAreProjectedToTheLocalUtmZoneOrToTheSystemAskedFor) {
  const auto wave = [](double column, double row) {
    return 500 + 80 * std::sin(column / 7) * std::cos(row / 9);
  };
  const auto height = [&](std::int64_t column, std::int64_t row) {
    return wave(static_cast<double>(column), static_cast<double>(row));
  };
  const RasterSpec chile{.transform = Transform{-70.3, 0.001, 0, -33.1, 0, -0.001},
                         .crs = "EPSG:4326"};
  for (const auto& [asked, expected] :
       {std::pair("", "EPSG:32719"), std::pair("EPSG:32718", "EPSG:32718")}) {
    const Snapshot ground = from(chile, height, {.spacing = 1, .crs = asked}).ground;
    EXPECT_EQ(ground.crs(), expected);
    const auto project = projection("EPSG:4326", expected);
    for (const double along : {5.0, 11.3, 24.0}) {
      EXPECT_NEAR(must(ground.height(
                      project({-70.3 + (along + 0.5) * 0.001, -33.1 - (along + 0.5) * 0.001}))),
                  wave(along, along), 0.05);
    }
  }
}

TEST_F(Import, ACellSizeThatLooksLikeDegreesIsNotTakenForMetres) {
  const auto with_cell = [](double cell) {
    return RasterSpec{.transform = Transform{11.2, cell, 0, 47.3, 0, -cell}, .crs = ""};
  };
  for (const double cell : {1 / 3600.0, 0.005, 1 / 60.0}) {
    const auto [ground, notes] = from(with_cell(cell), tilted);
    EXPECT_EQ(ground.crs(), "EPSG:32632");
    EXPECT_THAT(notes, HasSubstr("looks like degrees"));
  }
  const fs::path doubtful = write_raster(folder / "doubtful.tif", with_cell(0.05), tilted);
  EXPECT_THAT(refusal(import_elevation({doubtful})), HasSubstr("--crs EPSG:4326 or --crs local"));
  EXPECT_EQ(import_files({doubtful}, {.crs = "local"}).ground.grid().spacing, 0.05);
  EXPECT_EQ(import_files({doubtful}, {.crs = "EPSG:4326"}).ground.crs(), "EPSG:32633")
      << "its centre is east of 12 degrees";
  EXPECT_EQ(from({.crs = ""}, tilted, {.crs = "EPSG:25832"}).ground.crs(), "EPSG:25832");
}

TEST_F(Import, FeetBecomeMetresInPlanAndInHeightSeparately) {
  constexpr double survey_foot = 1200.0 / 3937;
  const RasterSpec california{.transform = Transform{6'000'000, 10, 0, 2'100'000, 0, -10},
                              .crs = "EPSG:2227"};
  const Vec2 in_feet{6'000'045, 2'099'975};
  EXPECT_THAT(refusal(import_elevation({write_raster(folder / "ft.tif", california, tilted)})),
              AllOf(HasSubstr("--z-scale 0.3048006096"), HasSubstr("--z-scale 1 ")));
  EXPECT_NEAR(
      must(
          from(california, tilted, {.crs = "EPSG:2227+6360"}).ground.height(in_feet * survey_foot)),
      tilted(4, 2) * survey_foot, 0.001);
  const Snapshot plan_only = from(california, tilted, {.z_scale = 1}).ground;
  EXPECT_NEAR(must(plan_only.height(in_feet * survey_foot)), tilted(4, 2), 0.001);
  EXPECT_LT(length(projection(plan_only.crs(), "EPSG:2227")(in_feet * survey_foot) - in_feet),
            0.001);

  RasterSpec both = california;
  both.crs = "EPSG:2227+6360";
  EXPECT_NEAR(must(from(both, tilted).ground.height(in_feet * survey_foot)),
              tilted(4, 2) * survey_foot, 0.001);
  EXPECT_NEAR(must(from({.unit = "ft"}, tilted).ground.height(centre_of(4, 2))),
              tilted(4, 2) * 0.3048, 0.001);
}

TEST_F(Import, ABandsScaleAndOffsetApplyBeforeTheUsersAndAfterNoData) {
  const auto value = [](std::int64_t column, std::int64_t) { return column == 0 ? 7 : 1234; };
  const Snapshot ground = from({.type = GDT_Int16, .nodata = 7, .scale = 0.1, .offset = -20}, value,
                               {.z_scale = 2, .z_offset = 1})
                              .ground;
  EXPECT_EQ(ground.height(centre_of(5, 5)), 207.8);
  EXPECT_FALSE(ground.height(centre_of(0, 5)));
}

/// A U of 113 samples inside, and a notch of 20 in the west edge.
HeightAt with_voids(double nodata) {
  return [=](std::int64_t column, std::int64_t row) {
    const bool in_u = column >= 15 && column < 30 && row >= 8 && row < 19 &&
                      !(column >= 19 && column < 23 && row < 15) && !(column >= 26 && row < 14);
    return in_u || (column < 4 && row >= 20 && row < 25) ? nodata : tilted(column, row);
  };
}

TEST_F(Import, VoidsInsideAreFilledAndCountedAndThoseAtTheEdgeStayEmpty) {
  for (const double nodata : {-9999.0, -32768.0, 0.0, std::nan(""), -3.4028234663852886e38}) {
    const auto [ground, notes] = from({.type = GDT_Float32, .nodata = nodata}, with_voids(nodata));
    EXPECT_THAT(notes, AllOf(HasSubstr("filled 1 void, 113 no-data samples"),
                             HasSubstr("20 no-data samples reach the edge")));
    EXPECT_NEAR(must(ground.height(centre_of(20, 16))), tilted(20, 16), 0.002);
    EXPECT_FALSE(ground.height(centre_of(2, 22)));
  }
  EXPECT_FALSE(
      from({.nodata = 0}, with_voids(0), {.fill = Fill::none}).ground.height(centre_of(20, 16)));
  EXPECT_NEAR(
      must(from({.nodata = 0}, with_voids(0), {.fill = Fill::all}).ground.height(centre_of(2, 22))),
      tilted(2, 22), 1);
  EXPECT_FALSE(from({}, with_voids(-5), {.nodata = -5}).ground.height(centre_of(2, 22)));
  EXPECT_THAT(from({}, with_voids(-9999)).notes, HasSubstr("taking -9999 for no data"));
}

TEST_F(Import, NoDataNeverBecomesAPitWhenResampled) {
  for (const Fill fill : {Fill::none, Fill::interior}) {
    const RasterSpec spec{
        .transform = Transform{7, 0.0001, 0, 44, 0, -0.0001}, .crs = "EPSG:4326", .nodata = -32768};
    const Snapshot ground = from(spec, with_voids(-32768), {.spacing = 1, .fill = fill}).ground;
    std::vector<std::int32_t> posts = posts_of(ground, {0, 0, 340, 340});
    std::erase(posts, no_data);
    EXPECT_GT(posts.size(), 60'000);
    EXPECT_GT(std::ranges::min(posts), 92'000);
  }
}

TEST_F(Import, ALakeOfMillionsOfSamplesIsFilledAcrossWindows) {
  const auto lake = [](std::int64_t column, std::int64_t row) {
    return std::hypot(column - 800, row - 800) < 780 ? -1 : tilted(column, row);
  };
  const Snapshot ground =
      from({.columns = 1600, .rows = 1600, .type = GDT_Float32, .nodata = -1}, lake).ground;
  for (int row = 10; row < 1600; row += 53)
    EXPECT_NEAR(must(ground.height(centre_of(700, row))), tilted(700, row), 0.75) << row;
}

TEST_F(Import, SeveralFilesZippedOrNotFormOneMosaic) {
  const auto part = [&](const std::string& file, int first) {
    return write_raster(
        file,
        {.columns = 21,
         .transform = Transform{500'000.0 + 2 * first, 2, 0, 5'200'060, 0, -2},
         .nodata = -1},
        [&](std::int64_t column, std::int64_t row) { return with_voids(-1)(column + first, row); });
  };
  const Hash whole = from({.nodata = -1}, with_voids(-1)).ground.hash();
  EXPECT_EQ(
      import_files({part(folder / "east.tif", 19), part(folder / "west.tif", 0)}).ground.hash(),
      whole);

  const std::string zip = folder / "both.zip";
  for (const char* name : {"east.tif", "west.tif", "readme.txt"}) {
    const std::string bytes = fs::exists(folder / name) ? read_file(folder / name) : "Two tiles.";
    VSILFILE* member = VSIFOpenL(fmt::format("/vsizip/{}/tiles/{}", zip, name).c_str(), "wb");
    VSIFWriteL(bytes.data(), bytes.size(), 1, member);
    VSIFCloseL(member);
  }
  EXPECT_EQ(import_files({zip}).ground.hash(), whole);
}

TEST_F(Import, AFinerLaterFileWinsOverACoarserOne) {
  const fs::path coarse = write_raster(folder / "coarse.tif", {}, [](auto, auto) { return 10; });
  const fs::path fine = write_raster(folder / "fine.tif",
                                     {.transform = Transform{500'020, 0.5, 0, 5'200'040, 0, -0.5}},
                                     [](auto, auto) { return 20; });
  const Snapshot ground = import_files({coarse, fine}).ground;
  EXPECT_EQ(ground.grid().spacing, 0.5);
  EXPECT_EQ(ground.height({500'030, 5'200'030}), 20);
  EXPECT_EQ(ground.height({500'060, 5'200'010}), 10);
}

TEST_F(Import, DtedAndAsciiGridsAreRead) {
  const RasterSpec dted{
      .columns = 121,
      .rows = 121,
      .transform = Transform{10 - 1 / 240.0, 1 / 120.0, 0, 47 + 1 / 240.0, 0, -1 / 120.0},
      .crs = "EPSG:4326",
      .type = GDT_Int16,
      .driver = "DTED"};
  const Snapshot level_0 =
      import_files({write_raster(folder / "n46.dt0", dted, [](std::int64_t column, auto) {
        return 10 * column;
      })}).ground;
  EXPECT_NEAR(must(level_0.height(projection("EPSG:4326", "EPSG:32632")({10.5, 46.5}))), 600, 0.1);
  const fs::path grid = folder.write("g.asc",
                                     "ncols 2\r\nnrows 2\r\nxllcenter 300\r\nyllcenter "
                                     "400\r\ncellsize 5\r\n40000.001 2\r\n3 4\r\n");
  EXPECT_EQ(import_files({grid}).ground.height({300, 405}), 40000.001);
}

TEST_F(Import, AHeightmapHasItsFirstRowNorthAndItsSouthWestSampleAtTheOrigin) {
  const auto value = [](std::int64_t column, std::int64_t row) { return column + 7 * row; };
  for (const GDALDataType type : {GDT_Byte, GDT_UInt16}) {
    const fs::path png =
        write_raster(folder / "h.png", {.transform = {}, .type = type, .driver = "PNG"}, value);
    const auto [ground, notes] =
        import_files({png}, {.spacing = 0.3, .z_scale = 0.5, .z_offset = -10});
    EXPECT_EQ(ground.grid(), (Grid{{0, 0}, 0.3}));
    EXPECT_EQ(ground.height({0, 0}), 7 * 29 * 0.5 - 10);
    EXPECT_NEAR(must(ground.height({39 * 0.3, 29 * 0.3})), 9.5, 1e-9);
    EXPECT_EQ(notes.find("terrace") != std::string::npos, type == GDT_Byte);
  }
}

TEST_F(Import, AColourImageIsAskedAboutAndThenDecoded) {
  const RasterSpec rgb{.transform = {}, .type = GDT_Byte, .driver = "PNG", .bands = 3};
  const fs::path png = write_raster(folder / "c.png", rgb, [](auto, auto) { return 0x0186FF; });
  EXPECT_THAT(refusal(import_elevation({png})), HasSubstr("--encoding"));
  EXPECT_EQ(import_files({png}, {.encoding = ImportSettings::Encoding::terrain_rgb})
                .ground.height({1, 1}),
            9.5);
  EXPECT_EQ(
      import_files({png}, {.encoding = ImportSettings::Encoding::terrarium}).ground.height({1, 1}),
      -32377.004);
  EXPECT_EQ(
      import_files({write_raster(folder / "grey.png", rgb, [](auto, auto) { return 0x2A2A2A; })})
          .ground.height({1, 1}),
      42);
}

template <class Number>
std::string raw_bytes(int columns, int rows, bool big_endian) {
  std::string bytes;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      auto sample = std::bit_cast<std::array<char, sizeof(Number)>>(
          static_cast<Number>(1000 + 37 * column + 3 * row));
      if (big_endian) std::ranges::reverse(sample);
      bytes.append(sample.begin(), sample.end());
    }
  }
  return bytes;
}

TEST_F(Import, RawIsSquareAndInTheSmootherByteOrderUnlessTold) {
  for (const bool big : {false, true}) {
    for (const fs::path& file : {folder.write("a.r16", raw_bytes<std::uint16_t>(33, 33, big)),
                                 folder.write("a.RAW", raw_bytes<std::uint16_t>(33, 33, big)),
                                 folder.write("a.r32", raw_bytes<float>(33, 33, big))}) {
      const auto [ground, notes] = import_files({file});
      EXPECT_EQ(ground.height({2, 31}), 1077) << file;
      EXPECT_THAT(notes, HasSubstr(big ? "big-endian" : "little-endian"));
    }
  }
  const fs::path oblong = folder.write("b.r16", raw_bytes<std::uint16_t>(20, 7, false));
  EXPECT_THAT(refusal(import_elevation({oblong})), HasSubstr("--size WxH"));
  EXPECT_THAT(refusal(import_elevation({oblong}, {.size = {{20, 8}}})), HasSubstr("280 bytes"));
  EXPECT_EQ(
      import_files({oblong}, {.size = {{20, 7}}, .byte_order = ImportSettings::ByteOrder::big})
          .ground.height({0, 6}),
      0xE803);
}

TEST_F(Import, BadFilesAreRefusedWithTheirNameAndTheCause) {
  const auto refused = [&](const std::string& name, std::string_view content) {
    const std::string message = refusal(import_elevation({folder.write(name, content)}));
    EXPECT_THAT(message, AllOf(HasSubstr(name), Not(HasSubstr("\n"))));
    return message;
  };
  for (const auto& [name, driver] : {std::pair("t.tif", "GTiff"),
                                     {"t.png", "PNG"},
                                     {"t.asc", "AAIGrid"},
                                     {"t.bil", "EHdr"},
                                     {"t.img", "ENVI"}}) {
    const std::string whole = read_file(write_raster(
        folder / name, {.columns = 200, .rows = 200, .type = GDT_UInt16, .driver = driver},
        rough_height));
    EXPECT_THAT(refused(name, whole.substr(0, whole.size() * 3 / 4)), HasSubstr("cut short"));
    fs::remove(folder / "t.hdr");
  }
  EXPECT_THAT(refused("N43E007.hgt", std::string(5000, 'x')), HasSubstr("not a whole SRTM tile"));
  EXPECT_THAT(refused("a.zip", "PK\3\4 and no more"), HasSubstr("zip"));
  EXPECT_THAT(refused("notes.tif", "Dear diary"), HasSubstr("not an elevation file"));
  EXPECT_THAT(refused("empty.tif", ""), HasSubstr("empty"));
  const auto grid = [](std::string_view size, std::string_view values) {
    return fmt::format(
        "ncols {0}\nnrows {0}\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -1\n{1}\n", size,
        values);
  };
  EXPECT_THAT(
      refused(
          "huge.vrt",
          R"(<VRTDataset rasterXSize="3000000" rasterYSize="3000000"><VRTRasterBand band="1"/></VRTDataset>)"),
      HasSubstr("the limit is"));
  EXPECT_THAT(refused("void.asc", grid("2", "-1 -1 -1 -1")), HasSubstr("every sample is no-data"));
  EXPECT_THAT(refused("tall.asc", grid("2", "1 2 3 4e9")), HasSubstr("--nodata"));
  EXPECT_THAT(refused("word.asc", grid("2", "1 2\nthree 4")), HasSubstr("three"));
  EXPECT_THAT(refusal(import_elevation({folder / "absent.tif"})), HasSubstr("no such file"));
  EXPECT_THAT(refusal(import_elevation({folder / "t.tif"}, {.spacing = NAN})),
              HasSubstr("--spacing is nan"));
  EXPECT_THAT(refusal(import_elevation({folder / "t.tif"}, {.crs = "Narnia"})), HasSubstr("--crs"));
}

TEST_F(Import, NoFileCausesANetworkRequest) {
  const int server = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  ASSERT_EQ(bind(server, reinterpret_cast<sockaddr*>(&address), size) + listen(server, 8), 0);
  getsockname(server, reinterpret_cast<sockaddr*>(&address), &size);
  const std::string url = fmt::format("http://127.0.0.1:{}/dem.tif", ntohs(address.sin_port));
  const CPLConfigOptionSetter impatient("GDAL_HTTP_TIMEOUT", "1", false);

  const auto vrt = [&](const std::string& name, const std::string& source) {
    return folder.write(
        name,
        fmt::format(
            R"(<VRTDataset rasterXSize="40" rasterYSize="30"><VRTRasterBand dataType="Float64" band="1"><SimpleSource>
        <SourceFilename relativeToVRT="1">{}</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>)",
            source));
  };
  const fs::path service = folder.write(
      "wms.xml",
      fmt::format(
          R"(<GDAL_WMS><Service name="TMS"><ServerUrl>{}/${{z}}/${{x}}/${{y}}</ServerUrl></Service></GDAL_WMS>)",
          url));
  for (const fs::path& file :
       {fs::path(url), fs::path("/vsicurl/" + url), vrt("a.vrt", url),
        vrt("b.vrt", "/vsicurl/" + url), vrt("c.vrt", "/vsizip//vsicurl_streaming/" + url),
        vrt("d.tif", "b.vrt"), service, vrt("e.vrt", "wms.xml")}) {
    EXPECT_THAT(refusal(import_elevation({file})), HasSubstr("local")) << file;
  }
  EXPECT_FALSE(import_elevation({write_raster(folder / "local.tif", {}, tilted)}, {.crs = url}));
  EXPECT_EQ(import_files({vrt("f.vrt", "local.tif")}).ground.height({0, 29}), 100);
  EXPECT_LT(accept(server, nullptr, nullptr), 0);
  close(server);
}

TEST_F(Import, ASystemInFeetDoesNotShrinkWhatIsInMetresAlready) {
  const fs::path tin = folder.write(
      "a.xml",
      R"(<LandXML><Units><Imperial linearUnit="foot"/></Units><Surfaces><Surface><Definition>
      <Pnts><P id="1">0 0 10</P><P id="2">0 1000 10</P><P id="3">1000 0 10</P></Pnts>
      <Faces><F>1 2 3</F></Faces></Definition></Surface></Surfaces></LandXML>)");
  EXPECT_EQ(must(import_files({tin}, {.crs = "EPSG:2227"}).ground.bounds()).max.x, 305);
  const fs::path map = folder.write("a.r16", raw_bytes<std::uint16_t>(33, 33, false));
  EXPECT_EQ(must(import_files({map}, {.spacing = 2, .crs = "EPSG:2227"}).ground.bounds()).max.x,
            64);
}

TEST_F(Import, APalettesNoDataIsAVoid) {
  const fs::path file =
      write_raster(folder / "in.tif", {.type = GDT_Byte, .nodata = 0},
                   [](std::int64_t column, std::int64_t /*row*/) { return column < 9 ? 0 : 1; });
  GDALColorTable greys;
  const GDALColorEntry grey{70, 70, 70, 255};
  greys.CreateColorRamp(0, &grey, 255, &grey);
  GDALDatasetUniquePtr(GDALDataset::Open(file.c_str(), GDAL_OF_UPDATE))
      ->GetRasterBand(1)
      ->SetColorTable(&greys);
  const Snapshot ground = import_files({file}).ground;
  EXPECT_EQ(ground.height(centre_of(20, 9)), 70);
  EXPECT_EQ(ground.height(centre_of(3, 9)), std::nullopt);
}

TEST_F(Import, ASidecarOfAnotherSizeIsRefused) {
  must(export_ground(flat_world(3).snapshot(), folder / "a.png", {.area = Area{{0, 0}, {9, 9}}}));
  must(export_ground(flat_world(3).snapshot(), folder / "b.png", {.area = Area{{0, 0}, {19, 9}}}));
  fs::rename(folder / "b.png", folder / "a.png");
  EXPECT_THAT(refusal(import_elevation({folder / "a.png"})),
              HasSubstr("its sidecar is for one of 10 x 10"));
}

}  // namespace
}  // namespace berm::test
