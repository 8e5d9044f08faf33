// Networks from files, as a user lays them.

#include <map>

#include <fmt/core.h>

#include "cli/cli.hpp"
#include "support/driving.hpp"

namespace berm::test {
namespace {

class NetworkFiles : public Cli {
 protected:
  /// Ground at 500 m about 47 N 9 E, and a map of it: a main road, a side road, a footpath, and a
  /// railway on a bridge over the first.
  void SetUp() override {
    must(sampled_world({.origin = {499'500, 5'204'700},
                        .columns = 101,
                        .rows = 101,
                        .sample_spacing = 10,
                        .spacing = 1,
                        .crs = "EPSG:32632"},
                       [](auto, auto) { return 500; })
             .save_as(folder / "w.berm"));
    std::string map = R"(<?xml version="1.0"?><osm version="0.6">)";
    for (int id = 0;
         const auto& [east, north] :
         {std::pair(-4, 0), {0, 0}, {4, 0}, {0, -2}, {0, 2}, {2, -4}, {2, -1}, {2, 1}, {2, 4}}) {
      map += fmt::format(R"(<node id="{}" lat="{}" lon="{}"/>)", ++id, 47 + north * 0.001,
                         9 + east * 0.001);
    }
    const auto add_way = [&](int id, const std::vector<int>& nodes,
                             const std::map<std::string, std::string>& tags) {
      map += fmt::format(R"(<way id="{}">)", id);
      for (const int node : nodes) map += fmt::format(R"(<nd ref="{}"/>)", node);
      for (const auto& [key, value] : tags)
        map += fmt::format(R"(<tag k="{}" v="{}"/>)", key, value);
      map += "</way>";
    };
    add_way(11, {1, 2, 3}, {{"highway", "primary"}, {"lanes", "3"}});
    add_way(12, {4, 2}, {{"highway", "residential"}, {"width", "4,5 m"}});
    add_way(13, {2, 5}, {{"highway", "footway"}});
    add_way(14, {6, 7}, {{"railway", "rail"}});
    add_way(15, {7, 8}, {{"railway", "rail"}, {"bridge", "yes"}, {"layer", "1"}});
    add_way(16, {8, 9}, {{"railway", "rail"}});
    folder.write("map.osm", map + "</osm>");
  }

  static std::string edit_of(const fs::path& file, const std::string& keys = "") {
    return fmt::format(R"({{"op": "network", "name": "n", "file": {}{}}})",
                       Json(file.string()).dump(), keys.empty() ? "" : ", " + keys);
  }

  Json lay(const fs::path& file, const std::string& keys = "") {
    return json_lines("berm apply w.berm -", edit_of(file, keys)).at(0);
  }

  Snapshot opened() const {
    return must(World::open(folder / "w.berm", {.executor = thread_pool()})).snapshot();
  }

  std::vector<std::string> widths() {
    std::vector<std::string> all;
    for (const Json info = json_lines("berm info w.berm").at(0);
         const Json& line : info.at("features")) {
      all.push_back(fmt::format("{} {}", line.at("running").get<std::string>(),
                                line.at("width").get<double>()));
    }
    std::ranges::sort(all);
    return all;
  }
};

TEST_F(NetworkFiles, AMapsTagsGiveWidthsBridgesAndLayersAndItsPathsAreLeftOut) {
  const Json applied = lay("map.osm");
  EXPECT_EQ(applied.at("conflicts"), Json::array());
  EXPECT_LE(applied.at("warnings").size(), 2);
  EXPECT_THAT(widths(), testing::ElementsAre("road 10.5", "road 4.5", "track 2.6"));
  const Json junctions = json_lines("berm info w.berm").at(0).at("junctions");
  ASSERT_EQ(junctions.size(), 2);
  EXPECT_EQ(junctions[0].at("kind"), "junction");
  EXPECT_THAT(junctions[0].at("features"), testing::UnorderedElementsAre("n/11", "n/12"));
  EXPECT_NEAR(junctions[0].at("position")[0].get<double>(), 500'000, 0.01);
  EXPECT_EQ(std::pair(junctions[1].at("kind"), junctions[1].at("features")[1]),
            std::pair(Json("overpass"), Json("n/11")));
  EXPECT_EQ(drive(opened()).report(), "");
  succeed("berm apply w.berm -", R"({"op": "remove", "name": "n"})");
  EXPECT_TRUE(widths().empty());
}

TEST_F(NetworkFiles, TagsAndAnAreaChooseWhatIsLaid) {
  lay("map.osm", R"("tags": ["highway=footway", "railway"])");
  EXPECT_THAT(widths(), testing::ElementsAre("road 2", "track 2.6"));
  lay("map.osm", R"("without": "highway=residential", "area": [499900, 5205000, 500100, 5205300])");
  EXPECT_THAT(widths(), testing::ElementsAre("road 10.5"));
  EXPECT_NEAR(opened().features().at(0).length, 200, 0.01);
}

TEST_F(NetworkFiles, ADamagedFileAndAnEmptyAreaAreExplainedAndChangeNothing) {
  const std::string map = read_file(folder / "map.osm");
  folder.write("cut.osm", map.substr(0, map.find(R"(<way id="14")") + 20));
  EXPECT_THAT(failure(1, "berm apply w.berm -", edit_of("cut.osm")), HasSubstr("cut.osm"));
  EXPECT_THAT(failure(1, "berm apply w.berm -", edit_of("map.osm", R"("area": [0, 0, 90, 90])")),
              HasSubstr("no line in the area"));
  EXPECT_THAT(
      failure(1, "berm apply w.berm -", edit_of("map.osm", R"("tags": "highway=motorway")")),
      HasSubstr("\"tags\""));
}

TEST_F(NetworkFiles, AWayWhoseShapeIsMistypedIsNotLeftOutInSilence) {
  folder.write("a.geojson", R"({"type": "FeatureCollection", "features": [
    {"type": "Feature", "geometry": null},
    {"type": "Feature", "geometry": {"type": "LineString", "coordinates": [[9, 47], [9.001, 47]]}},
    {"type": "Feature", "geometry": {"type": "Linestring", "coordinates": [[9, 47], [9, 47.001]]}}]})");
  EXPECT_THAT(failure(1, "berm apply w.berm -", edit_of("a.geojson")),
              HasSubstr(R"(item 3: "type" is "Linestring"; did you mean "LineString"?)"));
  folder.write("a.csv",
               "WKT,width\n\"LINESTRING (9 47,9.001 47)\",5\n,5\n\"LINE (9 47,9 47.001)\",5\n");
  EXPECT_THAT(failure(1, "berm apply w.berm -", edit_of("a.csv", R"("crs": "EPSG:4326")")),
              HasSubstr("feature 3: \"LINE (9 47,9 47.001)\" is no shape"));
}

TEST_F(NetworkFiles, AWayThatLacksANodeIsToldOf) {
  std::string map = read_file(folder / "map.osm");
  const std::string last = R"(<nd ref="3"/>)";
  folder.write("part.osm", map.replace(map.find(last), last.size(), R"(<nd ref="99"/>)"));
  EXPECT_THAT(lay("part.osm").at("warnings").dump(), HasSubstr("nodes that the file lacks"));
}

TEST_F(NetworkFiles, AListOfLinesTakesTheNetworksGrade) {
  succeed("berm apply w.berm -", R"({"op": "network", "name": "n", "max_grade": 0.05, "lines": [
    {"name": "a", "points": [[499800, 5205100, 0], [499900, 5205100, 90]]}]})");
  EXPECT_NEAR(must(opened().stations("n/a", 50)).at(1).position.z, 500, 0.01);
}

