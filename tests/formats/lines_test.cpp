#include "formats/lines.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include <berm/export.hpp>
#include <berm/text.hpp>

#include "base/vectors.hpp"

namespace berm::test {
namespace {

TEST_F(Lines, LandXmlInFeetWithPrefixesHasItsArcItsProfileAndItsOwnStations) {
  const std::vector<Station> rows =
      lay(must(read_text_of(
              R"(<x:LandXML xmlns:x="urn:any"><x:Units><x:Imperial linearUnit="foot"/></x:Units>
    <x:Alignments><x:Alignment name="a" staStart="1000"><x:CoordGeom>
      <x:Line><x:Start>0 0</x:Start><x:End>0 500</x:End></x:Line>
      <x:Line length="0"><x:Start>0 500</x:Start><x:End>0 500</x:End></x:Line>
      <x:Curve rot="cw"><x:Start>0 500</x:Start><x:Center>-400 500</x:Center><x:End>-400 900</x:End></x:Curve></x:CoordGeom>
      <x:Profile><x:ProfAlign><x:PVI>1000 0</x:PVI><x:ParaCurve length="400">1500 20</x:ParaCurve><x:PVI>2500 0</x:PVI></x:ProfAlign></x:Profile>
    </x:Alignment></x:Alignments></x:LandXML>)")),
          30.48);
  EXPECT_EQ(rows[0].station, 304.8);
  EXPECT_NEAR(rows.back().station, (1500 + 200 * std::numbers::pi) * 0.3048, 0.002);
  EXPECT_LT(length(rows[5].position - Vec3{500, 0, 20 - 0.06 * 400 / 8} * 0.3048), 0.002);
  EXPECT_LT(length(rows[9].position -
                   Vec3{500 + 400 * std::sin(1), 400 * std::cos(1) - 400, 12} * 0.3048),
            0.003);
  EXPECT_EQ(notes, "");
}

TEST_F(Lines, LandXmlGivesItsCantAndItsStationEquations) {
  const auto rows_with = [&](std::string_view more) {
    return lay(
        must(read_text_of(fmt::format(R"(<LandXML><Alignments><Alignment staStart="100"><CoordGeom>
      <IrregularLine><Start>0 0</Start><End>0 100</End><PntList2D>0 0 0 40</PntList2D></IrregularLine>
      <Curve rot="ccw"><Start>0 100</Start><Center>200 100</Center><End>200 300</End></Curve></CoordGeom>
      {}</Alignment></Alignments></LandXML>)",
                                      more))),
        50);
  };
  const std::vector<Station> rail =
      rows_with(R"(<StaEquation staInternal="230" staBack="230" staAhead="150"/>
      <Cant gauge="1.5"><CantStation station="100" appliedCant="0" curvature="ccw"/>
      <CantStation station="300" appliedCant="120" curvature="ccw"/></Cant>)");
  EXPECT_NEAR(rail[3].station, 170, 0.001);
  EXPECT_NEAR(rail[3].cant, -0.06, 1e-5);
  EXPECT_NEAR(rail[5].cant, -0.08, 1e-5);
  const std::vector<Station> road =
      rows_with(R"(<Superelevation staStart="150" staEnd="500"><FullSuperSta>250</FullSuperSta>
      <FullSuperelev>6</FullSuperelev><RunoffSta>400</RunoffSta></Superelevation>)");
  EXPECT_NEAR(road[2].cant, -0.03, 1e-5);
  EXPECT_NEAR(road[7].cant, -0.03, 1e-5);
}

TEST_F(Lines, OpenDriveGivesItsRollAndItsCubics) {
  const std::vector<Station> rows = lay(must(read_text_of(R"(<OpenDRIVE><road id="1"><planView>
      <geometry s="0" x="0" y="0" hdg="0" length="114.779357"><poly3 a="0" b="0" c="0.005" d="0"/></geometry></planView>
      <lateralProfile><superelevation s="0" a="0" b="0.001" c="0" d="0"/></lateralProfile></road></OpenDRIVE>)")),
                                        50);
  EXPECT_LT(length(plan(rows.back().position) - Vec2{100, 50}), 0.002);
  EXPECT_NEAR(rows[1].cant, 0.05, 0.0003);
}

TEST_F(Lines, ASpanStaysAtItsPointsWhenCornersBeforeItAreRounded) {
  const fs::path file = folder.write("line", R"({"type": "FeatureCollection", "features": [
      {"type": "Feature", "properties": {}, "geometry": {"type": "LineString", "coordinates": [[1000, 0], [1400, 0], [1400, 400]]}},
      {"type": "Feature", "properties": {"bridge": "yes"}, "geometry": {"type": "LineString", "coordinates": [[1400, 400], [1400, 500]]}}]})");
  const Corridor line = must(read_line(file, world.snapshot(), {.curve_radius = 200}));
  EXPECT_NEAR(line.spans.at(0).from, 400 + 100 * std::numbers::pi, 0.002);
}

TEST_F(Lines, GeoJsonInFeetAndCantInAFileOfMillimetresBecomeMetres) {
  const Corridor feet =
      must(read_text_of(R"({"type": "LineString", "crs": {"properties": {"name": "EPSG:2227"}},
      "coordinates": [[0, 0], [3937, 0]]})"));
  EXPECT_NEAR(feet.points.back().x, 1200, 1e-6);
  const Corridor canted = must(read_text_of(
      R"(<LandXML><Units><Metric linearUnit="millimeter"/></Units><Alignments><Alignment>
      <CoordGeom><Line><Start>0 0</Start><End>0 90000</End></Line></CoordGeom>
      <Cant gauge="1500"><CantStation station="0" appliedCant="120" curvature="cw"/></Cant></Alignment></Alignments></LandXML>)"));
  EXPECT_NEAR(canted.cant.at(0).slope, 0.08, 1e-9);
}

TEST_F(Lines, AnEditFileGivesSectionsBendsAndAMove) {
  const auto edits = parse_edits(R"([{"op": "corridor", "name": "line", "transition": 20,
      "points": [[0, 0], {"at": [300, 0], "radius": 100}, [300, 300]], "cut_slope": 1, "right": {"reach": 5},
      "sections": [{"station": 0}, {"station": 50, "half_width": 6, "left": {"ditch": {"depth": 0.5}}}],
      "levels": [{"station": 0, "height": 2}], "cant": [{"station": 0, "slope": 0.02}]},
      {"op": "move_point", "name": "line", "index": 2, "to": [300, 400]}])");
  must(world.apply(must(edits)));
  const Corridor line = must(world.snapshot().corridor("line"));
  EXPECT_EQ(line.sections.at(1), (Section{50, {6, 1, 2, 30, {0.5, 0}}, {6, 1, 2, 5}}));
  EXPECT_EQ(line.bends.at(0), (Bend{1, 100, 20}));
  EXPECT_EQ(line.points.at(2).y, 400);
  EXPECT_EQ(world.snapshot().height({100, 2}), 2.04);
}

