// Lines from maps and drawings. GDAL itself writes the files that it can.

#include <cmath>

#include <fmt/core.h>
#include <gdal_utils.h>

#include <berm/text.hpp>

#include "base/vectors.hpp"
#include "formats/lines.hpp"

namespace berm::test {
namespace {

/// As ogr2ogr does.
fs::path translated(const fs::path& from, const fs::path& to, const char* flags = "") {
  GDALAllRegister();
  const GDALDatasetUniquePtr source(GDALDataset::Open(from.c_str(), GDAL_OF_VECTOR));
  GDALDatasetH handle = source.get();
  CPLStringList words(CSLTokenizeString(flags));
  GDALVectorTranslateOptions* options = GDALVectorTranslateOptionsNew(words.List(), nullptr);
  GDALDatasetH written = GDALVectorTranslate(to.c_str(), nullptr, 1, &handle, options, nullptr);
  GDALVectorTranslateOptionsFree(options);
  EXPECT_NE(written, nullptr) << to;
  GDALClose(written);
  return to;
}

std::string feature(std::string_view properties, std::string_view points) {
  return fmt::format(
      R"({{"type": "Feature", "properties": {{{}}}, "geometry": {{"type": "LineString", "coordinates": {}}}}})",
      properties, points);
}

std::string collection(const std::string& features) {
  return R"({"type": "FeatureCollection", "features": [)" + features + "]}";
}

/// Each pair is a group's code and its value.
std::string drawing(std::string_view header, std::string_view entities) {
  std::string text = fmt::format(
      "0 SECTION 2 HEADER {}0 ENDSEC 0 SECTION 2 ENTITIES {} 0 ENDSEC 0 EOF ", header, entities);
  std::ranges::replace(text, ' ', '\n');
  return text;
}

TEST_F(Lines, OneWayIsTheSameLineInEveryFormat) {
  use_real_ground();
  const fs::path json = folder.write(
      "a.geojson", collection(feature(R"("tunnel": "yes")", "[[9, 47, 0], [9.001, 47, 0]]")));
  const std::vector<fs::path> files{
      json,
      translated(json, folder / "b.geojson"),
      translated(json, folder / "crs84.geojson", "-a_srs OGC:CRS84"),
      translated(json, folder / "a.shp"),
      translated(json, folder / "a.shp.zip", "-t_srs EPSG:3857"),
      translated(json, folder / "a.gpkg", "-t_srs EPSG:25832"),
      translated(json, folder / "a.kml"),
      translated(json, folder / "a.kmz", "-f LIBKML"),
      translated(json, folder / "a.fgb"),
      folder.write("a.osm",
                   R"(<osm><way id="-7"><nd ref="-2"/><nd ref="-1"/><tag k="railway" v="rail"/>
          <tag k="tunnel" v="yes"/></way><way id="8"><nd ref="-1"/><nd ref="3"/><tag k="waterway" v="river"/></way>
          <node id="-1" lat="47" lon="9.001"/><node id="-2" lat="47" lon="9"/><node id="3" lat="47" lon="9.002"/></osm>)"),
      folder.write("a.json", R"({"elements": [{"type": "way", "id": 1, "tags": {"tunnel": "yes"},
          "geometry": [{"lat": 47, "lon": 9}, {"lat": 47, "lon": 9.001}, null]}]})")};
  const std::vector<std::string> before = folder.files();
  for (const fs::path& file : files) {
    SCOPED_TRACE(file);
    const Corridor line = must(read(file));
    EXPECT_LT(length(plan(line.points.front()) - site), 0.002);
    EXPECT_LT(length(plan(line.points.back()) - site - Vec2{76.025, 0}), 0.01);
    EXPECT_TRUE(line.profile) << "heights of zero are none";
    EXPECT_EQ(line.spans.size(), 1);
  }
  EXPECT_EQ(folder.files(), before);
}

TEST_F(Lines, KmlHasHeightsOnlyIfTheyAreAbsolute) {
  use_real_ground();
  const auto with_mode = [&](std::string_view mode) {
    return must(
        read(folder.write("a.kml", fmt::format(R"(<kml xmlns="http://www.opengis.net/kml/2.2">
        <Placemark><LineString><altitudeMode>{}</altitudeMode><coordinates>9,47,505 9.001,47,507
        </coordinates></LineString></Placemark></kml>)",
                                               mode))));
  };
  EXPECT_EQ(with_mode("absolute").points.back().z, 507);
  EXPECT_TRUE(with_mode("relativeToGround").profile);
}

