#include <algorithm>
#include <cmath>

#include "support/support.hpp"

namespace berm::test {
namespace {

constexpr Area shore{{0, 0}, {200, 200}};

std::size_t drawn_in(const Snapshot& ground, TileKey tile) {
  std::size_t count = 0;
  for (const InstanceBatch& batch : must(ground.instance_batches(tile))) count += batch.ids.size();
  return count;
}

TEST(Flooding, ARecipesInstancesUnderALakeOrTheSeaAreHiddenAndReturnWhenItGoes) {
  World world = must(World::create({with_foliage(must(preset("hills")))}));
  const Snapshot dry = world.snapshot();
  const std::vector<Instance> before = must(dry.instances(shore));
  std::vector<double> heights;
  heights.reserve(before.size());
  for (const Instance& instance : before)
    heights.push_back(must(dry.height({instance.position.x, instance.position.y})));
  std::vector<double> sorted = heights;
  std::ranges::sort(sorted);
  const double level = std::round(sorted.at(sorted.size() / 2));

  const Lake lake{"lake", {{-50, -50}, {250, -50}, {250, 250}, {-50, 250}}, level};
  for (const Edit& water : {Edit(lake), Edit(Sea{level})}) {
    Cursor cursor{world.snapshot().sequence()};
    must(world.apply(water));
    const std::vector<Instance> flooded = must(world.snapshot().instances(shore));
    ASSERT_EQ(flooded.size(), before.size());
    for (std::size_t i = 0; i < flooded.size(); ++i) {
      if (std::abs(heights[i] - level) < 0.002) continue;
      ASSERT_EQ(flooded[i].hidden, heights[i] < level ? std::optional(Unfit::water) : std::nullopt);
    }
    EXPECT_TRUE(std::ranges::any_of(world.changes_since(cursor), [](const Change& change) {
      return (change.bits & changed::instances) != 0;
    }));
    must(world.apply(std::holds_alternative<Lake>(water) ? Edit(RemoveLake{"lake"}) : Edit(Sea{})));
    EXPECT_EQ(must(world.snapshot().instances(shore)), before);
  }
  EXPECT_GT(drawn_in(dry, {1, 1, 0}), 0);
  must(world.apply(Sea{900}));
  EXPECT_EQ(drawn_in(world.snapshot(), {1, 1, 0}), 0);
}

TEST(Flooding, APlacedInstanceFollowsTheWaterAndTheGroundUnlessItWasPutThere) {
  World world = flat_world(10);
  must(world.apply(InstanceType{"post"}));
  const InstanceId post = place(world, "post", {{5, 5}});
  const InstanceId boat = place(world, "post", {.at = {9, 9}, .offset = 2});
  const auto hidden = [&](InstanceId id) { return must(world.snapshot().instance(id)).hidden; };
  must(world.apply(Sea{12}));
  EXPECT_EQ(hidden(post), Unfit::water);
  EXPECT_EQ(hidden(boat), std::nullopt);
  EXPECT_EQ(hidden(place(world, "post", {{50, 50}})), std::nullopt)
      << "a wreck is placed on purpose";

  const Scratch folder;
  must(world.save_as(folder / "w.berm"));
  EXPECT_EQ(must(must(World::open(folder / "w.berm")).snapshot().instance(post)).hidden,
            Unfit::water);
  must(world.apply(Raise{hard({0, 0}, 30), 3}));
  EXPECT_EQ(hidden(post), std::nullopt);
  must(world.undo());
  EXPECT_EQ(hidden(post), Unfit::water);
  must(world.apply(Sea{}));
  EXPECT_EQ(hidden(post), std::nullopt);
}

}  // namespace
}  // namespace berm::test