TEST_F(Lines, AnOpenDriveSpiralEndsWhereFresnelsIntegralsSayAndItsTunnelIsASpan) {
  const Corridor road = must(read_text_of(fmt::format(R"(<OpenDRIVE><road id="7"><planView>
    <geometry s="0" x="0" y="0" hdg="0" length="100"><spiral curvStart="0" curvEnd="{}"/></geometry></planView>
    <elevationProfile><elevation s="0" a="2" b="0" c="0.001" d="0"/></elevationProfile>
    <objects><tunnel s="20" length="30"/></objects></road></OpenDRIVE>)",
                                                      std::numbers::pi / 100)));
  EXPECT_LT(length(road.points.back() - Vec3{77.98934, 43.82591, 12}), 1e-4);
  EXPECT_NEAR(road.spans.at(0).from, 20, 0.001);
  EXPECT_NEAR(road.spans.at(0).to, 50, 0.001);
}

TEST_F(Lines, WaysAreJoinedWhicheverWayTheyRunAndTheirTagsBecomeSpans) {
  const auto way = [](std::string_view tags, std::string_view points) {
    return fmt::format(
        R"({{"type": "Feature", "properties": {{{}}}, "geometry": {{"type": "LineString", "coordinates": {}}}}})",
        tags, points);
  };
  const std::string text =
      fmt::format(R"({{"type": "FeatureCollection", "features": [{}, {}, {}, {}]}})",
                  way(R"("tunnel": "yes")", "[[600, 0], [500, 0]]"),
                  way(R"("tunnel": "no")", "[[0, 0], [500, 0]]"),
                  way(R"("name": "siding")", "[[500, 0], [560, 30]]"),
                  way(R"("tunnel": "yes")", "[[600, 0], [700, 0]]"));
  EXPECT_THAT(refusal(read_text_of(text)),
              AllOf(HasSubstr("has 2 lines"), HasSubstr(R"(1 (700 m), "siding" (67 m))")));
  EXPECT_EQ(must(read_text_of(text, "siding")).points.size(), 2);
  const Corridor line = must(read_text_of(text, "longest"));
  EXPECT_THAT(line.spans, testing::ElementsAre(Span{Span::Kind::tunnel, 500, 700}));
  EXPECT_TRUE(line.profile);
}

