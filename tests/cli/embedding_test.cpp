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
  // Bare earth is the only thing that has so much red, and the sky the only one with less below it.
  const auto earth_in = [&](const char* name) {
    const GdalReading red(folder / name);
    return std::count_if(red.values.begin() + std::ssize(red.values) / 2, red.values.end(),
                         [](double value) { return value > 135; });
  };
  EXPECT_GT(earth_in("after.png"), earth_in("before.png") + 5000);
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
