#include <fmt/core.h>

#include "cli/cli.hpp"
#include "formats/rasters.hpp"

namespace berm::test {
namespace {

constexpr std::string_view every_brush = R"([
  {"op": "raise", "at": [10, 120], "radius": 8, "amount": 2.5, "hardness": 0.5},
  {"op": "flatten", "path": [[0, 200], [40, 205]], "radius": 6, "height": 12},
  {"op": "smooth", "at": [0, 206], "radius": 3, "strength": 1},
  {"op": "ramp", "from": [0, 300, 0], "to": [100, 300, 20], "radius": 5},
  {"op": "stamp", "at": [0, 400], "radius": 9, "noise": {"wavelength": 9, "amplitude": 1}, "seed": 2},
  {"op": "paint_layer", "name": "moss"},
  {"op": "paint", "at": [10, 120], "radius": 8, "layer": "moss", "strength": 1},
  {"op": "class", "at": [10, 120], "radius": 8, "class": "gravel"},
  {"op": "hole", "at": [10, 120], "radius": 2, "open": true},
  {"op": "sea", "level": -1},
  {"op": "lake", "name": "tarn", "polygon": [[0, 100], [50, 100], [0, 150]], "level": 11}
])";

TEST_F(Cli, BrushesShowInQueriesAndUndoAndRedoTakeThemAllAsOneStep) {
  const Json before = json_lines("berm info w.berm").at(0);
  const Json applied = json_lines("berm apply w.berm -", every_brush).at(0);
  const std::vector<Json> rows = json_lines("berm query w.berm", "10,120\n20,202\n75,300\n");
  EXPECT_EQ(rows.at(0).at("z"), 12.5);
  EXPECT_EQ(rows.at(0).at("paint"), Json({{"moss", 1}}));
  EXPECT_EQ(rows.at(0).at("class"), "gravel");
  EXPECT_EQ(rows.at(0).at("hole"), true);
  EXPECT_EQ(rows.at(1).at("z"), 12);
  EXPECT_EQ(rows.at(2).at("z"), 15);
  EXPECT_EQ(json_lines("berm query w.berm --surface water", "10,120\n").at(0).at("z"), 11);

  EXPECT_EQ(json_lines("berm undo w.berm").at(0).at("hash"), before.at("hash"));
  EXPECT_EQ(json_lines("berm redo w.berm").at(0).at("hash"), applied.at("hash"));
  EXPECT_THAT(failure(1, "berm redo w.berm"), HasSubstr("nothing to redo"));
}

TEST_F(Cli, AnEditThatWasSavedSucceedsEvenIfItsReportCannotBePrinted) {
  succeed("berm undo w.berm > /dev/full");
  EXPECT_EQ(json_lines("berm info w.berm").at(0).at("features"), Json::array());
}

TEST_F(Cli, ATunnelIsDescribedListedAndExported) {
  succeed("berm apply w.berm -",
          R"([{"op": "corridor", "name": "line", "points": [[0, 0, -2], [200, 0, -2]],
      "spans": [{"kind": "tunnel", "from": 80, "to": 120, "exit": null}]},
      {"op": "plate", "name": "yard", "polygon": [[0, 60], [60, 60], [60, 70]], "height": 9}])");
  const Json features = json_lines("berm info w.berm").at(0).at("features");
  EXPECT_EQ(features.at(0).at("spans"),
            Json::parse(R"([{"kind": "tunnel", "from": 80, "to": 120}])"));
  EXPECT_EQ(features.at(0).at("hole_cells"), 12)
      << "ten in the entry's face, two beside them, and none at the exit";
  EXPECT_EQ(features.at(1).at("kind"), "plate");
  EXPECT_EQ(
      json_lines("berm stations w.berm line --step 100").at(1),
      Json::parse(
          R"({"station": 100, "position": [100, 0, -2], "ground": 10, "span": "tunnel", "cant": 0,
              "heading": 0, "grade": 0, "curvature": 0})"));
  succeed(
      "berm export w.berm built.obj --only structures && berm export w.berm bare.obj --only "
      "ground");
  EXPECT_THAT(read_file(folder / "built.obj"),
              AllOf(HasSubstr("g lining\n"), HasSubstr("g rail\n"), Not(HasSubstr("g soil\n"))));
  EXPECT_THAT(read_file(folder / "bare.obj"), Not(HasSubstr("g rail\n")));
  // The plot is 1,310 wide from 70, so the tunnel runs from 594 to 856.
  succeed("berm stations w.berm line --step 40 --picture s.svg");
  EXPECT_THAT(read_file(folder / "s.svg"),
              testing::ContainsRegex(
                  R"(M594.0 [0-9.]+L594.0 [0-9.]+L856.0 [0-9.]+" fill="none" stroke="#222")"));
  EXPECT_THAT(failure(1, "berm stations w.berm yard"), HasSubstr("is a plate"));
}

TEST_F(Cli, ChangesListsTheJournal) {
  const std::vector<Json> changes = json_lines("berm changes w.berm --since 0");
  EXPECT_EQ(changes.at(0), Json::parse(R"({"sequence": 1, "cause": "commit", "bits": 13,
      "what": ["heights", "ground_class", "holes"], "area": [-64, -64, 256, 64], "levels": 0})"));
  EXPECT_EQ(changes.back().at("sequence"), json_lines("berm info w.berm").at(0).at("sequence"));
  EXPECT_TRUE(json_lines(fmt::format("berm changes w.berm --since {}", changes.size())).empty());
  EXPECT_THAT(failure(1, "berm changes w.berm --since 99"), HasSubstr("the newest is"));
}

