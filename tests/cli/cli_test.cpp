#include "cli/cli.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "formats/rasters.hpp"

namespace berm::test {
namespace {

TEST_F(Cli, InfoDescribesTheWorldAndItsFeatures) {
  const Json info = json_lines("berm info w.berm --threads 3").at(0);
  EXPECT_EQ(info.at("hash"), must(World::open(folder / "w.berm")).hash().hex());
  EXPECT_EQ(info.at("sequence"), 3) << "the commit, the stack and the far field";
  EXPECT_EQ(info.at("origin"), Json({0, 0}));
  EXPECT_TRUE(info.at("bounds").is_null());
  EXPECT_NEAR(info.at("features").at(0).at("cut_m3").get<double>(), 21'341, 106);
  EXPECT_THAT(succeed("berm info w.berm"), testing::ContainsRegex("length +200\n"));
  EXPECT_EQ(json_lines("berm check w.berm").at(0).at("ok"), true);
}

TEST_F(Cli, QueryAndRaycastAnswerALineForEachRow) {
  const std::vector<Json> rows = json_lines("berm query w.berm", "x;y\n100;-7\n20000000,125;0\n");
  EXPECT_EQ(rows.at(0).at("z"), 6);
  EXPECT_EQ(rows.at(0).at("class"), "cut");
  EXPECT_EQ(
      rows.at(1),
      Json::parse(
          R"({"x": 20000000.125, "y": 0, "z": 10, "normal": [0, 0, 1], "slope": 0, "hole": false,
                                        "class": "soil", "paint": {"grass": 1}, "context": [0, 0, 0, 0]})"));
  EXPECT_EQ(json_lines("berm query w.berm --surface natural", "100,0").at(0).at("z"), 10);
  EXPECT_TRUE(json_lines("berm query w.berm --surface water", "100,0").at(0).at("z").is_null());
  EXPECT_THAT(succeed("berm query w.berm", "100,5"), HasSubstr("4.667"));

  folder.write("rays.csv", "100,0,6,0,2,0\n100,0,6,0,2,0,5\n");
  const std::vector<Json> hits = json_lines("berm raycast w.berm rays.csv");
  EXPECT_NEAR(hits.at(0).at("distance").get<double>(), 7, 1e-9);
  EXPECT_EQ(hits.at(0).at("position").at(2), 6);
  EXPECT_EQ(hits.at(1).at("hit"), false);
}

TEST_F(Cli, ARayInATunnelMeetsItsFloorIfItMayMeetStructures) {
  succeed("berm new t.berm");
  succeed("berm apply t.berm -", R"([{"op": "raise", "at": [150, 0], "radius": 90, "amount": 40},
      {"op": "corridor", "name": "a \"b\"", "points": [[0, 0, 0], [300, 0, 0]], "spans": "auto"}])");
  const std::string rays = "150,0,2,0,0,-1,20\n150,99,2,0,0,-1\n0,0,2,0,0,1\n";
  const std::vector<Json> hits = json_lines("berm raycast t.berm --structures", rays);
  EXPECT_NEAR(hits.at(0).at("distance").get<double>(), 1.65, 0.04);
  EXPECT_EQ(hits.at(0).at("feature"), "a \"b\"");
  EXPECT_TRUE(hits.at(1).at("hit") == true && hits.at(1).at("feature").is_null());
  EXPECT_TRUE(hits.at(2).at("hit") == false && hits.at(2).at("material").is_null());
  EXPECT_EQ(json_lines("berm raycast t.berm", rays).at(0).at("hit"), false);
}

TEST_F(Cli, ImportPrintsItsGuessesApartFromItsResult) {
  write_raster(folder / "dem.tif", {.crs = ""}, rough_height);
  const Outcome outcome = run(folder, "berm import dem.berm dem.tif --spacing 1 --json");
  EXPECT_EQ(Json::parse(outcome.out).at("bounds"), Json({500'001, 5'200'001, 500'079, 5'200'059}));
  EXPECT_THAT(outcome.err, HasSubstr("taking its coordinates for metres"));
}

TEST_F(Cli, ExportAndRenderWriteTheirFilesAndTakeNegativeNumbers) {
  succeed(
      "berm export w.berm a.tif --area=-50,-50,50,50 && berm export w.berm a.glb --area "
      "-50,-50,50,50 --eye -9,-9,30 --only ground");
  EXPECT_EQ(GdalReading(folder / "a.tif").value(60, 43), 6);
  EXPECT_THAT(read_file(folder / "a.glb"), testing::StartsWith("glTF"));
  succeed("berm render w.berm a.png --size 96x64 --eye=-40,-60,50 --look 50,0,4");
  EXPECT_EQ(GdalReading(folder / "a.png").values.size(), 96 * 64 * 3);
}

TEST_F(Cli, AMapNeedsNoOpenGlAndAPictureSaysThatItDoes) {
  const std::string without_gl =
      "__EGL_VENDOR_LIBRARY_FILENAMES=none berm render w.berm a.png --size 64x64";
  EXPECT_THAT(failure(1, without_gl), HasSubstr("OpenGL"));
  succeed(without_gl + " --map");
  EXPECT_EQ(GdalReading(folder / "a.png").columns, 64);
}

TEST_F(Cli, BadInputGivesOneLineAndExitOneAndChangesNothing) {
  folder.write("short.berm", read_file(folder / "w.berm").substr(0, 2000));
  folder.write(
      "short.tif",
      read_file(write_raster(folder / "dem.tif", {.crs = ""}, rough_height)).substr(0, 5000));
  for (const auto& [command, expected] : std::vector<std::pair<std::string, std::string>>{
           {"berm info none.berm", "none.berm: no such file"},
           {"berm check short.berm", "cut short"},
           {"berm apply dem.tif cutting.json", "not a Berm world"},
           {"berm apply w.berm none.json", "none.json: no such file"},
           {"berm apply w.berm dem.tif", "dem.tif: is not a text file"},
           {"sed s/points/pionts/ cutting.json | berm apply w.berm -", "did you mean \"points\""},
           {"sed s/200/NaN/ cutting.json | berm apply w.berm -", "NaN"},
           {"sed s/200/2e12/ cutting.json | berm apply w.berm -", "x of point 2"},
           {"berm new w.berm --preset hills", "--force"},
           {"berm new w.berm --force --spacing nan", "finite"},
           {"berm new w.berm --force --height 1e9", "100000"},
           {"berm new w.berm --force --recipe cutting.json", "cutting.json: unknown key"},
           {"berm import w.berm short.tif --force", "cut short"},
           {"berm import w.berm cutting.json --force", "not an elevation file"},
           {"berm import dem.tif short.tif --force", "end it in .berm"},
           {"echo 1,nan | berm query w.berm", "line 1"},
           {"berm export w.berm a.glb --area=0,0,1e6,1e6", "the limit is"},
           {"berm export w.berm none/a.tif", "no such folder"},
           {"berm render w.berm a.png --size 99999999999x5", "8192"},
           {"berm info w.berm >/dev/full", "standard output"}}) {
    EXPECT_THAT(failure(1, command), HasSubstr(expected));
  }
}

TEST_F(Cli, AFullDiskOrAnInterruptLeavesNoPartialFile) {
  succeed("berm new alps.berm --preset alpine");
  write_raster(folder / "dem.tif", {.columns = 300, .rows = 300}, rough_height);
  for (const char* command :
       {"export alps.berm a.tif", "export alps.berm a.png", "export alps.berm a.r16",
        "export alps.berm a.obj", "export alps.berm a.glb", "render alps.berm a.png --map",
        "import w.berm dem.tif --force"}) {
    EXPECT_THAT(failure(1, fmt::format("ulimit -f 40; berm {}", command)), HasSubstr("cannot be"))
        << command;
  }
  EXPECT_THAT(failure(1,
                      "berm export alps.berm a.tif --area=0,0,20000,20000 & until [ -e "
                      "a.tif.0.part ]; do sleep 0.02; done; kill $!; wait $!"),
              HasSubstr("cancelled"));
}

TEST_F(Cli, BadUsageExitsTwoAndEveryCommandsHelpHasAnExample) {
  for (const char* command :
       {"berm dig", "berm query", "berm info w.berm --verbose",
        "berm export w.berm a.tif --area 1,2,3", "berm query w.berm --surface lava",
        "berm info w.berm --threads -1"}) {
    EXPECT_THAT(failure(2, command), HasSubstr("--help"));
  }
  for (const char* name : {"new", "import", "recipe", "apply", "info", "check", "query", "raycast",
                           "export", "render"}) {
    EXPECT_THAT(succeed(fmt::format("berm {} --help", name)),
                AllOf(HasSubstr("--threads"),
                      testing::ContainsRegex(fmt::format("Example:\n.*berm {}", name))));
  }
}

TEST_F(Cli, TheDemoLaysALineThroughAUsersFileAndWritesAPictureAndAMesh) {
  write_raster(folder / "my dem.tif", {.columns = 90, .rows = 70}, rough_height);
  succeed(fmt::format("'{}' '{}' . 'my dem.tif'", in_repository("scripts/demo.sh").string(),
                      program("").string()));
  EXPECT_GT(json_lines("berm info demo.berm").at(0).at("features").at(0).at("cut_m3").get<double>(),
            100);
  EXPECT_EQ(GdalReading(folder / "demo.png").columns, 1600);
  EXPECT_GT(fs::file_size(folder / "demo.glb"), 100'000);
}

TEST_F(Cli, TheReadmesExampleIsTheOneThatIsBuiltAndItRuns) {
  const std::string example = read_file(in_repository("examples/quickstart.cpp"));
  EXPECT_THAT(read_file(in_repository("README.md")),
              HasSubstr(example.substr(example.find("#include"))));
  EXPECT_THAT(succeed("berm-quickstart"), HasSubstr("The formation is at 117.5 m"));
}

TEST_F(Cli, ForceReplacesNothingButAWorld) {
  folder.write("n43.dt1", "elevation");
  EXPECT_THAT(failure(1, "berm new n43.dt1 --force"), HasSubstr("is no world"));
  EXPECT_EQ(read_file(folder / "n43.dt1"), "elevation");
  succeed("cp w.berm other && berm new other --force");
}

TEST_F(Cli, AnEmptyWorldOfBlocksHasThemAsLargeAsItsSpacing) {
  succeed("berm new b.berm --blocks --spacing 0.25");
  EXPECT_EQ(json_lines("berm info b.berm").at(0)["blocks"]["size"], 0.25);
}

}  // namespace
}  // namespace berm::test