TEST_F(Lines, TagsAreReadWhereverAConverterPutsThem) {
  for (const auto& [properties, spans] : std::vector<std::pair<std::string, std::size_t>>{
           {R"("tunnel": "F", "bridge": 0)", 0},
           {R"("tunnel": "T")", 1},
           {R"("tags": {"bridge": "viaduct"})", 1},
           {R"("other_tags": "\"gauge\"=>\"1435\",\"tunnel\"=>\"yes\"")", 1},
           {R"("other_tags": "\"tunnel\"=>\"no\"")", 0}}) {
    const std::string text =
        R"({"type": "Feature", "properties": {)" + properties +
        R"(}, "geometry": {"type": "LineString", "coordinates": [[0, 0], [500, 0]]}})";
    EXPECT_EQ(must(read_text_of(text)).spans.size(), spans) << properties;
  }
}

TEST_F(Lines, HeightsMayBeMissingOrZeroOrInFeetAndRowsInDegrees) {
  world = must(import_elevation({write_raster(folder / "a.tif", {}, rough_height)}));
  const auto track = [&](std::string_view first, std::string_view second, std::string_view third) {
    return must(read_text_of(fmt::format(
        R"(<gpx><trk><trkseg><trkpt lat="47" lon="9">{}</trkpt><trkpt lat="47.001" lon="9">{}</trkpt>
        <trkpt lat="47.002" lon="9">{}</trkpt></trkseg></trk></gpx>)",
        first, second, third)));
  };
  EXPECT_EQ(track("<ele>10</ele>", "", "<ele>20</ele>").points.at(1).z, 15);
  EXPECT_TRUE(track("<ele>0</ele>", "<ele>0</ele>", "<ele>0.0</ele>").profile);
  EXPECT_THAT(notes, AllOf(HasSubstr("2 of its 3 points"), HasSubstr("heights are 0")));

  const Corridor line =
      must(read_text_of("Latitude,Longitude,Altitude (ft)\n47,9,100\n47.1,9,0\n"));
  EXPECT_NEAR(line.points.at(0).x, 500'000, 0.001);
  EXPECT_NEAR(line.points.at(0).z, 30.48, 1e-9);
  EXPECT_THAT(refusal(world.apply(
                  Corridor{.name = "a", .points = {{0, 0, 0}, {90, 0, 0}}, .profile = Profile{}})),
              HasSubstr("within 0,0 to 90,0 and misses the world's data, which cover 500001"));
}

TEST_F(Lines, AnArcMayLackItsCentreOrTurnTheWrongWayAndNamesHaveTheDeclaredEncoding) {
  const auto with = [&](std::string_view attributes, std::string_view centre) {
    return must(read_text_of(fmt::format(
        R"(<?xml version="1.0" encoding="windows-1250"?><LandXML><Alignments><Alignment name="{}">
        <CoordGeom><Curve {}><Start>0 0</Start>{}<End>100 100</End></Curve>
        <Spiral length="1" radiusStart="INF." radiusEnd="100"><Start>100 100</Start><End>101 100</End></Spiral>
        </CoordGeom></Alignment></Alignments></LandXML>)",
        "\xA3\xF3\x64\x9F", attributes, centre)));
  };
  const Corridor plain = with(R"(rot="ccw")", "<Center>100 0</Center>");
  EXPECT_EQ(plain.name, "Łódź");
  EXPECT_THAT(notes, HasSubstr("has no <Units>"));
  EXPECT_EQ(with(R"(rot="cw" length="157.08")", "<Center>100 0</Center>").points, plain.points);
  EXPECT_THAT(notes, HasSubstr(R"(is taken for "ccw")"));
  EXPECT_LT(length(with(R"(rot="ccw" radius="100")", "").points.at(99) - plain.points.at(99)),
            1e-6);
}

TEST_F(Lines, BadFilesAreRefusedWithTheirLineAndTheCause) {
  for (
      const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
          {"<LandXML>\n<Alignments><Align", "line 2: the XML is cut short"},
          {"<svg/>", "root <svg>"},
          {"<LandXML/>", "has no line"},
          {"<OpenDRIVE><road><planView>\n<geometry x='0' y='0' hdg='NaN' "
           "length='1'/></planView></road></OpenDRIVE>",
           "line 2: <geometry> has hdg \"NaN\""},
          {R"(<gpx><trk><trkseg><trkpt lat="1" lon="1"/><trkpt lat="2" lon="1"/></trkseg></trk></gpx>)",
           "no coordinate system"},
          {"0,0,1\n5,5\n", "line 2: give z in every row"}}) {
    EXPECT_THAT(refusal(read_text_of(text)), HasSubstr(cause));
  }
}

