#include "cli/cli.hpp"

namespace berm::test {
namespace {

using CliBlocks = Cli;

TEST_F(CliBlocks, AFillIsCountedHitAndUndone) {
  const Json before = json_lines("berm info w.berm")[0];
  EXPECT_EQ(before["blocks"]["count"], 0);
  succeed("berm apply w.berm -",
          R"({"op": "blocks", "from": [0, 0, 10], "to": [9, 9, 19], "type": "stone"})");
  const Json blocks = json_lines("berm info w.berm")[0]["blocks"];
  EXPECT_EQ(blocks["count"], 1000);
  EXPECT_EQ(blocks["centroid"], Json({5, 5, 15}));
  const std::vector<Json> hits =
      json_lines("berm raycast w.berm --blocks", "-5,2.5,12.5,1,0,0\n0,0,50,0,0,1\n");
  EXPECT_EQ(hits.at(0)["block"], Json({0, 2, 12}));
  EXPECT_EQ(hits.at(0)["face"], "west");
  EXPECT_EQ(hits.at(1)["hit"], false);
  succeed("berm undo w.berm");
  EXPECT_EQ(json_lines("berm info w.berm")[0]["hash"], before["hash"]);
}

TEST_F(CliBlocks, EachMesherExportsItsTrianglesWithATextureForEachTile) {
  succeed("berm apply w.berm -",
          R"([{"op": "blocks", "from": [0, 0, 10], "to": [2, 2, 12], "type": "grass"},
                                     {"op": "blocks", "from": [9, 9, 10], "to": [9, 9, 10], "type": "blink"}])");
  const auto triangles = [&](const std::string& flags) {
    return std::stoi(succeed("berm export w.berm b.obj --only blocks " + flags +
                             " >/dev/null && grep -c '^f ' b.obj"));
  };
  EXPECT_EQ(triangles("--mesher cubes"), 28 * 12);
  EXPECT_EQ(triangles("--mesher culled --phase 1"), 6 * 9 * 2);
  EXPECT_EQ(triangles("--phase 1"), 12);
  EXPECT_EQ(succeed("sed -n 's/^map_Kd //p' b.mtl | sort -u | xargs ls | wc -l"), "3\n");
}

TEST_F(CliBlocks, AWorldOfBlocksAloneIsFlownOverDrawnAndExported) {
  succeed("berm new b.berm --preset flat --height 3 --blocks --area 0,0,200,100");
  EXPECT_EQ(json_lines("berm info b.berm")[0]["blocks"]["count"], 200 * 100 * 9);
  EXPECT_EQ(json_lines("berm query b.berm", "5,5")[0]["z"], nullptr);
  const Json flight = json_lines("berm fly b.berm --to 150,50 --speed 50")[0];
  EXPECT_EQ(flight["chunks"], 7 * 4 * 2);
  EXPECT_EQ(flight["frames_with_gaps"], 0);
  succeed("berm render b.berm b.png --size 64x36 && berm export b.berm b.glb");

  succeed("berm new empty.berm --blocks && berm render empty.berm b.png --size 64x36");
  EXPECT_EQ(json_lines("berm info empty.berm")[0]["blocks"]["count"], 0);
}

TEST_F(CliBlocks, BadBlockEditsAreExplained) {
  folder.write("cut.vox", "VOX \x96");
  for (const auto& [edit, cause] :
       {std::pair(R"({"op": "vox", "file": "cut.vox"})", "cut short"),
        std::pair(R"({"op": "block_type", "name": "x", "top": 999})", "outside the built-in atlas"),
        std::pair(R"({"op": "block_animation", "name": "x", "frames": []})", "empty"),
        std::pair(R"({"op": "atlas", "name": "x", "file": "cut.vox", "tile_size": 8})", "cut.vox"),
        std::pair(R"({"op": "blocks", "from": [0, 0], "to": [1, 1, 1], "type": "stone"})",
                  "[i, j, k]"),
        std::pair(
            R"({"op": "blocks", "from": [0, 0, 0], "to": [99999, 99999, 999], "type": "stone"})",
            "limit")})
    EXPECT_THAT(failure(1, "berm apply w.berm -", edit), HasSubstr(cause));
}

}  // namespace
}  // namespace berm::test