TEST_F(NetworkFiles, ApplyListsTheConflictsThatItMakes) {
  lay("map.osm");
  const double road = must(opened().height({499'800, 5'205'164}));
  const Json conflicts =
      json_lines(
          "berm apply w.berm -",
          fmt::format(
              R"({{"op": "corridor", "name": "low", "points": [[499800, 5205100, {0}], [499800, 5205200, {0}]]}})",
              road + 3))
          .at(0)
          .at("conflicts");
  ASSERT_FALSE(conflicts.empty());
  EXPECT_EQ(conflicts[0].at("kind"), "clearance");
  EXPECT_EQ(conflicts[0].at("features"), Json({"low", "n/11"}));
  EXPECT_NEAR(conflicts[0].at("amount").get<double>(), 4.78 + 0.55 - 3, 0.1);
  EXPECT_EQ(json_lines("berm info w.berm").at(0).at("conflicts"), conflicts);
}

TEST_F(NetworkFiles, AnOpenDriveRoadIsAsWideAsItsLanesAloneOrInANetwork) {
  std::string lanes;
  for (const int id : {-1, -2, -3}) {
    lanes += fmt::format(
        R"(<lane id="{}" type="driving"><width sOffset="0" a="3.5" b="0" c="0" d="0"/></lane>)",
        id);
  }
  folder.write("a.xodr",
               fmt::format(R"(<OpenDRIVE><header/><road id="1" length="100" junction="-1"><planView>
    <geometry s="0" x="0" y="0" hdg="0" length="100"><line/></geometry></planView>
    <elevationProfile><elevation s="0" a="5" b="0" c="0" d="0"/></elevationProfile>
    <lanes><laneSection s="0"><center><lane id="0" type="none"/></center><right>{}</right></laneSection></lanes></road></OpenDRIVE>)",
                           lanes));
  for (const char* op : {"corridor", "network"}) {
    succeed("berm new w.berm --force && berm apply w.berm -",
            fmt::format(R"({{"op": "{}", "name": "a", "file": "a.xodr"}})", op));
    EXPECT_THAT(widths(), testing::ElementsAre("road 10.5"));
    for (const double y : {-0.05, -8.75, -10.45})
      EXPECT_NEAR(must(opened().raycast_scene({{50, y, 9}})).position.z, 5.08, 1e-3) << y;
    EXPECT_LT(must(opened().raycast_scene({{50, 0.3, 9}})).position.z, 5.01);
  }
}

/// These skip without the real files.
class RealNetworks : public NetworkFiles {
 protected:
  void SetUp() override {
    if (!fs::exists(shared_file("data/networks")))
      GTEST_SKIP() << "there are no real files in " << shared_file("data");
  }

  void import(const char* dem) {
    succeed(fmt::format("berm import w.berm '{}' --spacing 1",
                        (shared_file("data/dem") / dem).string()));
  }

  void expect_drivable(double least_km) const {
    const Drive driven = drive(opened());
    EXPECT_GT(driven.places, 3000 * least_km);
    EXPECT_GE(driven.passing_share(), 0.995) << driven.report();
    EXPECT_EQ(driven.report(true), "");
  }
};

TEST_F(RealNetworks, Town01CanBeDriven) {
  succeed("berm new w.berm");
  lay(shared_file("data/networks/Town01.xodr"), R"("crs": "local")");
  expect_drivable(3.5);
}

TEST_F(RealNetworks, KremsCanBeDriven) {
  must(sampled_world({.origin = {535'000, 5'352'000},
                      .columns = 201,
                      .rows = 201,
                      .sample_spacing = 100,
                      .spacing = 1,
                      .crs = "EPSG:32633"},
                     [](auto, auto) { return 200; })
           .save_as(folder / "w.berm"));
  lay(shared_file("data/networks/krems.osm.pbf"));
  expect_drivable(100);
}

TEST_F(RealNetworks, VentimigliaCanBeRiddenWhereverItHasGround) {
  import("N43E007.hgt");
  lay(shared_file("data/alignments/Ventimiglia_Albenga.geojson"));
  expect_drivable(58);
}

TEST_F(RealNetworks, AllOfAndorraCanBeDriven) {
  import("N42E001.hgt.zip");
  lay(shared_file("data/networks/andorra.osm.pbf"));
  expect_drivable(400);
}

}  // namespace
}  // namespace berm::test
