// The flags and keys that say how to read a file, and where to put an export.

#include "cli/cli.hpp"

namespace berm::test {
namespace {

TEST_F(Cli, TheFlagsOfImportReachTheReader) {
  using namespace std::string_literals;
  // Two by two signed samples: -9999 and 2 in the first row, and 3 and 4 in the second.
  folder.write("a.raw", "\xF1\xD8\x02\x00\x03\x00\x04\x00"s);
  succeed("berm import a.berm a.raw --sample-type int16 --byte-order little --flip --nodata none");
  EXPECT_THAT(succeed("berm query a.berm", "0,0"), HasSubstr("-9999.000"));
  EXPECT_THAT(failure(2, "berm import b.berm a.raw --sample-type int12"), HasSubstr("int16"));
  EXPECT_THAT(failure(1, "berm import a.exr a.raw --force"), HasSubstr("end it in .berm"));
}

TEST_F(Cli, InfoGivesTheTightestCurveAndExportItsOrigin) {
  succeed("berm apply w.berm -", R"({"op": "corridor", "name": "line", "curve_radius": 400,
      "points": [[0, 0, 9], [60, 0, 9], [60, 60, 9]]})");
  EXPECT_NEAR(json_lines("berm info w.berm").at(0)["features"][0]["tightest_radius"], 60, 0.001);
  EXPECT_THAT(failure(1, "berm apply w.berm -", R"({"op": "corridor", "name": "line",
      "points": [[0, 0, 9], {"at": [60, 0, 9], "radius": 400}, [60, 60, 9]]})"),
              HasSubstr("the largest that would is 60"));
  EXPECT_EQ(json_lines("berm export w.berm a.obj --area 20000,0,20009,9").at(0)["origin"],
            Json({20'000, 0, 0}));
  EXPECT_EQ(json_lines("berm export w.berm a.glb --area 0,0,9,9 --origin=-4,5").at(0)["origin"],
            Json({-4, 5, 0}));
}

}  // namespace
}  // namespace berm::test
