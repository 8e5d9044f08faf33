// LandXML and OpenDRIVE, against their specifications' own formulas.

#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include <berm/text.hpp>

#include "base/vectors.hpp"
#include "formats/lines.hpp"

namespace berm::test {
namespace {

constexpr std::string_view east_1000 = "<Line><Start>0 0</Start><End>0 1000</End></Line>";
constexpr std::string_view level_at_10 =
    "<Profile><ProfAlign><PVI>0 10</PVI><PVI>1000 10</PVI></ProfAlign></Profile>";

std::string landxml(std::string_view geometry, std::string_view rest) {
  return fmt::format(R"(<LandXML><Units><Metric linearUnit="meter"/></Units><Alignments>
      <Alignment name="a"><CoordGeom>{}</CoordGeom>{}</Alignment></Alignments></LandXML>)",
                     geometry, rest);
}

std::string opendrive(std::string_view header, std::string_view shape, std::string_view rest = "") {
  return fmt::format(R"(<OpenDRIVE><header>{}</header><road id="1" length="100"><planView>
      <geometry s="0" x="0" y="0" hdg="0" length="100">{}</geometry></planView><elevationProfile>
      <elevation s="0" a="10" b="0.08" c="0" d="0"/></elevationProfile>{}</road></OpenDRIVE>)",
                     header, shape, rest);
}

constexpr int steps_of_a_spiral = 12'000;

/// 120 m long, by sums over centimetres. `curvature` takes the share of its length.
std::vector<Vec2> of_curvature(const std::function<double(double)>& curvature) {
  std::vector<Vec2> points(1);
  double heading = 0;
  for (int step = 0; step < steps_of_a_spiral; ++step) {
    const double turn = 0.01 * curvature((step + 0.5) / steps_of_a_spiral);
    points.push_back(points.back() +
                     Vec2{std::cos(heading + turn / 2), std::sin(heading + turn / 2)} * 0.01);
    heading += turn;
  }
  return points;
}

/// 120 m along its tangent. `offset` takes the share of that.
std::vector<Vec2> of_offset(const std::function<double(double)>& offset) {
  std::vector<Vec2> points;
  for (int step = 0; step <= steps_of_a_spiral; ++step)
    points.push_back({0.01 * step, offset(1.0 * step / steps_of_a_spiral)});
  return points;
}

double distance_to(const std::vector<Vec3>& line, Vec2 point) {
  double least = HUGE_VAL;
  for (std::size_t i = 1; i < line.size(); ++i)
    least = std::min(least, length(nearest_on(plan(line[i - 1]), plan(line[i]), point) - point));
  return least;
}

TEST_F(Lines, EveryKindOfSpiralIsWithinAMillimetreOfItsFormulaInBothDirections) {
  using std::numbers::pi;
  constexpr double r = 400;
  const std::vector<std::pair<std::string, std::vector<Vec2>>> spirals{
      {"clothoid", of_curvature([](double t) { return t / r; })},
      {"bloss", of_curvature([](double t) { return t * t * (3 - 2 * t) / r; })},
      {"revBloss", of_curvature([](double t) { return (0.25 + 0.75 * t * t * (3 - 2 * t)) / r; })},
      {"cosine", of_curvature([](double t) { return (1 - std::cos(pi * t)) / 2 / r; })},
      {"sinusoid",
       of_curvature([](double t) { return (t - std::sin(2 * pi * t) / (2 * pi)) / r; })},
      {"biquadratic", of_curvature([](double t) {
         return (t < 0.5 ? 2 * t * t : 1 - 2 * (1 - t) * (1 - t)) / r;
       })},
      // With its centre of gravity 1.8 m up, and a cant of 0.1.
      {"weinerBogen", of_curvature([](double t) {
         return std::pow(t, 4) * (35 - 84 * t + 70 * t * t - 20 * t * t * t) / r -
                420 * 1.8 * 0.1 / (120 * 120) * t * t * (1 - t) * (1 - t) * (1 - 2 * t);
       })},
      {"cubic", of_offset([](double u) { return 120 * 120 * u * u * u / (6 * r); })},
      {"cubicParabola",
       of_offset([](double u) { return 1.035 * 120 * 120 * u * u * u / (6 * r); })},
      {"japaneseCubic", of_offset([](double u) { return 120 * 120 * u * u * u / (6 * r); })},
      {"sineHalfWave", of_offset([](double u) {
         return 120 * 120 / r * (u * u / 4 - (1 - std::cos(pi * u)) / (2 * pi * pi));
       })}};
  for (const auto& [type, points] : spirals) {
    const Vec2 end = points.back();
    const Vec2 last = end * 3 - points.rbegin()[1] * 4 + points.rbegin()[2];
    const double corner = end.x - end.y * last.x / last.y;
    const char* flat = type == "revBloss" ? "1600" : "INF";
    for (const char* form :
         {R"(<Spiral spiType="{0}" rot="ccw" length="120" radiusStart="{4}" radiusEnd="400">
             <Start>0 0</Start><PI>0 {1:.4f}</PI><End>{2:.4f} {3:.4f}</End></Spiral>)",
          R"(<Spiral spiType="{0}" rot="cw" length="120" radiusStart="400" radiusEnd="{4}">
             <Start>{2:.4f} {3:.4f}</Start><PI>0 {1:.4f}</PI><End>0 0</End></Spiral>)"}) {
      const Corridor line = must(read_text_of(
          landxml(fmt::format(fmt::runtime(form), type, corner, end.y, end.x, flat), "")));
      for (int step = 0; step <= steps_of_a_spiral; step += 250)
        ASSERT_LT(distance_to(line.points, points[step]), 0.0006) << type << ' ' << step;
    }
  }
  EXPECT_EQ(notes, "");
}

