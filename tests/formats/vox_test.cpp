#include <set>

#include <berm/import.hpp>

#include "support/support.hpp"

namespace berm::test {
namespace {

std::string words(std::initializer_list<std::int32_t> numbers) {
  return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * 4};
}

std::string sized(const std::string& text) { return words({static_cast<int>(text.size())}) + text; }

std::string vox_chunk(const std::string& name, const std::string& content) {
  return name + words({static_cast<int>(content.size()), 0}) + content;
}

std::string vox_file(const std::string& chunks) {
  return "VOX " + words({150}) + "MAIN" + words({0}) + sized(chunks);
}

/// 4 x 2 x 2, with colour 1 at 0,0,0 and colour 2 at 3,0,1.
std::string bar() {
  return vox_chunk("SIZE", words({4, 2, 2})) +
         vox_chunk("XYZI", words({2, 0x01000000, 0x02010003}));
}

std::string transform(int number, int child, const std::string& shift, const std::string& turn) {
  return vox_chunk("nTRN", words({number, 0, child, -1, 0, 1, 2}) + sized("_t") + sized(shift) +
                               sized("_r") + sized(turn));
}

std::string two_bars() {
  std::string palette(1024, '\0');
  palette.replace(0, 8, "\x10\x20\x30\xff\x40\x50\x60\xff");
  // Rotation 17 is a quarter turn to the left: x becomes y.
  return bar() + transform(0, 1, "0 0 0", "4") + vox_chunk("nGRP", words({1, 0, 2, 2, 3})) +
         transform(2, 4, "0 0 0", "4") + transform(3, 4, "10 0 5", "17") +
         vox_chunk("nSHP", words({4, 0, 1, 0, 0})) + vox_chunk("RGBA", palette);
}

TEST(Vox, ModelsAreTurnedAndMovedByTheSceneAndColouredByThePalette) {
  const Scratch folder;
  const PlaceBlocks place =
      must(read_vox(folder.write("a.vox", vox_file(two_bars())), {100, 0, 0}));
  std::set<std::pair<BlockIndex, std::string>> blocks;
  for (const PlacedBlock& block : place.blocks) blocks.emplace(block.at, place.types[block.type]);
  // About its middle, the first has -2,-1,-1 and 1,-1,0; so the second has 10,-2,4 and 10,1,5.
  const decltype(blocks) expected{{{100, 1, 0}, "#102030"},
                                  {{103, 1, 1}, "#405060"},
                                  {{112, 0, 5}, "#102030"},
                                  {{112, 3, 6}, "#405060"}};
  EXPECT_EQ(blocks, expected);
}

TEST(Vox, HiddenNodesAndLayersAreLeftOutAndAnAnimationGivesItsFirstFrame) {
  const Scratch folder;
  const std::string hidden = words({1}) + sized("_hidden") + sized("1");
  const std::string far = words({1, 1}) + sized("_t") + sized("-20 0 -20");
  const std::string scene =
      bar() + transform(0, 1, "0 0 0", "4") + vox_chunk("nGRP", words({1, 0, 2, 2, 3})) +
      transform(2, 4, "0 0 0", "4") + vox_chunk("nSHP", words({4, 0, 1, 0, 0}));
  const std::string dot =
      vox_chunk("SIZE", words({1, 1, 1})) + vox_chunk("XYZI", words({1, 0x01000000}));
  const std::array files{scene + vox_chunk("nTRN", words({3}) + hidden + words({4, -1, 0}) + far),
                         scene + vox_chunk("nTRN", words({3, 0, 4, -1, 5}) + far) +
                             vox_chunk("LAYR", words({5}) + hidden + words({-1})),
                         vox_chunk("PACK", words({2})) + bar() + dot};
  for (const std::string& chunks : files) {
    std::set<BlockIndex> blocks;
    for (const PlacedBlock& block : must(read_vox(folder.write("a.vox", vox_file(chunks)))).blocks)
      blocks.insert(block.at);
    EXPECT_EQ(blocks, (std::set<BlockIndex>{{0, 0, 0}, {3, 0, 1}}));
  }
}

TEST(Vox, AFileThatIsCutShortAnywhereIsRefused) {
  const Scratch folder;
  const std::string whole = vox_file(two_bars());
  for (std::size_t size = 4; size < whole.size(); size += 3) {
    ASSERT_THAT(refusal(read_vox(folder.write("a.vox", whole.substr(0, size)))),
                HasSubstr("a.vox: is cut short"));
  }
}

TEST(Vox, AFileThatLiesIsRefused) {
  const Scratch folder;
  const std::string size = vox_chunk("SIZE", words({2, 2, 2}));
  const std::vector<std::pair<std::string, std::string>> cases{
      {size + vox_chunk("XYZI", words({INT32_MAX, 0})), "holds less than it says"},
      {size + "XYZI" + words({400, 0, 1}), "runs past the end"},
      {size + vox_chunk("XYZI", words({1, 0x01000002})), "has a voxel at 2,0,0"},
      {vox_chunk("XYZI", words({0})), "no size"},
      {size, "no voxels"},
      {bar() + transform(0, 0, "0 0 0", "4"), "holds itself"},
      {bar() + transform(0, 7, "0 0 0", "4"), "node 7"},
      {bar() + transform(0, 1, "0 0", "4"), "translation"},
      {bar() + transform(0, 1, "0 0 0", "5"), "rotation"},
      {bar() + vox_chunk("nSHP", words({0, 0, 1, 1, 0})), "model 2"}};
  for (const auto& [chunks, cause] : cases)
    EXPECT_THAT(refusal(read_vox(folder.write("a.vox", vox_file(chunks)))), HasSubstr(cause));
}

TEST(Vox, RealFilesHaveAllOfTheirVoxels) {
  if (!fs::exists(shared_file("data/vox"))) GTEST_SKIP() << "there are no real files";
  EXPECT_EQ(must(read_vox(shared_file("data/vox/chr_knight.vox"))).blocks.size(), 398);
  EXPECT_GE(must(read_vox(shared_file("data/vox/test_groups.vox"))).blocks.size(), 1682);
}

}  // namespace
}  // namespace berm::test
