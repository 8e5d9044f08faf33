// A map's rivers and streams.

#include <fmt/core.h>

#include <berm/export.hpp>
#include <berm/text.hpp>

#include "formats/meshes.hpp"
#include "formats/rasters.hpp"
#include "rivers/rivers.hpp"

namespace berm::test {
namespace {

/// A river in two ways, a stream that joins it, a ditch, a fence, and a road that crosses the river
/// and the stream.
class Waterways : public testing::Test {
 protected:
  Waterways() {
    const auto to_degrees = projection("EPSG:32632", "OGC:CRS84");
    std::string text = "<osm>";
    for (int id = 0; const Vec2 node : {Vec2{20, 300},
                                        {300, 300},
                                        {580, 300},
                                        {40, 500},
                                        {150, 100},
                                        {170, 560},
                                        {400, 50},
                                        {500, 60}}) {
      const Vec2 at = to_degrees(corner + node);
      text += fmt::format(R"(<node id="{}" lon="{:.8f}" lat="{:.8f}"/>)", ++id, at.x, at.y);
    }
    for (int id = 0; const auto& [from, to, tags] :
                     {std::tuple(2, 3, R"(k="waterway" v="river"/><tag k="width" v="20 m")"),
                      {1, 2, R"(k="waterway" v="river")"},
                      {4, 2, R"(k="waterway" v="stream")"},
                      {5, 6, R"(k="highway" v="primary")"},
                      {7, 8, R"(k="waterway" v="ditch")"},
                      {5, 7, R"(k="barrier" v="fence")"}}) {
      text += fmt::format(R"(<way id="{}"><nd ref="{}"/><nd ref="{}"/><tag {}/></way>)", ++id, from,
                          to, tags);
    }
    folder.write("map.osm", text + "</osm>");
  }

  std::vector<std::string> lay(const std::string& keys) {
    must(world.apply(
        must(parse_edits(R"({"op": "network", "name": "m", "file": "map.osm")" + keys + "}",
                         {.folder = folder.path(), .ground = world.snapshot()}))));
    std::vector<std::string> laid;
    for (const FeatureInfo& feature : world.snapshot().features())
      laid.push_back(feature.kind + " " + feature.name);
    return laid;
  }

  static constexpr Vec2 corner{500'000, 5'200'000};
  Scratch folder;
  World world = sampled_world({.origin = corner, .columns = 601, .rows = 601, .crs = "EPSG:32632"},
                              [](std::int64_t column, std::int64_t row) {
                                return 50 - static_cast<double>(column - std::abs(row - 300)) / 100;
                              });
};

TEST_F(Waterways, AreLaidOnlyWhenAskedForAndGoWithTheirNetwork) {
  using testing::ElementsAre;
  EXPECT_THAT(lay(""), ElementsAre("corridor m/4"));
  EXPECT_THAT(lay(R"(, "waterways": true)"), ElementsAre("corridor m/4", "river m/2", "river m/3"));
  EXPECT_THAT(lay(R"(, "tags": "waterway")"), ElementsAre("river m/2", "river m/3", "river m/5"));
  must(world.apply(Remove{"m"}));
  EXPECT_EQ(world.snapshot().feature_count(), 0);
}

TEST_F(Waterways, JoinKeepTheirWidthsPassUnderRoadsAndAreExported) {
  lay(R"(, "waterways": true)");
  const Snapshot ground = world.snapshot();
  const River river = must(ground.river("m/2"));
  EXPECT_EQ(river.width, (std::array<double, 2>{10, 20}));
  EXPECT_NEAR(must(must(ground.river("m/3")).points.back().height),
              must(must(ground.flow(corner + Vec2{305, 300}))).height, 0.1);
  EXPECT_THAT(must(ground.conflicts()), testing::IsEmpty());
  EXPECT_LE(worst_spill(ground, {0, 0, 601, 601}), 0);

  must(export_ground(ground, folder / "a.geojson"));
  EXPECT_THAT(read_file(folder / "a.geojson"), HasSubstr(R"("kind":"river")"));
  must(export_ground(ground, folder / "a.glb", {.with_ground = false, .with_structures = false}));
  double area = 0;
  for (const Triangle& triangle : read_glb(folder / "a.glb")) area += plan_area(triangle);
  EXPECT_NEAR(area, 280 * 12 + 280 * 19 + 328 * 4, 1500);
}

TEST(RealWaterways, AndorrasStreamsRunDownhillAndMeet) {
  const fs::path map = shared_file("data/networks/andorra.osm.pbf");
  const fs::path heights = shared_file("data/dem/N42E001.hgt.zip");
  if (!fs::exists(map) || !fs::exists(heights)) GTEST_SKIP() << "it needs " << map;
  World world = must(import_elevation({heights}, {.spacing = 1}));
  Network network = must(read_network(
      map, world.snapshot(),
      {.area = Area{{374'000, 4'705'000}, {384'000, 4'720'000}}, .tags = {"waterway"}}));
  network.name = "water";
  must(world.apply(network));
  const Snapshot ground = world.snapshot();
  int joins = 0;
  for (const FeatureInfo& feature : ground.features()) {
    const River::Point mouth = must(ground.river(feature.name)).points.back();
    const std::optional<Flow> host = must(must(ground.with(Remove{feature.name})).flow(mouth.at));
    if (!host) continue;
    ++joins;
    EXPECT_NEAR(host->height, must(mouth.height), 0.3) << feature.name;
  }
  EXPECT_GT(joins, 3);
}

}  // namespace
}  // namespace berm::test
