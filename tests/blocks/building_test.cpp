#include <cmath>
#include <map>

#include "base/vectors.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

std::string type_at(const Snapshot& world, BlockIndex at) {
  return world.block_set().types[must(world.block(at)).type].name;
}

/// Each pixel's red is its column, and its green its row.
Atlas numbered_sheet(int width, int height) {
  Atlas atlas{
      .name = "sheet", .width = width, .height = height, .tile_size = 64, .pitch = 65, .margin = 1};
  for (int pixel = 0; pixel < width * height; ++pixel) {
    atlas.rgba.insert(atlas.rgba.end(), {static_cast<std::uint8_t>(pixel % width),
                                         static_cast<std::uint8_t>(pixel / width), 0, 255});
  }
  return atlas;
}

TEST(Building, FillsAgreeWithAPlainMapThroughSavesPatchesRepairsAndUndo) {
  const Scratch folder;
  Random random(1);
  World world = flat_world(0);
  World replica = flat_world(0);
  must(world.save_as(folder / "w.berm"));
  std::map<BlockIndex, std::string> model;
  std::vector<Hash> hashes;
  for (int step = 0; step < 30; ++step) {
    const BlockIndex from{random.whole(-40, 5), random.whole(-5, 5), random.whole(20, 35)};
    const BlockIndex to{from.i + random.whole(0, 40), from.j + random.whole(0, 5),
                        from.k + random.whole(0, 5)};
    const std::string type =
        std::array{"air", "stone", "water", "#102030", "sand"}[random.whole(0, 4)];
    const Hash before = world.hash();
    if (must(world.apply(FillBlocks{to, from, type})).changed) hashes.push_back(before);
    for (BlockIndex at = from; at.i <= to.i; ++at.i) {
      for (at.j = from.j; at.j <= to.j; ++at.j) {
        for (at.k = from.k; at.k <= to.k; ++at.k) model[at] = type;
      }
    }
    if (step == 9) {
      hashes.push_back(world.hash());
      must(world.apply(numbered_sheet(200, 140)));
    }
    if (step % 7 != 1) continue;
    must(world.save());
    world = must(World::open(folder / "w.berm"));
    must(replica.apply_patch(must(world.patch_since(replica.source_sequence().value_or(0)))));
    EXPECT_EQ(replica.hash(), world.hash());
  }
  World repaired = flat_world(0);
  repair(repaired, world.snapshot());
  for (const World* each : {&world, &replica, &repaired}) {
    for (const auto& [at, type] : model) ASSERT_EQ(type_at(each->snapshot(), at), type);
    EXPECT_EQ(
        must(each->snapshot().block_summary()).count,
        std::ranges::count_if(model, [](const auto& entry) { return entry.second != "air"; }));
    EXPECT_EQ(must(each->snapshot().block_texture({1, 5})).rgba[0], 131);
  }
  EXPECT_TRUE(must(World::check(folder / "w.berm")).damage.empty());
  for (; !hashes.empty(); hashes.pop_back()) {
    must(world.undo());
    ASSERT_EQ(world.hash(), hashes.back());
  }
}

TEST(Building, ClearingEveryBlockGivesTheHashOfAWorldThatNeverHadAny) {
  World world = flat_world(0);
  Cursor cursor{.bits = changed::blocks};
  must(world.apply(FillBlocks{{100, 200, 0}, {109, 209, 9}, "stone", 3}));
  EXPECT_EQ(must(world.snapshot().block({100, 200, 9})).state, 3);
  const std::vector<Change> changes = world.changes_since(cursor);
  ASSERT_EQ(changes.size(), 1);
  EXPECT_EQ(changes[0].cause, Cause::blocks);
  EXPECT_TRUE(holds(changes[0].area, {100, 200}) && holds(changes[0].area, {110, 210}) &&
              !holds(changes[0].area, {0, 0}));
  must(world.apply(FillBlocks{{0, 0, -50}, {300, 300, 50}, "air"}));
  EXPECT_EQ(world.hash(), flat_world(0).hash());
  EXPECT_TRUE(world.snapshot().chunks().empty());
}

