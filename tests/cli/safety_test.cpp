// What a command must not do to a user's files, and what it must tell a program.

#include <fmt/core.h>
#include <gdal_priv.h>

#include "cli/cli.hpp"
#include "formats/rasters.hpp"

namespace berm::test {
namespace {

using testing::Contains;

class CliSafety : public Cli {};

TEST_F(CliSafety, AUsersFileIsReplacedOnlyByForceAndBermsOwnWithoutIt) {
  const std::string area = " --area 0,0,9,9";
  const std::vector<std::pair<std::string, std::string>> outputs{
      {"a.tif", "export w.berm a.tif" + area},
      {"b.tif", "export w.berm b.tif --channel class" + area},
      {"a.png", "export w.berm a.png" + area},
      {"a.r16", "export w.berm a.r16" + area},
      {"b.r16.json", "export w.berm b.r16" + area},
      {"a.glb", "export w.berm a.glb" + area},
      {"a.obj", "export w.berm a.obj" + area},
      {"a.geojson", "export w.berm a.geojson"},
      {"a.csv", "export w.berm a.csv"},
      {"a.json", "export w.berm a.json" + area},
      {"map.png", "render w.berm map.png --map --size 32x32"},
      {"a.svg", "stations w.berm line --picture a.svg"},
      {"edits.json", "patch w.berm edits.json"}};
  for (const auto& [name, command] : outputs) {
    const std::string precious = R"({"asset": {}, "x,y,z": "precious"})";
    fs::permissions(folder.write(name, precious), fs::perms::owner_all);
    EXPECT_THAT(failure(1, "berm " + command), AllOf(HasSubstr(name), HasSubstr("--force")));
    EXPECT_EQ(read_file(folder / name), precious);
    succeed(fmt::format("berm {0} --force && berm {0}", command));
    EXPECT_NE(read_file(folder / name), precious);
    EXPECT_EQ(fs::status(folder / name).permissions(), fs::perms::owner_all) << name;
  }
}

TEST_F(CliSafety, ARasterFromElsewhereAndAWorldAreNotTakenForBermsExports) {
  write_raster(folder / "dem.tif", {}, rough_height);
  write_raster(folder / "dem.png",
               {.transform = std::nullopt, .crs = "", .type = GDT_UInt16, .driver = "PNG"},
               rough_height);
  for (const std::string name : {"dem.tif", "dem.png"})
    EXPECT_THAT(failure(1, "berm export w.berm " + name), HasSubstr("--force"));
  EXPECT_THAT(failure(1, "berm patch w.berm w.berm --force"), HasSubstr("is a world"));
  EXPECT_THAT(failure(1, "berm apply w.berm w.berm"), HasSubstr("is a world"));
}

TEST_F(CliSafety, AReplacedRasterLeavesNothingThatDescribesTheOldOne) {
  succeed("berm export w.berm g.tif --area 0,0,99,99 && berm export w.berm g.png --area 0,0,9,9");
  {
    GDALAllRegister();
    const GDALDatasetUniquePtr tiff(GDALDataset::Open((folder / "g.tif").c_str(), GDAL_OF_RASTER));
    const int factor = 2;
    ASSERT_EQ(tiff->BuildOverviews("NEAREST", 1, &factor, 0, nullptr, nullptr, nullptr), CE_None);
    tiff->GetRasterBand(1)->ComputeStatistics(0, nullptr, nullptr, nullptr, nullptr, nullptr,
                                              nullptr);
  }
  ASSERT_THAT(folder.files(), testing::IsSupersetOf({"g.tif.ovr", "g.tif.aux.xml", "g.png.json"}));
  succeed(
      "berm export w.berm g.tif --area 0,0,99,99 && berm render w.berm g.png --map --size 32x32");
  EXPECT_THAT(folder.files(), testing::ElementsAre("cutting.json", "g.png", "g.tif", "w.berm"));
}

TEST_F(CliSafety, OneInterruptStopsAnyCommandAndLeavesEveryFileAsItWas) {
  succeed("berm new w.berm --force --preset alpine --foliage && berm new far.berm --preset alpine");
  succeed("berm apply far.berm -",
          R"({"op": "corridor", "name": "a", "points": [[0, 0, 900], [300000, 100000, 900]]})");
  std::string rays;
  for (int i = 0; i < 40'000; ++i) rays += fmt::format("{},0,3900,1,.3,-.01\n", i * 999);
  folder.write("rays.csv", rays);
  folder.write("smooth.json", R"({"op": "smooth", "at": [0, 0], "radius": 5000})");
  succeed("mkfifo silent");
  // Left alone, each would take many seconds, or wait for good; it is killed after five.
  for (const char* command :
       {"export far.berm o.geojson", "raycast w.berm rays.csv", "apply w.berm smooth.json",
        "instances w.berm --area 0,0,30000,30000", "stations far.berm a --step 0.05",
        "render w.berm o.png --map --size 8000x8000", "query w.berm <>silent"}) {
    EXPECT_THAT(
        failure(1, fmt::format("timeout --foreground --preserve-status -s INT -k 5 1 berm {} "
                               "--threads 1",
                               command)),
        HasSubstr("cancelled"))
        << command;
  }
}

TEST_F(CliSafety, EveryWarningIsInTheJsonToo) {
  const std::string idle =
      R"({"op": "corridor", "name": "b", "points": [[0, 9, 4], [9, 9, 4]], "transition": 5})";
  EXPECT_THAT(
      json_lines("berm apply w.berm -", idle)[0]["warnings"].get<std::vector<std::string>>(),
      Contains(HasSubstr("does nothing")));
  EXPECT_EQ(json_lines("berm info w.berm")[0]["warnings"], Json::array());
  const std::string rows = "Survey of the yard\nx,y,note\n100,7,a\n100,0,b\n";
  const std::string told = run(folder, "berm query w.berm", rows).err;
  const std::vector<Json> lines = json_lines("berm query w.berm", rows);
  ASSERT_EQ(lines.size(), 2);
  EXPECT_EQ(lines[0]["z"], 6);
  std::string listed;
  for (const std::string warning : lines[0].at("warnings")) listed += "berm: " + warning + '\n';
  EXPECT_EQ(listed, told);
  EXPECT_FALSE(lines[1].contains("warnings"));
}

TEST_F(CliSafety, ASnapshotInAFolderThatCannotBeWrittenStaysTrueWhenTheCommandLineSaves) {
  if (run(folder, "unshare -U true").status != 0) GTEST_SKIP() << "it needs a user namespace";
  folder.write("raise.json", R"({"op": "raise", "at": [0, 90], "radius": 9, "amount": 1})");
  // The reader opens the world, and then waits for its points.
  folder.write("race.sh", R"(berm apply w.berm raise.json >/dev/null && mkfifo points && chmod a-w .
    unshare -U berm query w.berm points --json & exec 3>points
    chmod u+w . && berm apply w.berm raise.json >/dev/null && echo 0,90 >&3; exec 3>&-; wait)");
  EXPECT_EQ(Json::parse(succeed("sh race.sh"))["z"], 11);
}

TEST_F(CliSafety, AFlightsPeakMemoryIsItsOwn) {
  const auto peak = [&](const std::string& before) {
    folder.write("fly.sh", before + "exec berm fly w.berm --to 10,0 --json");
    return Json::parse(succeed("bash fly.sh"))["peak_mib"].get<double>();
  };
  EXPECT_LT(peak("printf -v ballast %150000000s; "), peak("") + 50);
}

}  // namespace
}  // namespace berm::test