TEST_F(Lines, ASpiralOfNoKnownKindAndElementsThatDoNotMeetAreRefused) {
  EXPECT_THAT(refusal(read_text_of(landxml(R"(<Spiral spiType="own" length="9" radiusStart="INF"
      radiusEnd="900"><Start>0 0</Start><End>0 9</End></Spiral>)",
                                           ""))),
              HasSubstr(R"(spiType "own")"));
  EXPECT_THAT(
      refusal(read_text_of(landxml(
          fmt::format("{}<Line><Start>2 1000</Start><End>2 1100</End></Line>", east_1000), ""))),
      HasSubstr("at station 1000.000 misses the end that the file gives by 2.000 m"));
}

TEST_F(Lines, CantRaisesTheOuterRailAndTurnsAboutTheRailThatItsFileNames) {
  const auto middle_of = [&](std::string_view turn, std::string_view pivot) {
    const std::string curve = fmt::format(
        R"(<Curve rot="{0}"><Start>0 0</Start><Center>{1} 0</Center><End>{1} 500</End></Curve>)",
        turn, turn == "cw" ? -500 : 500);
    const std::string cant = fmt::format(R"({}<Cant gauge="1.5" rotationPoint="{}">
        <CantStation station="0" appliedCant="150"/><CantStation station="785" appliedCant="150"/></Cant>)",
                                         level_at_10, pivot);
    const Station row = lay(must(read_text_of(landxml(curve, cant))), 400).at(1);
    return std::pair(std::lround(1000 * row.cant), std::lround(1000 * row.position.z));
  };
  EXPECT_EQ(middle_of("cw", "center"), std::pair(100L, 10'000L));
  EXPECT_EQ(middle_of("ccw", "insideRail"), std::pair(-100L, 10'075L));
  EXPECT_EQ(middle_of("cw", "insideRail"), std::pair(100L, 10'075L));
  EXPECT_EQ(middle_of("cw", "outsideRail"), std::pair(100L, 9925L));
  EXPECT_EQ(middle_of("cw", "leftRail"), std::pair(100L, 9925L));
  EXPECT_EQ(middle_of("ccw", "leftRail"), std::pair(-100L, 10'075L));
}

TEST_F(Lines, CantFollowsTheShapeOfItsTransition) {
  const std::vector<Station> rows = lay(must(read_text_of(landxml(east_1000, R"(<Cant gauge="1.5">
      <CantStation station="0" appliedCant="0" curvature="cw" transitionType="bloss"/>
      <CantStation station="400" appliedCant="150" curvature="cw"/></Cant>)"))),
                                        100);
  EXPECT_NEAR(rows[1].cant, 0.1 * (3 * 0.0625 - 2 * 0.015625), 1e-5);
}

TEST_F(Lines, SuperelevationIsInPerCentAndMayLackAnyOfItsStations) {
  const auto cant_with = [&](std::string_view elements) {
    std::vector<long> cant;
    for (const Station& row : lay(must(read_text_of(landxml(east_1000, elements))), 100))
      cant.push_back(std::lround(1000 * row.cant));
    cant.resize(7);
    return cant;
  };
  using testing::ElementsAre;
  EXPECT_THAT(cant_with(R"(<Superelevation staStart="0" staEnd="1000">
      <FullSuperelev>0.2</FullSuperelev></Superelevation>)"),
              testing::Each(2));
  EXPECT_THAT(cant_with(R"(<Superelevation><FullSuperSta>100</FullSuperSta>
      <FullSuperelev>4</FullSuperelev><RunoffSta>300</RunoffSta></Superelevation>)"),
              ElementsAre(0, 40, 40, 40, 0, 0, 0));
  EXPECT_THAT(cant_with(R"(<Superelevation><BeginRunoffSta>0</BeginRunoffSta>
      <FullSuperSta>200</FullSuperSta><FullSuperelev>6</FullSuperelev></Superelevation><Superelevation>
      <RunoffSta>400</RunoffSta><StartofRunoutSta>600</StartofRunoutSta></Superelevation>)"),
              ElementsAre(0, 30, 60, 60, 60, 30, 0));
}

TEST_F(Lines, StationsMayCountDownFromAnEquationOrFromTheStart) {
  const auto last_station = [&](int at) {
    const std::string equation = fmt::format(
        R"(<StaEquation staInternal="{}" staAhead="9000" staIncrement="decreasing"/><Cant>
        <CantStation station="-50" appliedCant="0"/><CantStation station="50" appliedCant="90"/></Cant>)",
        at);
    return lay(must(read_text_of(landxml(east_1000, equation))), 250).back().station;
  };
  EXPECT_EQ(last_station(500), 8500);
  EXPECT_EQ(last_station(0), 8000);
}

TEST_F(Lines, OnlyThePartThatAProfileCoversIsLaid) {
  const auto with_profile = [&](int from, int to) {
    return read_text_of(landxml(east_1000, fmt::format(R"(<Profile><ProfAlign><PVI>{} 10</PVI>
        <PVI>{} 16</PVI></ProfAlign></Profile><StaEquation staInternal="100" staAhead="5000"/>)",
                                                       from, to)));
  };
  const std::vector<Station> rows = lay(must(with_profile(300, 400)), 1000);
  EXPECT_EQ(rows.front().position, (Vec3{300, 0, 10}));
  EXPECT_EQ(rows.front().station, 5200);
  EXPECT_EQ(rows.back().position, (Vec3{400, 0, 16}));
  EXPECT_THAT(refusal(with_profile(2000, 2100)), HasSubstr("none of the line"));
}

TEST_F(Lines, OfSeveralProfilesOneIsChosenByItsKey) {
  folder.write("a.xml", landxml(east_1000, R"(<Profile>
      <ProfAlign name="first draft"><PVI>0 2</PVI><PVI>1000 2</PVI></ProfAlign>
      <ProfAlign name="final"><PVI>0 6</PVI><PVI>1000 6</PVI></ProfAlign></Profile>)"));
  const auto edits_with = [&](std::string_view key) {
    return parse_edits(fmt::format(R"({{"op": "corridor", "name": "a", "file": "a.xml"{}}})", key),
                       {folder.path(), world.snapshot()});
  };
  EXPECT_THAT(refusal(edits_with("")),
              HasSubstr(R"(set "profile" to one of "first draft", "final")"));
  for (const auto& [key, height] : {std::pair(R"(, "profile": "final")", 6),
                                    {R"(, "profile": 1)", 2},
                                    {R"(, "profile": {"max_grade": 0.01})", 0}}) {
    must(world.apply(must(edits_with(key))));
    EXPECT_EQ(world.snapshot().height({500, 0}), height);
  }
}

TEST_F(Lines, AFeatureLineHasItsPointsHeightsAndAFaultInAnotherLineDoesNotMatter) {
  const std::string text = R"(<LandXML><PlanFeatures><PlanFeature name="kerb"><CoordGeom>
      <Line><Start>0 0 2</Start><End>0 100 4</End></Line><Line><Start>0 100 4</Start><End>50 100 3</End></Line>
      </CoordGeom></PlanFeature></PlanFeatures><Alignments><Alignment name="bad"><CoordGeom><Chain/>
      </CoordGeom></Alignment></Alignments></LandXML>)";
  const Corridor kerb = must(read_text_of(text, "kerb"));
  ASSERT_EQ(kerb.points.size(), 3);
  EXPECT_LT(length(kerb.points[1] - Vec3{100, 0, 4}) + length(kerb.points[2] - Vec3{100, 50, 3}),
            1e-9);
  EXPECT_THAT(refusal(read_text_of(text)), HasSubstr("<Chain> is not read"));
}

TEST_F(Lines, AParametricCubicIsFollowedByItsArcLength) {
  const Corridor road = must(read_text_of(opendrive("", R"(<paramPoly3 aU="0" bU="60" cU="120"
      dU="-80" aV="0" bV="0" cV="0" dV="0" pRange="normalized"/>)")));
  for (const Station& row : lay(road, 10))
    EXPECT_NEAR(row.position.z, 10 + 0.08 * row.position.x, 0.001);
}

TEST_F(Lines, ARoadIsChosenByItsIdAndTheListingGivesWhatToType) {
  std::string text = "<OpenDRIVE>";
  const std::string long_name(90, 'n');
  for (int id = 0; id < 12; ++id) {
    text += fmt::format(R"(<road id="{}" name="{}" length="{}"><planView><geometry s="0" x="0" y="0"
        hdg="0" length="{}"><line/></geometry></planView></road>)",
                        id, id == 11 ? long_name : "", 300 - id, 300 - id);
  }
  text += "</OpenDRIVE>";
  EXPECT_THAT(refusal(read_text_of(text)), AllOf(HasSubstr("one of 0 (300 m), 1 (299 m), "),
                                                 HasSubstr("11 (" + long_name + ", 289 m)")));
  EXPECT_EQ(must(read_text_of(text, "1")).points.back().x, 299);
  EXPECT_EQ(must(read_text_of(text, long_name)).points.back().x, 289);
  EXPECT_THAT(refusal(read_text_of(text, "12")), HasSubstr("none is 12"));
}

TEST_F(Lines, AGeoReferenceMayBeShortOrHaveAGeoidAndTheKeyCrsGoesOverIt) {
  use_real_ground();
  const auto referenced = [&](std::string_view reference) {
    return folder.write(
        "a.xodr", opendrive(fmt::format("<geoReference><![CDATA[{}]]></geoReference>", reference),
                            "<line/>"));
  };
  for (const char* reference :
       {"+lat_0=47 +lon_0=9", "+lat_0=4.7e+1 +lon_0=9.0e+0",
        "+proj=tmerc +lat_0=47 +lon_0=9 +datum=WGS84 +geoidgrids=absent.gtx"}) {
    const Corridor road = must(read(referenced(reference)));
    EXPECT_LT(length(road.points.front() - Vec3{site.x, site.y, 10}), 0.001) << reference;
    EXPECT_NEAR(road.points.back().x, site.x + 99.96, 0.001);
  }
  EXPECT_THAT(refusal(read(referenced("the yard"))), HasSubstr(R"(set "crs")"));
  EXPECT_LT(
      length(plan(must(read_with(referenced("the yard"), {.crs = "+proj=tmerc +lat_0=47 +lon_0=9"}))
                      .points.front()) -
             site),
      0.001);
}

TEST_F(Lines, ASteepBankIsLaidAtTheTangentOfItsAngle) {
  const std::vector<Station> rows = lay(
      must(read_text_of(opendrive(
          "", "<line/>",
          R"(<lateralProfile><superelevation s="0" a="-0.9" b="0.009" c="0" d="0"/></lateralProfile>)"))),
      25);
  for (const Station& row : rows)
    EXPECT_NEAR(row.cant, std::tan(-0.9 + 0.009 * row.station), 0.0003);
  EXPECT_NEAR(must(world.snapshot().height({50, 2})), 14 + 2 * std::tan(-0.45), 0.002);
}

}  // namespace
}  // namespace berm::test