TEST(Building, OneChunkHoldsFiveThousandTypes) {
  PlaceBlocks place;
  for (std::uint16_t n = 0; n < 5000; ++n) {
    place.types.push_back("#" + std::to_string(100'000 + n));
    place.blocks.push_back({{n % 32, n / 32 % 32, n / 1024}, n});
  }
  World world = must(World::of_blocks());
  must(world.apply(place));
  for (const PlacedBlock& block : place.blocks)
    ASSERT_EQ(type_at(world.snapshot(), block.at), place.types[block.type]);
}

TEST(Building, TheCentroidIsTheMeanCentreOnTheBlocksOwnGrid) {
  World world = must(World::of_blocks());
  must(world.apply(std::vector<Edit>{BlockGrid{{1000, -20, 5}, 0.5},
                                     FillBlocks{{0, 0, 0}, {2, 0, 0}, "stone"},
                                     FillBlocks{{-41, 40, 4}, {-41, 40, 4}, "tuft"}}));
  const BlockSummary summary = must(world.snapshot().block_summary());
  EXPECT_EQ(summary.count, 4);
  EXPECT_EQ(summary.centroid, (Vec3{1000 - 9 * 0.5, -20 + 10.5 * 0.5, 5 + 1.5 * 0.5}));
  EXPECT_EQ(summary.min, (Vec3{979.5, -20, 5}));
  EXPECT_EQ(summary.max, (Vec3{1001.5, 0.5, 7.5}));
  EXPECT_FALSE(world.snapshot().height({1000, -20}));
}

TEST(Building, RaysHitTheBlockThatASlabTestFindsFirst) {
  Random random(2);
  PlaceBlocks place{{"stone"}};
  for (int n = 0; n < 600; ++n)
    place.blocks.push_back({{random.whole(-40, 40), random.whole(-10, 10), random.whole(-40, 40)}});
  World world = must(World::of_blocks());
  must(world.apply(place));
  int hits = 0;
  for (int n = 0; n < 1500; ++n) {
    const auto somewhere = [&](double far) {
      return Vec3{random.between(-far, far), random.between(-far, far), random.between(-far, far)};
    };
    const Vec3 from = somewhere(n % 2 == 0 ? 40 : 3000);
    const Vec3 way = n % 10 == 0 ? Vec3{0, 1, 0} : normalized(somewhere(20) - from);
    std::optional<BlockHit> first;
    for (const PlacedBlock& block : place.blocks) {
      const Vec3 low{1.0 * block.at.i, 1.0 * block.at.j, 1.0 * block.at.k};
      BlockHit hit{block.at};
      double leaves = HUGE_VAL;
      for (int face = 0; double Vec3::* const axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        const double a = (low.*axis - from.*axis) / way.*axis;
        const double b = (low.*axis + 1 - from.*axis) / way.*axis;
        if (std::min(a, b) > hit.distance) {
          hit = {.at = block.at,
                 .face = static_cast<Face>(face + (b < a ? 1 : 0)),
                 .distance = std::min(a, b)};
        }
        leaves = std::min(leaves, std::max(a, b));
        face += 2;
      }
      if (hit.distance < leaves && (!first || hit.distance < first->distance)) first = hit;
    }
    const std::optional<BlockHit> hit = world.snapshot().raycast_blocks({from, way});
    ASSERT_EQ(hit.has_value(), first.has_value());
    if (!hit || !first) continue;
    ++hits;
    EXPECT_EQ(hit->at, first->at);
    EXPECT_NEAR(hit->distance, first->distance, 1e-8);
    EXPECT_TRUE(first->distance == 0 || hit->face == first->face);
  }
  EXPECT_GT(hits, 100);
}

TEST(Building, GroundBecomesColumnsThatReachItsHeightAndItsWater) {
  World world = preset_world("hills");
  const double sea = must(world.snapshot().height({0, 0}));
  must(world.apply(
      std::vector<Edit>{Sea{sea}, BlocksToGround{.area = {{-50, -40}, {50, 40}}, .top = "snow"}}));
  const Snapshot blocks = must(World::of_blocks(world.snapshot())).snapshot();
  EXPECT_FALSE(blocks.has_ground());
  for (int n = 0; n < 100 * 80; n += 7) {
    const int i = n % 100 - 50;
    const int j = n / 100 - 40;
    const auto top =
        static_cast<int>(std::floor(must(world.snapshot().height({i + 0.5, j + 0.5})) - 0.5));
    ASSERT_EQ(type_at(blocks, {i, j, top}), "snow");
    ASSERT_EQ(type_at(blocks, {i, j, top + 1}), top + 1.5 <= sea ? "water" : "air");
    ASSERT_EQ(type_at(blocks, {i, j, top - 3}), "dirt");
    ASSERT_EQ(type_at(blocks, {i, j, top - 4}), "stone");
  }
  const BlockSummary summary = must(blocks.block_summary());
  EXPECT_EQ(plan(summary.min), (Vec2{-50, -40}));
  EXPECT_EQ(plan(summary.max), (Vec2{50, 40}));
}

TEST(Building, ATileIsCutFromItsSheetByThePitchAndTheMargin) {
  World world = must(World::of_blocks());
  must(world.apply(numbered_sheet(195, 130)));
  EXPECT_EQ(world.snapshot().block_set().atlases.at(1).tiles, 6);
  const TilePixels tile = must(world.snapshot().block_texture({1, 4}));
  ASSERT_EQ(tile.rgba.size(), 64 * 64 * 4);
  EXPECT_THAT(std::span(tile.rgba).first(2), testing::ElementsAre(66, 66));
  EXPECT_THAT(std::span(tile.rgba).last(4), testing::ElementsAre(129, 129, 0, 255));
}

TEST(Building, BadEditsNameTheirCauseAndChangeNothing) {
  World world = must(World::of_blocks());
  must(world.apply(std::vector<Edit>{numbered_sheet(195, 130),
                                     BlockType{.name = "fifth", .atlas = "sheet", .tiles = {5}}}));
  const Hash before = world.hash();
  const std::vector<std::pair<Edit, std::string>> cases{
      {BlockType{.name = "x", .atlas = "sheet", .tiles = {6}},
       "tile 6 is outside the atlas \"sheet\""},
      {numbered_sheet(70, 70), "tile 5 is outside"},
      {numbered_sheet(60, 70), "no tile of 64 pixels"},
      {BlockType{.name = "x", .animation = "lavva"}, "lava"},
      {BlockType{.name = "air"}, "cannot be changed"},
      {BlockAnimation{"x"}, "frames is empty"},
      {BlockAnimation{"x", {0}, 0}, "divisor"},
      {BlockAnimation{"water", {9000}}, "tile 9000 is outside"},
      {FillBlocks{{}, {100'000, 100'000, 100}, "stone"}, "the limit for one edit"},
      {FillBlocks{{INT32_MIN, 0, 0}, {}, "stone"}, "the limit"},
      {FillBlocks{{}, {}, "ston"}, "stone"},
      {PlaceBlocks{{"stone"}, {{{}, 1}}}, "lists 1 types"},
      {BlockGrid{.size = 0}, "size"},
      {BlocksToGround{{{0, 0}, {9, 9}}}, "no ground"}};
  for (const auto& [edit, cause] : cases) {
    EXPECT_THAT(refusal(world.apply(std::vector<Edit>{FillBlocks{{}, {}, "sand"}, edit})),
                HasSubstr(cause));
  }
  EXPECT_EQ(world.hash(), before);
  EXPECT_THAT(refusal(flat_world(0).apply(BlocksToGround{{{0, 0}, {1e6, 1e6}}})),
              HasSubstr("limit"));
}

}  // namespace
}  // namespace berm::test
