// The short cuts that keep large jobs cheap, each against the plain way.

#include "base/vectors.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

TEST(Transactions, OfManyPlacementsAndTypesGiveWhatTheirEditsGiveOneAtATime) {
  Random random(5);
  std::vector<Edit> edits{InstanceType{.name = "t0", .max_slope = 30}};
  int types = 1;
  for (int i = 0; i < 300; ++i) {
    const std::string type = "t" + std::to_string(random.whole(0, types - 1));
    // Few places, so that twins compete for their serials.
    const Vec2 at{random.whole(0, 8) * 9.0, random.whole(0, 2) * 9.0};
    if (i % 50 == 49) {
      edits.emplace_back(Raise{{{at}, 12}, 6});
      edits.emplace_back(Place{type, {{at}}});
    } else if (i % 70 == 69) {
      edits.emplace_back(Erase{hard(at, 5)});
    } else if (i % 20 == 0) {
      edits.emplace_back(InstanceType{"t" + std::to_string(types++)});
      edits.emplace_back(BlockType{.name = type, .glow = i / 300.0});
      edits.emplace_back(
          FillBlocks{{i, 0, 0}, {i, 0, 0}, i % 40 == 0 ? type : "#00AA0" + type.substr(1, 1)});
    } else {
      edits.emplace_back(Place{type, {{at}}});
    }
  }
  World plain = flat_world(0);
  std::vector<InstanceId> ids;
  for (const Edit& edit : edits)
    std::ranges::copy(must(plain.apply(edit)).placed, std::back_inserter(ids));
  World world = flat_world(0);
  EXPECT_EQ(must(world.apply(edits)).placed, ids);
  EXPECT_EQ(world.hash(), plain.hash());
}

TEST(Transactions, OfManyErasuresGiveWhatTheirEditsGiveOneAtATime) {
  const std::vector<Edit> wood{InstanceType{"t"},
                               Scatter{{.type = "t", .spacing = 9}, {{0, 0}, {99, 99}}}};
  World plain = flat_world(0);
  World world = flat_world(0);
  must(plain.apply(wood));
  must(world.apply(wood));
  std::vector<Edit> edits;
  const std::vector<Instance> trees = must(plain.snapshot().instances({{0, 0}, {99, 99}}));
  for (std::size_t i = 0; i < trees.size(); i += 2) {
    edits.emplace_back(EraseById{{trees[i].id, trees[i].id}});
    if (i % 20 == 0) edits.emplace_back(Place{"t", {{plan(trees[i].position)}}});
    if (i % 30 == 0) edits.emplace_back(Hole{hard(plan(trees[i].position), 12)});
  }
  for (const Edit& edit : edits) must(plain.apply(edit));
  const Edit again = EraseById{{trees[2].id}};
  EXPECT_THAT(refusal(world.apply(std::vector{again, again})), HasSubstr("edit 2"));
  must(world.apply(edits));
  EXPECT_EQ(world.hash(), plain.hash());
}

TEST(Transactions, ThatAreRefusedLeaveTheTypesAsTheyWere) {
  World world = flat_world(0);
  const Hash before = world.hash();
  const std::vector<Edit> edits{InstanceType{"pine"}, BlockType{"tile"}, Place{"pine", {{}}},
                                InstanceType{.name = "pine", .mode = InstanceType::Mode::fixed}};
  EXPECT_THAT(refusal(world.apply(edits)), AllOf(HasSubstr("edit 4"), HasSubstr("has instances")));
  EXPECT_THAT(world.snapshot().instance_types(), testing::IsEmpty());
  EXPECT_EQ(world.snapshot().block_set(), flat_world(0).snapshot().block_set());
  EXPECT_EQ(world.hash(), before);
}

TEST(SparseScatters, BuildNoTilesAndStandAsTheyWouldOnResidentOnes) {
  constexpr Area area{{-400, -400}, {400, 400}};
  const auto scatter_on = [&](bool is_resident) {
    World world = preset_world("alpine");
    must(world.apply(std::vector<Edit>{Paint{{{{0, 0}}, 200}, "grass"}, Hole{hard({200, 200}, 90)},
                                       InstanceType{.name = "t", .align = true}}));
    if (is_resident) must(world.snapshot().load(area));
    must(world.apply(Scatter{{.type = "t", .spacing = 50, .paint = "grass"}, area}));
    const std::vector<Instance> trees = must(world.snapshot().instances(area));
    EXPECT_GT(trees.size(), 10);
    std::vector<Vec3> poses;
    for (const Instance& tree : trees) {
      poses.insert(poses.end(), {tree.position, tree.up});
      EXPECT_EQ(world.snapshot().estimate(plan(tree.position)).level == 0, is_resident);
    }
    return std::pair(world.hash(), poses);
  };
  EXPECT_EQ(scatter_on(false), scatter_on(true));
}

TEST(CoarseGround, AFeatureReportsEveryInstanceThatItMovesOrHides) {
  constexpr Area area{{-600, -600}, {900, 900}};
  World world = flat_world(0, 100);
  must(world.apply(
      std::vector<Edit>{InstanceType{"t"}, Scatter{{.type = "t", .spacing = 15}, area}}));
  const Snapshot before = world.snapshot();
  must(world.apply(Corridor{.name = "a", .points = {{0, 0, 9}, {300, 310, 9}}}));
  const std::vector<Instance> was = must(before.instances(area));
  const std::vector<Instance> now = must(world.snapshot().instances(area));
  InstanceChanges plain;
  for (std::size_t i = 0; i < now.size(); ++i) {
    if (now[i].hidden || now[i].position != was[i].position)
      (now[i].hidden ? plain.hidden : plain.moved).push_back(now[i].id);
    // The formation is 4 m to each side.
    const Vec2 at = plan(now[i].position);
    if (length(nearest_on({0, 0}, {300, 310}, at) - at) < 4) {
      EXPECT_TRUE(now[i].hidden);
    }
  }
  const InstanceChanges changes = must(world.snapshot().instance_changes(before));
  EXPECT_GT(plain.hidden.size(), 100);
  EXPECT_EQ(changes.hidden, plain.hidden);
  EXPECT_EQ(changes.moved, plain.moved);
}

}  // namespace
}  // namespace berm::test