TEST_F(Cli, APatchBringsACopyUpToDateOnceAndARepairMendsOneThatDrifted) {
  succeed("cp w.berm source.berm");
  const Json since = json_lines("berm info w.berm").at(0).at("sequence");
  const Json source = json_lines("berm apply source.berm -", every_brush).at(0);
  succeed("berm patch source.berm p --since " + since.dump() + " && head -c 300 p > short");
  EXPECT_THAT(failure(1, "berm apply w.berm short"), HasSubstr("cut short"));
  EXPECT_THAT(failure(1, "berm patch source.berm w.berm"), HasSubstr("is a world"));
  succeed("berm apply w.berm - < p");
  const Json replica = json_lines("berm info w.berm").at(0);
  EXPECT_EQ(replica.at("hash"), source.at("hash"));
  EXPECT_EQ(replica.at("source_sequence"), source.at("sequence"));
  EXPECT_THAT(failure(1, "berm apply w.berm p"), HasSubstr("applied already"));

  succeed("berm apply w.berm -", R"({"op": "raise", "at": [0, 0], "radius": 5, "amount": 1})");
  EXPECT_EQ(json_lines("berm repair w.berm source.berm").at(0).at("hash"), source.at("hash"));
}

TEST_F(Cli, BadBrushesNameTheKeyAtFault) {
  for (const auto& [edit, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"({"op": "raise", "at": [0, 0], "raduis": 5, "amount": 1})",
            "did you mean \"radius\""},
           {R"({"op": "raise", "at": [0, 0], "radius": 5})", "\"amount\" is missing"},
           {R"({"op": "hole", "at": [0, 0], "path": [[1, 1]], "radius": 5})", "give one"},
           {R"({"op": "hole", "at": [0, 0], "radius": 5, "open": 1})", "true or false"},
           {R"({"op": "class", "at": [0, 0], "radius": 5, "class": "gravle"})",
            "did you mean \"gravel\""},
           {R"({"op": "stamp", "at": [0, 0], "radius": 5})", "no pattern"},
           {R"({"op": "stamp", "at": [0, 0], "radius": 5, "noise": 3})", "an object"},
           {R"({"op": "import", "file": "nowhere.tif"})", "nowhere.tif"}}) {
    EXPECT_THAT(failure(1, "berm apply w.berm -", edit), HasSubstr(cause));
  }
}

TEST_F(Cli, ImportAndStampReadFilesBesideTheEditFile) {
  folder.write("edits/all.json", R"([{"op": "import", "file": "patch.tif"},
      {"op": "stamp", "at": [0, 500], "radius": 10, "hardness": 1, "file": "patch.tif", "amount": 4}])");
  write_raster(folder / "edits/patch.tif", {}, [](std::int64_t column, std::int64_t /*row*/) {
    return 100 + static_cast<double>(column);
  });
  succeed("berm apply w.berm edits/all.json");
  const std::vector<Json> rows =
      json_lines("berm query w.berm", "500011,5200031\n500012,5200030\n499990,5200031\n5,500\n");
  EXPECT_EQ(rows.at(0).at("z"), 105);
  EXPECT_EQ(rows.at(1).at("z"), 105.5);
  EXPECT_EQ(rows.at(2).at("z"), 10);
  EXPECT_NEAR(rows.at(3).at("z").get<double>(), 13, 0.0011);
}

TEST_F(Cli, ClassHolesAndPaintAreExported) {
  succeed("berm apply w.berm -", every_brush);
  const std::string command = "berm export w.berm --area 0,100,30,130 ";
  succeed(command + "class.tif --channel class && " + command + "holes.png --channel holes && " +
          command + "moss.tif --paint moss && " + command + "w.obj");
  const GdalReading classes(folder / "class.tif");
  EXPECT_EQ(std::pair(classes.columns, classes.centre(10, 9)), std::pair(30, Vec2{10.5, 120.5}));
  EXPECT_EQ(classes.value(10, 9), static_cast<int>(GroundClass::gravel));
  EXPECT_EQ(classes.value(10, 20), 0);
  EXPECT_EQ(std::ranges::count(GdalReading(folder / "holes.png").values, 255), 12);
  const GdalReading moss(folder / "moss.tif");
  EXPECT_EQ(std::tuple(moss.columns, moss.value(10, 10), moss.value(10, 20)),
            std::tuple(31, 255, 0));
  const std::string obj = read_file(folder / "w.obj");
  EXPECT_THAT(obj, HasSubstr("g gravel.moss\n"));
  EXPECT_EQ(succeed("grep -c '^f ' w.obj"), fmt::format("{}\n", 2 * (900 - 12)));
  EXPECT_THAT(failure(1, command + "x.glb --channel holes"), HasSubstr("only a .tif or a .png"));
}

TEST_F(Cli, TheExamplesOfSnowAndReplicationDoWhatTheySay) {
  succeed("berm-snow w.berm 0.25 && berm-snow w.berm 0.25");
  const std::vector<Json> rows = json_lines("berm query w.berm --surface top", "100,30\n100,0\n");
  EXPECT_EQ(rows.at(0).at("z"), 10.5);
  EXPECT_EQ(rows.at(0).at("paint"), Json({{"snow", 1}}));
  EXPECT_EQ(rows.at(1).at("z"), 4);
  EXPECT_THAT(succeed("berm-replicate"),
              AllOf(HasSubstr("a patch of"), HasSubstr("a repair of"), HasSubstr("agreed")));
}

}  // namespace
}  // namespace berm::test
