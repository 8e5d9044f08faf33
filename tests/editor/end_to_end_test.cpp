#include "cli/cli.hpp"

namespace berm::test {
namespace {

using EditorWindow = Cli;

TEST_F(EditorWindow, SculptsPaintsLaysATunnelUndoesRedoesQuitsAndSurvivesAKill) {
  if (run(folder, "command -v xvfb-run && command -v xdotool").status != 0)
    GTEST_SKIP() << "`./dev test` installs Xvfb and xdotool";
  succeed("berm new w.berm --preset flat --height 10 --force");
  succeed("xvfb-run -a -s '-screen 0 1400x900x24' '" +
          in_repository("tests/editor/end_to_end.sh").string() + "'");
  ASSERT_FALSE(HasFailure());
  const auto after = [&](const std::string& step) {
    return Json::parse(read_file(folder / (step + ".json")));
  };
  EXPECT_THAT(read_file(folder / "geometry.txt"), HasSubstr("1280x800"));
  EXPECT_EQ(after("undone")["hash"], after("painted")["hash"]);
  EXPECT_EQ(after("twice_undone")["hash"], after("sculpted")["hash"]);
  for (const char* step : {"redone", "closed", "killed"})
    EXPECT_EQ(after(step)["hash"], after("laid")["hash"]) << step;

  EXPECT_EQ(after("closed")["features"].at(0)["spans"].at(0)["kind"], "tunnel");
  EXPECT_GT(json_lines("berm query w.berm", "0,0")[0]["z"], 30);
  std::string row;
  for (int y = -160; y < -100; y += 5)
    row += "-30," + std::to_string(y) + "\n30," + std::to_string(y) + "\n";
  std::array<int, 2> painted{};
  for (const Json& point : json_lines("berm query w.berm", row))
    painted[point["x"] > 0 ? 1 : 0] += point["paint"].contains("rock") ? 1 : 0;
  EXPECT_GT(painted[0], 0);
  EXPECT_EQ(painted[1], 0) << "that stroke was cancelled";
  succeed("berm check w.berm");
}

TEST_F(EditorWindow, DrawsStraightIntoItsWindowWhereItIsToldToAsItDoesOnAGpu) {
  if (run(folder, "command -v xvfb-run && command -v xdotool").status != 0)
    GTEST_SKIP() << "`./dev test` installs Xvfb and xdotool";
  succeed("berm new w.berm --preset flat --height 10 --force");
  succeed("xvfb-run -a -s '-screen 0 1400x900x24 -fbdir .' '" +
          in_repository("tests/editor/direct.sh").string() + "'");
  // The screen's file ends with its pixels, as blue, green, red and one more.
  const auto green_over_blue = [&](const char* name) {
    const std::string screen = read_file(folder / name);
    const std::size_t middle = screen.size() - std::size_t{4} * (1400 * 400 - 640);
    return static_cast<std::uint8_t>(screen.at(middle + 1)) -
           static_cast<std::uint8_t>(screen.at(middle));
  };
  EXPECT_GT(green_over_blue("grass.xwd"), 15);
  EXPECT_LT(green_over_blue("snow.xwd"), 8);
}

}  // namespace
}  // namespace berm::test
