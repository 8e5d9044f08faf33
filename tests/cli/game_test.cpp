#include <numbers>
#include <regex>

#include "cli/cli.hpp"

namespace berm::test {
namespace {

using CliGame = Cli;

constexpr std::string_view bend =
    R"({"op": "corridor", "name": "bend", "points": [[0, 900, 10], [1000, 900, 20], [1000, 1900, 30]], "curve_radius": 400})";

TEST_F(CliGame, ADryRunGivesWhatInfoWouldAndSavesNothing) {
  const std::string edits = "[" + std::string(bend) + R"(, {"op": "remove", "name": "line"}])";
  const std::pair before(folder.files(), read_file(folder / "w.berm"));
  const Json dry = json_lines("berm apply w.berm - --dry-run", edits).at(0);
  EXPECT_THAT(succeed("berm apply w.berm - --dry-run", edits), HasSubstr("bend"));
  EXPECT_TRUE(std::pair(folder.files(), read_file(folder / "w.berm")) == before);
  EXPECT_THAT(failure(1, "berm apply w.berm - --dry-run", R"({"op": "remove", "name": "lime"})"),
              HasSubstr("lime"));

  succeed("cp w.berm replica.berm && berm apply w.berm -", edits);
  const Json info = json_lines("berm info w.berm").at(0);
  EXPECT_EQ(dry.at("features"), info.at("features"));
  EXPECT_EQ(dry.at("hash"), info.at("hash"));
  EXPECT_EQ(dry.at("removed"), Json({"line"}));

  const std::string since = json_lines("berm info replica.berm").at(0).at("sequence").dump();
  succeed("berm patch w.berm p.patch --since " + since);
  EXPECT_EQ(json_lines("berm apply replica.berm p.patch --dry-run").at(0).at("features"),
            info.at("features"));
  EXPECT_TRUE(read_file(folder / "replica.berm") == before.second);
}

TEST_F(CliGame, StationsTurnEvenlyRoundAnArc) {
  succeed("berm apply w.berm -", bend);
  const std::vector<Json> rows = json_lines("berm stations w.berm bend --step 0.5");
  for (std::size_t i = 1201; i < 2400; ++i) {
    EXPECT_NEAR(rows[i].at("heading"),
                (rows[i].at("station").get<double>() - 600) / 400 * 180 / std::numbers::pi, 1e-4);
    EXPECT_NEAR(rows[i].at("curvature"), 0.0025, 1e-12);
  }
  EXPECT_NEAR(rows.front().at("grade"), 0.01, 1e-9);
  EXPECT_EQ(rows.back().at("heading"), 90);
}

TEST_F(CliGame, LocateGivesTheNearestLineOrTheOneThatIsNamed) {
  succeed("berm apply w.berm -", bend);
  const std::vector<Json> rows = json_lines("berm locate w.berm", "x,y\n100,7\n50,880\n");
  const auto answer = [](const Json& row) {
    return Json{row.at("feature"), row.at("station"), row.at("offset")};
  };
  EXPECT_EQ(answer(rows.at(0)), Json({"line", 100, 7}));
  EXPECT_EQ(answer(rows.at(1)), Json({"bend", 50, -20}));
  EXPECT_EQ(json_lines("berm locate w.berm --line line", "50,880\n").at(0).at("offset"), 880);
  EXPECT_THAT(failure(1, "berm locate w.berm --line lime", "0,0\n"), HasSubstr("\"line\""));
  EXPECT_THAT(failure(1, "berm locate w.berm", "0,0\n1,oops\n"), HasSubstr("line 2"));
  succeed("berm new bare.berm");
  EXPECT_EQ(answer(json_lines("berm locate bare.berm", "0,0\n").at(0)),
            Json({nullptr, nullptr, nullptr}));
}

TEST_F(CliGame, RaysMeetWaterIfTheyAreAskedTo) {
  succeed("berm apply w.berm -", R"({"op": "sea", "level": 12})");
  const Json hit = json_lines("berm raycast w.berm --water", "0,90,20,0,0,-1\n").at(0);
  EXPECT_EQ(Json({hit.at("kind"), hit.at("distance")}), Json({"water", 8}));
}

TEST_F(CliGame, AStepIsRevertedByItsNumberUnlessALaterOneOverlapsIt) {
  const Json start = json_lines("berm history w.berm").at(0);
  const std::string far =
      json_lines("berm apply w.berm - --author Ada", bend).at(0).at("step").dump();
  succeed("berm apply w.berm - --author Ben",
          R"({"op": "raise", "at": [50, 9], "radius": 5, "amount": 1})");
  EXPECT_THAT(failure(1, "berm revert w.berm " + start.at("step").dump()),
              HasSubstr("(raise, by Ben)"));
  EXPECT_THAT(failure(1, "berm revert w.berm last"), HasSubstr("berm history"));
  succeed("berm revert w.berm " + far);
  EXPECT_EQ(json_lines("berm info w.berm").at(0).at("features").size(), 1);
  const std::vector<Json> steps = json_lines("berm history w.berm");
  EXPECT_EQ(steps.at(2).at("author"), "Ada");
  EXPECT_EQ(steps.at(2).at("reverted_by"), steps.at(0).at("step"));
}

TEST_F(CliGame, TheExampleEndsWithThreeEqualHashes) {
  const std::string out = succeed("berm-game");
  EXPECT_TRUE(std::regex_search(out, std::regex("\n([0-9a-f]{32})\n\\1\n\\1\n$"))) << out;
  EXPECT_THAT(out, AllOf(HasSubstr("enters a tunnel"), HasSubstr("enters a bridge"),
                         HasSubstr("moves too much earth"), HasSubstr("is overlapped by"),
                         HasSubstr("Ada reverts corridor \"Ada's road 1\""),
                         HasSubstr("Standing:\n  railway\n  Ben's road 1\n  Ada's road 3\n"),
                         testing::ContainsRegex("overtook others [1-9]"),
                         testing::ContainsRegex("within [0-9] mm")));
}

}  // namespace
}  // namespace berm::test
