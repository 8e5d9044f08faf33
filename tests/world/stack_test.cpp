#include "support/support.hpp"

namespace berm::test {
namespace {

const Corridor through{.name = "line", .points = {{-50, 0, 4}, {50, 0, 4}}};
const Plate yard{"yard", {{-9, -9}, {9, -9}, {9, 9}, {-9, 9}}, 12.5, {0.01, 0}};

World with(const std::vector<Edit>& edits) {
  World world = flat_world(10);
  must(world.apply(edits));
  return world;
}

TEST(Stack, ReorderingGivesTheWorldThatWasLaidInThatOrder) {
  World world = with({through, yard});
  Cursor cursor{world.snapshot().sequence(), changed::heights};
  must(world.apply(Reorder{"line", 1}));
  EXPECT_EQ(world.hash(), with({yard, through}).hash());
  EXPECT_EQ(world.snapshot().height({0, 0}), 4);
  EXPECT_FALSE(world.changes_since(cursor).empty());
  must(world.apply(Reorder{"line", 0}));
  EXPECT_EQ(world.hash(), with({through, yard}).hash());
  EXPECT_THAT(refusal(world.apply(Reorder{"line", 2})), HasSubstr("from 0 to 1"));
}

TEST(Stack, RenamingGivesTheWorldThatWasLaidWithThatNameAndMovesNoGround) {
  World world = with({through, yard});
  Corridor branch = through;
  Plate depot = must(world.snapshot().plate("yard"));
  branch.name = "branch";
  depot.name = "depot";
  for (const Rename& rename : {Rename{"line", "branch"}, Rename{"yard", "depot"}}) {
    Cursor cursor{world.snapshot().sequence()};
    must(world.apply(rename));
    const std::vector<Change> changes = world.changes_since(cursor);
    EXPECT_THAT(changes, AllOf(Not(testing::IsEmpty()),
                               testing::Each(testing::Field(&Change::bits, changed::features))));
  }
  EXPECT_EQ(world.hash(), with({branch, depot}).hash());
  EXPECT_THAT(refusal(world.apply(Rename{"depot", "branch"})), HasSubstr("another feature"));
  EXPECT_THAT(refusal(world.apply(Rename{"depot", ""})), HasSubstr("to"));
}

}  // namespace
}  // namespace berm::test