TEST_F(Lines, FeaturesAreExportedAsGeoJsonThatReadsBackAndAsCsvWithNoFormula) {
  must(world.apply(Corridor{.name = "=1+\"a\"", .points = {{0, 0, -6}, {200, 0, -6}}}));
  must(export_ground(world.snapshot(), folder / "f.geojson"));
  EXPECT_EQ(must(read(folder / "f.geojson")).points.back(), (Vec3{200, 0, -6}));
  must(export_ground(world.snapshot(), folder / "f.csv"));
  EXPECT_THAT(read_file(folder / "f.csv"),
              HasSubstr("\n\"'=1+\"\"a\"\"\",corridor,0.000,200.000,2134"));
}

class RealLines : public Lines {
 protected:
  void SetUp() override {
    if (!fs::exists(real(""))) GTEST_SKIP() << "there are no real files";
  }

  static fs::path real(std::string_view name) { return shared_file("data/alignments") / name; }
};

TEST_F(RealLines, EveryElementEndsWithinFiveMillimetresOfWhereItsFileSays) {
  for (const auto& [name, select, metres] : {std::tuple("M3_RS-CL.tg.xml", "", 1266.246),
                                             {"UT-Alignment-Aplitop-1.xml", "", 507.067},
                                             {"Alignment-Aplitop-2.xml", "", 5651.083},
                                             {"curves_elevation.xodr", "", 1154.4},
                                             {"tunnels.xodr", "1", 580},
                                             {"tunnels.xodr", "2", 300}}) {
    EXPECT_NEAR(lay(must(read(real(name), select)), 100).back().station, metres, 0.05) << name;
    EXPECT_THAT(notes, Not(HasSubstr("misses"))) << name;
  }
}

TEST_F(RealLines, TheRoadM3LiesOnItsDesignersSurface) {
  world = must(import_elevation({real("M3_Terrain.mm.xml")}));
  const Snapshot designed =
      must(import_elevation({real("M3_Highest_surface.mm.xml")},
                            {.spacing = 0.2, .fill = ImportSettings::Fill::none}))
          .snapshot();
  std::vector<double> misses;
  for (const Station& row : lay(must(read(real("M3_RS-CL.tg.xml"))), 1)) {
    if (const std::optional<double> height = designed.height(plan(row.position)))
      misses.push_back(std::abs(*height - row.position.z));
  }
  std::ranges::sort(misses);
  ASSERT_GT(misses.size(), 1000);
  EXPECT_LT(misses[misses.size() / 2], 0.01);
}

/// Expects rays to run through each tunnel, from station to station, and on into any cutting. A
/// bridge beside one may be buried, since a span leaves the ground alone.
int count_clear_tunnels(const Snapshot& ground, const std::vector<Station>& rows) {
  int tunnels = 0;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    if (rows[i].span != Span::Kind::tunnel && rows[i - 1].span != Span::Kind::tunnel) continue;
    tunnels += static_cast<int>(rows[i - 1].span != Span::Kind::tunnel);
    if (rows[i].span == Span::Kind::bridge || rows[i - 1].span == Span::Kind::bridge) continue;
    EXPECT_TRUE(
        ground.visible(rows[i - 1].position + Vec3{0, 0, 2}, rows[i].position + Vec3{0, 0, 2}))
        << rows[i].station;
  }
  return tunnels;
}

TEST_F(RealLines, TheAlpineRailwayKeepsItsGradeAndHasClearTunnelsAndBridges) {
  world = must(import_elevation({shared_file("data/dem/avaAlr.tif")}, {.spacing = 1}));
  const std::vector<Station> rows = lay(
      std::get<Corridor>(
          must(parse_edits(must(read_text(shared_file("examples/alpine-railway.json"))))).at(0)),
      1);
  for (std::size_t i = 1; i < rows.size(); ++i)
    ASSERT_LE(std::abs(rows[i].position.z - rows[i - 1].position.z), 0.025) << i;
  EXPECT_GT(count_clear_tunnels(world.snapshot(), rows), 0);
  EXPECT_GT(std::ranges::count(rows, Span::Kind::bridge, &Station::span), 50);
}

TEST_F(RealLines, TheVentimigliaRailwayGetsItsTunnelsFromItsTagsAndARecordedTrackIsLaid) {
  world = must(import_elevation({shared_file("data/dem/N43E007.hgt")}, {.spacing = 1}));
  const std::vector<Station> rows =
      lay(must(read(real("Ventimiglia_Albenga.geojson"), "longest")), 10);
  EXPECT_EQ(count_clear_tunnels(world.snapshot(), rows), 5) << "the rest lie beyond the data";
  world = must(import_elevation({shared_file("data/dem/N42E001.hgt.zip")}, {.spacing = 1}));
  for (const Station& row : lay(must(read(real("andorra_for_map_matching.gpx"))), 50))
    EXPECT_NEAR(row.position.z, must(row.ground), 40);
}

}  // namespace
}  // namespace berm::test
