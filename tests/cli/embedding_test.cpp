#include "cli/cli.hpp"
#include "formats/rasters.hpp"

namespace berm::test {
namespace {

using Embedding = Cli;

TEST_F(Embedding, OpenSceneGraphShowsAnEditThatIsMadeWhileItRuns) {
  if (!fs::exists(program("berm-scene-graph")))
    GTEST_SKIP() << "`./dev test` installs OpenSceneGraph";
  // Mesa's driver is unloaded with 240 bytes still its own, which the sanitizer takes for a leak.
  succeed(
      "ASAN_OPTIONS=detect_leaks=0 xvfb-run -a -s '-screen 0 1024x640x24' berm-scene-graph "
      "before.png after.png");
  // In the lower half of the picture, the lake is all that is so blue.
  const auto water_in = [&](const char* name) {
    const GdalReading picture(folder / name);
    int pixels = 0;
    for (int row = picture.rows / 2; row < picture.rows; row += 4) {
      for (int column = 0; column < picture.columns; column += 4)
        pixels += picture.value(column, row, 2) > picture.value(column, row, 0) + 50 ? 16 : 0;
    }
    return pixels;
  };
  EXPECT_GT(water_in("after.png"), water_in("before.png") + 5000);
}

TEST_F(Embedding, BashCompletesCommandsFlagsAndChoices) {
  folder.write("complete.sh", ". '" + in_repository("apps/cli/completion.bash").string() + R"('
    COMP_WORDS=(berm "$@") COMP_CWORD=$#
    _berm berm
    echo "${COMPREPLY[@]}")");
  EXPECT_EQ(succeed("bash complete.sh ex"), "export\n");
  EXPECT_EQ(succeed("bash complete.sh export w.berm --me"), "--mesher\n");
  EXPECT_EQ(succeed("bash complete.sh export w.berm --mesher cu"), "cubes culled\n");
  EXPECT_EQ(succeed("bash complete.sh new w.berm --preset = al"), "alpine\n");
}

}  // namespace
}  // namespace berm::test
