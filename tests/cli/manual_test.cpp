// Runs the manual's examples.

#include "cli/cli.hpp"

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
  for (const std::string page : {"alignments", "corridors", "instances", "lines", "sculpting"}) {
    for (const std::string& edit : examples("docs/" + page + ".md", "json"))
      succeed("berm apply w.berm -", edit);
  }
  succeed("berm apply w.berm -",
          R"({"op": "corridor", "name": "a", "points": [[0, 0, 0], [300, 0, 0]], )" +
              examples("docs/spans.md", "json").at(0) + "}");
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

}  // namespace
}  // namespace berm::test
