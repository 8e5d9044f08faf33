// Runs the manual's examples.

#include <berm/export.hpp>
#include <berm/render.hpp>

#include "cli/cli.hpp"
#include "formats/rasters.hpp"

namespace berm::test {
namespace {

class Manual : public Cli {
 protected:
  /// The blocks of a page that are in a language.
  static std::vector<std::string> examples(const std::string& page, const std::string& language) {
    std::istringstream text(read_file(in_repository(page)));
    std::vector<std::string> blocks;
    bool is_inside = false;
    for (std::string line; std::getline(text, line);) {
      if (line.starts_with("```")) {
        is_inside = line.starts_with("```" + language);
        if (is_inside) blocks.emplace_back();
      } else if (is_inside) {
        blocks.back() += line + '\n';
      }
    }
    EXPECT_THAT(blocks, Not(testing::IsEmpty())) << page;
    return blocks;
  }

  void run_commands(const std::string& commands) {
    folder.write("example.sh", commands);
    succeed("sh -e example.sh");
  }
};

TEST_F(Manual, ItsEditsAreTaken) {
  folder.write("survey.csv", "x,y\n3,4\n");
  folder.write(
      "road.xml",
      R"(<OpenDRIVE><road id="1" length="90"><planView><geometry s="0" x="0" y="50" hdg="0" length="90"><line/></geometry></planView></road></OpenDRIVE>)");
  succeed("berm export w.berm survey.tif --area 0,0,50,50");
  for (const std::string page : {"alignments", "corridors", "instances", "junctions", "lines",
                                 "sculpting", "rivers", "erosion"}) {
    for (const std::string& edit : examples("docs/" + page + ".md", "json"))
      succeed("berm apply w.berm -", edit);
  }
  succeed("berm apply w.berm -",
          R"({"op": "corridor", "name": "a", "points": [[0, 0, 0], [300, 0, 0]], )" +
              examples("docs/spans.md", "json").at(0) + "}");
}

TEST_F(Manual, ItsArtIsTakenAndItsExportsRun) {
  for (const char* name : {"grass.png", "grass_normal.png"})
    must(save_png({1, 1, {128, 128, 255}}, folder / name));
  write_raster(folder / "moss.jpg", {.type = GDT_Byte, .driver = "JPEG"}, rough_height);
  succeed("berm export w.berm oak.glb --area 0,0,2,2 --only ground");
  succeed("berm apply w.berm - && rm grass* moss* oak.glb", examples("docs/art.md", "json").at(0));
  for (const std::string& commands : examples("docs/exporting.md", "sh")) run_commands(commands);
  EXPECT_THAT(folder.files(),
              testing::IsSupersetOf({"tile_x1_y0.raw", "fine.exr", "rock.png", "light.glb"}));
  EXPECT_TRUE(fs::exists(folder / "for-unity/model_oak.glb"));
}

TEST_F(Manual, ItsRecipesMakeWorlds) {
  for (const std::string page : {"recipes", "rooms"}) {
    folder.write("recipe.json", examples("docs/" + page + ".md", "json").at(0));
    succeed("berm new w.berm --force --recipe recipe.json");
    succeed("rm w.berm");
    run_commands(examples("docs/" + page + ".md", "sh").at(0));
  }
}

TEST_F(Manual, TheReadmesCommandsRun) {
  succeed("rm w.berm");
  run_commands(examples("README.md", "sh").at(1));
  EXPECT_THAT(folder.files(), testing::IsSupersetOf({"cutting.glb", "cutting.png"}));
}

TEST_F(Manual, TheTutorialBuildsARailwayOnceAndDrivesThroughATunnelAndOverABridge) {
  EXPECT_EQ(examples("docs/tutorial.md", "cmake").at(0),
            read_file(in_repository("examples/tutorial/CMakeLists.txt")));
  // The hill begins at 180 m, and the bridge over the hollow follows its tunnel.
  const std::string drive = ".*A tunnel at 2[0-9]+ m\nA bridge at .*The scene has [1-9].*";
  EXPECT_THAT(succeed("berm-tutorial"), testing::MatchesRegex("Built the railway\n" + drive));
  run_commands(examples("docs/tutorial.md", "sh").at(1));
  EXPECT_THAT(succeed("berm-tutorial"), testing::MatchesRegex(drive));
}

TEST_F(Manual, ItsCommandsOnWorldsRun) {
  folder.write("survey.csv", "x,y\n3,4\n");
  folder.write("trees.json", examples("docs/instances.md", "json").at(0));
  folder.write("road.json", examples("docs/corridors.md", "json").at(0));
  World server = flat_world(0);
  for (int level = 1; level <= 15; ++level) {
    must(server.apply(Sea{level}));
    if (server.snapshot().sequence() == 12) must(server.save_as(folder / "replica.berm"));
  }
  must(server.save_as(folder / "server.berm"));
  for (const std::string page : {"saving", "multiplayer", "pictures", "previews", "vehicles"})
    run_commands(examples("docs/" + page + ".md", "sh").at(0));
  EXPECT_EQ(must(World::open(folder / "replica.berm")).hash(), server.hash());
  succeed("rm w.berm");
  run_commands(examples("docs/instances.md", "sh").at(0));
}

TEST_F(Manual, ItsCommandsOnElevationFilesRun) {
  write_raster(folder / "slope.tif", {}, rough_height);
  write_raster(folder / "island.png",
               {.transform = std::nullopt, .crs = "", .type = GDT_UInt16, .driver = "PNG"},
               rough_height);
  const std::string level_degree(std::size_t{1201} * 1201 * 2, '\1');
  folder.write("N43E007.hgt", level_degree);
  VSILFILE* zipped =
      VSIFOpenL(("/vsizip/" + (folder / "N44E007.hgt.zip/N44E007.hgt").string()).c_str(), "wb");
  VSIFWriteL(level_degree.data(), 1, level_degree.size(), zipped);
  VSIFCloseL(zipped);
  folder.write("site.xml", R"(<LandXML><Surfaces><Surface name="existing ground"><Definition><Pnts>
      <P id="1">0 0 1</P><P id="2">0 9 1</P><P id="3">9 0 1</P></Pnts><Faces><F>1 2 3</F></Faces>
      </Definition></Surface></Surfaces></LandXML>)");
  for (const char* name : {"unity.raw", "isle_x0_y0.r16", "isle_x1_y0.r16"})
    folder.write(name, std::string(18, '\1'));
  std::istringstream imports(examples("docs/importing.md", "sh").at(0) +
                             examples("docs/importing.md", "sh").at(1));
  for (std::string command; std::getline(imports, command);) succeed("rm w.berm && " + command);
  run_commands(examples("docs/recipes.md", "sh").at(1));
}

TEST_F(Manual, ItsCommandsOnBlocksRun) {
  write_raster(folder / "valley.tif", {}, rough_height);
  fs::create_directory_symlink(in_repository("examples"), folder / "examples");
  run_commands(examples("docs/blocks.md", "sh").at(0));
}

TEST_F(Manual, ItsCommandsOnStreamingRun) {
  run_commands(examples("docs/streaming.md", "sh").at(0));
}

TEST_F(Manual, EachLineOfItsCppIsInAProgramThatIsRun) {
  const auto bare = [](std::string line) {
    line.resize(std::min(line.size(), line.find("//")));
    std::erase(line, ' ');
    return line;
  };
  std::string programs;
  for (const char* name :
       {"examples/quickstart.cpp", "examples/tutorial/main.cpp", "tests/world/snippets_test.cpp",
        "tests/world/game_snippets_test.cpp", "tests/adapters/bullet_test.cpp"}) {
    std::istringstream text(read_file(in_repository(name)));
    for (std::string line; std::getline(text, line);) programs += bare(line);
  }
  std::vector<fs::path> pages{fs::directory_iterator(in_repository("docs")), {}};
  pages.push_back(in_repository("README.md"));
  for (const fs::path& page : pages) {
    if (page.extension() != ".md" || read_file(page).find("```cpp") == std::string::npos) continue;
    for (const std::string& example : examples(page, "cpp")) {
      std::istringstream text(example);
      for (std::string line; std::getline(text, line);)
        EXPECT_NE(programs.find(bare(line)), std::string::npos) << page << ": " << line;
    }
  }
}

}  // namespace
}  // namespace berm::test