TEST_F(Lines, ADrawingsLinesAndArcsJoinInTheUnitThatItsUserGives) {
  const std::string entities =
      "0 LINE 8 axis 10 0 20 0 11 100000 21 0 "
      "0 ARC 8 axis 10 100000 20 50000 40 50000 50 270 51 0 "
      "0 LINE 8 fence 10 0 20 0 11 -9000 21 0";
  const fs::path file = folder.write("a.dxf", drawing("9 $INSUNITS 70 4 ", entities));
  EXPECT_THAT(refusal(read(file, "axis")), HasSubstr(R"(set "unit" to "mm", or to "m")"));
  const Corridor line = must(read_with(file, {.select = "axis", .unit = "mm"}));
  EXPECT_EQ(line.points.front(), Vec3{});
  EXPECT_LT(length(plan(line.points.back()) - Vec2{150, 50}), 1e-6);
  for (const Station& row : lay(line, 5)) {
    if (row.station <= 100) continue;
    EXPECT_NEAR(length(plan(row.position) - Vec2{100, 50}), 50, 0.001);
  }

  use_real_ground();
  folder.write("a.dxf", drawing("9 $INSUNITS 70 4 ",
                                "0 LINE 8 0 10 500000 20 5205164 11 500076 21 5205164"));
  EXPECT_EQ(must(read(file)).points.back().x, 500'076) << "only metres put it on the world";
}

TEST_F(Lines, ALineKeepsItsFilesDirectionWhateverItMeets) {
  for (const char* spur : {"[[800, 100], [1000, 0]]", "[[800, 100], [1100, 0], [1200, 0]]"}) {
    const std::string text =
        collection(feature(R"("name": "main")", "[[0, 0], [1000, 0]]") + "," +
                   feature(R"("name": "spur")", spur) + "," +
                   feature(R"("name": "back")", "[[-300, 0], [-200, 0], [0, 0]]") + "," +
                   feature(R"("name": "against")", "[[-300, 0], [-500, 0]]"));
    EXPECT_EQ(must(read_text_of(text, "spur")).points.front(), (Vec3{800, 100, 0}));
    EXPECT_EQ(must(read_text_of(text, "main")).points.back(), (Vec3{1000, 0, 0}));
    EXPECT_EQ(must(read_text_of(text, "against")).points.front(), (Vec3{-300, 0, 0}));
  }
}

TEST_F(Lines, AFootpathIsNeitherJoinedToARoadNorTakenForTheLongest) {
  const std::string text =
      collection(feature(R"("highway": "primary")", "[[0, 0], [500, 0]]") + "," +
                 feature(R"("highway": "path")", "[[500, 0], [2000, 0]]"));
  EXPECT_EQ(must(read_text_of(text, "longest")).points.back().x, 500);
  EXPECT_EQ(must(read_text_of(text, "1")).points.back().x, 2000);
}

TEST_F(Lines, HeightsInAMapInFeetNeedTheirUnit) {
  const auto in = [&](std::string_view crs) {
    return folder.write("a.geojson", fmt::format(R"({{"type": "LineString", "coordinates":
        [[0, 0, 3937], [3937, 0, 3937]], "crs": {{"properties": {{"name": "{}"}}}}}})",
                                                 crs));
  };
  EXPECT_THAT(refusal(read(in("EPSG:2227"))), HasSubstr(R"(set "z_scale" to 0.3048006096)"));
  EXPECT_EQ(must(read_with(in("EPSG:2227"), {.z_scale = 1})).points.back().z, 3937);
  EXPECT_LT(length(must(read(in("EPSG:2227+6360"))).points.back() - Vec3{1200, 0, 1200}), 1e-6);
}

TEST_F(Lines, AFileThatOnlyPointsToOthersIsNotFollowed) {
  folder.write("a.geojson", feature("", "[[0, 0], [500, 0]]"));
  EXPECT_THAT(refusal(read(folder.write("a.vrt", R"(<OGRVRTDataSource><OGRVRTLayer name="a">
      <SrcDataSource relativeToVRT="1">a.geojson</SrcDataSource></OGRVRTLayer></OGRVRTDataSource>)"))),
              HasSubstr("no known format of lines"));
}

TEST_F(Lines, RowsOfLatitudeAndLongitudeWorkWhereverRowsDo) {
  const std::string crs = "EPSG:32632";
  EXPECT_LT(length(must(parse_points("lat,lon\n47.0,9.0\n", {}, crs)).at(0) - site), 0.001);
  const Placement placed =
      must(parse_placements("Longitude;Latitude;type\n9,0;47,0;oak\n", {}, {}, crs)).at(0);
  EXPECT_LT(length(placed.at - site), 0.001);
  EXPECT_LT(
      length(plan(must(parse_rays("lon lat z dx dy dz\n9 47 900 0 0 -1\n", {}, crs)).at(0).origin) -
             site),
      0.001);
  EXPECT_THAT(refusal(parse_points("lat,lon\n47,9\n")), HasSubstr("no coordinate system"));
}

TEST_F(Lines, ARealExtractOfOpenStreetMapListsItsRoadsAndGivesEachByItsId) {
  if (!fs::exists(shared_file("data/networks"))) GTEST_SKIP() << "there are no real files";
  world = must(import_elevation({shared_file("data/dem/N42E001.hgt.zip")}));
  const fs::path file = shared_file("data/networks/andorra.osm.pbf");
  const std::string listing = refusal(read(file));
  const std::size_t first = listing.find("one of ") + 7;
  const Corridor road = must(read(file, listing.substr(first, listing.find(' ', first) - first)));
  EXPECT_EQ(road.points, must(read(file, "longest")).points);
  EXPECT_GT(road.points.size(), 100);
}

}  // namespace
}  // namespace berm::test
