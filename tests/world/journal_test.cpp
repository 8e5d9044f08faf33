#include <algorithm>
#include <set>

#include "base/vectors.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

/// Cause, bits, and whether it is a far entry.
using Said = std::set<std::tuple<std::string_view, int, bool>>;
using Action = std::function<void(World&)>;

const Corridor cutting{.name = "line", .points = {{0, 0, 4}, {200, 0, 4}}};
const Brush away = hard({500, 500}, 10);
const Window two_posts{480, 480, 2, 1};

Action apply(const std::vector<Edit>& edits) {
  return [=](World& world) { must(world.apply(edits)); };
}

/// Applies a patch of what `edits` do to a world in the same state.
Action patch_of(const std::vector<Edit>& edits) {
  return [=](World& world) {
    World source = flat_world(10);
    must(source.apply(edits));
    must(world.apply_patch(must(source.patch_since(0))));
  };
}

void nothing(World& /*world*/) {}
void undo(World& world) { must(world.undo()); }
void redo(World& world) { must(world.redo()); }

Action then(const Action& first, const Action& second) {
  return [=](World& world) {
    first(world);
    second(world);
  };
}

Action stroke_of(const Edit& edit) {
  return then([](World& world) { must(world.begin_stroke("stroke")); }, apply({edit}));
}

Said sculpted(int bits) {
  Said said{{"sculpt", bits, false}};
  if ((bits & 1) != 0) said.emplace("sculpt", 1, true);
  return said;
}

Said of_features(std::string_view cause, int bits = 13) {
  return {{cause, bits, false}, {cause, 16, false}, {cause, 1, true}};
}

struct Case {
  const char* name;
  Action prepare;
  Action act;
  Said expected;
};

std::vector<Case> every_case() {
  const Said water{{"water", 64, false}};
  const Said extension{{"extension", 39, false}, {"extension", 1, true}};
  const Extension snow{"snow", {two_posts}, {5, 5}};
  const Lake lake{"tarn", {{0, 0}, {9, 0}, {0, 9}}, 3};
  const Corridor level{.name = "level", .points = {{0, 0, 10}, {200, 0, 10}}};
  return {
      {"commit", nothing, apply({cutting}), of_features("commit")},
      {"remove", apply({cutting}), apply({Remove{"line"}}), of_features("commit")},
      {"undo a commit", apply({cutting}), undo, of_features("undo")},
      {"redo a commit", then(apply({cutting}), undo), redo, of_features("commit")},
      {"the same feature again", apply({cutting}), apply({cutting}), {}},
      {"raise", nothing, apply({Raise{away, 1}}), sculpted(1)},
      {"raise by nothing", nothing, apply({Raise{away, 0}}), {}},
      {"flatten what is flat", nothing, apply({Flatten{away, 10}}), {}},
      {"raise under a formation", apply({cutting}), apply({Raise{hard({100, 0}, 2), 1}}),
       sculpted(1)},
      {"raise so that a batter grows", apply({cutting}), apply({Raise{hard({100, 16}, 4), 9}}),
       sculpted(5)},
      {"paint", nothing, apply({Paint{away, "rock"}}), sculpted(2)},
      {"paint what is there", nothing, apply({Paint{away, "grass"}}), {}},
      {"add a layer", nothing, apply({AddPaintLayer{"moss"}}), sculpted(2)},
      {"class", nothing, apply({Classify{away, GroundClass::ice}}), sculpted(4)},
      {"open a hole", nothing, apply({Hole{away}}), sculpted(12)},
      {"close a hole", apply({Hole{away}}), apply({Hole{away, false}}), sculpted(12)},
      {"class a hole", apply({Hole{away}}), apply({Classify{away, GroundClass::ice}}), sculpted(4)},
      {"raise and paint", nothing, apply({Raise{away, 1}, Paint{away, "rock"}}), sculpted(3)},
      {"raise, lower and paint", nothing,
       apply({Raise{away, 1}, Raise{away, -1}, Paint{away, "rock"}}), sculpted(2)},
      {"undo paint", apply({Paint{away, "rock"}}), undo, sculpted(2)},
      {"redo a hole", then(apply({Hole{away}}), undo), redo, sculpted(12)},
      {"a stroke's run", nothing, stroke_of(Raise{away, 1}), sculpted(1)},
      {"a stroke's end",
       stroke_of(Raise{away, 1}),
       [](World& world) { must(world.end_stroke()); },
       {}},
      {"cancel a stroke", stroke_of(Raise{away, 1}),
       [](World& world) { must(world.cancel_stroke()); }, sculpted(1)},
      {"host import",
       nothing,
       apply({HostImport{{two_posts, {1, 2}}}}),
       {{"host_import", 7, false}, {"host_import", 1, true}}},
      {"host import of what is there",
       nothing,
       apply({HostImport{{two_posts, {10'000, 10'000}}}}),
       {}},
      {"extension", nothing, apply({snow}), extension},
      {"extension without cover", nothing, apply({Extension{"ruts", {two_posts, {1, 2}}}}),
       extension},
      {"undo a cover", apply({snow}), undo, extension},
      {"sea", nothing, apply({Sea{1}}), water},
      {"undo a lake", apply({lake}), undo, water},
      {"patch a lake", nothing, patch_of({lake}), water},
      {"lake and paint",
       nothing,
       apply({lake, Paint{away, "sand"}}),
       {{"water", 64, false}, {"sculpt", 2, false}}},
      {"patch paint", nothing, patch_of({Paint{away, "rock"}}), sculpted(2)},
      {"patch a cutting", nothing,
       patch_of({Corridor{.name = "short", .points = {{20, 30, 8}, {40, 30, 8}}}}),
       of_features("sculpt", 5)},
      {"patch a line that moves no earth",
       nothing,
       patch_of({level}),
       {{"sculpt", 4, false}, {"sculpt", 16, false}}},
      {"repair", apply({Hole{away}}),
       [](World& world) { repair(world, flat_world(10).snapshot()); }, sculpted(12)},
      {"load",
       nothing,
       [](World& world) { must(world.snapshot().load({{0, 0}, {200, 200}})); },
       {{"stream", 128, false}}},
  };
}

TEST(Journal, EveryCauseSetsExactlyItsBits) {
  for (const Case& test : every_case()) {
    World world = flat_world(10);
    test.prepare(world);
    Cursor cursor{world.snapshot().sequence()};
    std::uint64_t sequence = cursor.sequence;
    test.act(world);
    Said said;
    for (const Change& change : world.changes_since(cursor)) {
      said.emplace(name_of(change.cause), change.bits, change.levels != 0);
      EXPECT_EQ(change.sequence, ++sequence) << test.name;
    }
    EXPECT_EQ(said, test.expected) << test.name;
  }
}

double total_area(const std::vector<Change>& changes) {
  double total = 0;
  for (const Change& change : changes) total += extent(change.area).x * extent(change.area).y;
  return total;
}

TEST(Journal, ADiagonalRailwayReportsTheTilesThatItCrossesAndAChangeToItOnlyThoseThatDiffer) {
  World world = flat_world(10);
  Corridor diagonal{.name = "line"};
  for (int i = 0; i <= 100; ++i) diagonal.points.push_back({i * 100.0, i * 100.0, 4});
  must(world.apply(diagonal));
  Cursor cursor{.bits = changed::heights, .entries = Cursor::Entries::full_detail};
  const std::vector<Change> changes = world.changes_since(cursor);
  EXPECT_LT(total_area(changes), 14'142 * 250);
  for (double along = 0; along <= 10'000; along += 37) {
    const auto covers = [&](const Change& change) {
      return holds(change.area, {along + 20, along - 20});
    };
    ASSERT_TRUE(std::ranges::any_of(changes, covers)) << along;
  }
  diagonal.points[50].z = 5;
  must(world.apply(diagonal));
  EXPECT_LT(total_area(world.changes_since(cursor)), 600 * 250);
}

TEST(Journal, ABrushReportsItsOwnCellsAndTheLevelsThatHaveAPostThere) {
  World world = flat_world(0);
  must(world.apply(Raise{hard({64, 192}, 3), 1}));
  Cursor far{.entries = Cursor::Entries::far_field};
  EXPECT_THAT(
      world.changes_since(far),
      testing::ElementsAre(Change{2, Cause::sculpt, 1, {{60, 188}, {68, 196}}, 0b111'1110}));
}

TEST(Journal, EachReaderHasItsOwnPlaceAndOneThatFallsBehindIsTold) {
  World world = must(World::create({}, {.journal_entries = 6}));
  Cursor keen;
  Cursor slow;
  Cursor painter{.bits = changed::paint};
  for (int i = 0; i < 4; ++i) {
    must(world.apply(Raise{away, 1}));
    EXPECT_EQ(world.changes_since(keen).size(), 2);
    EXPECT_TRUE(world.changes_since(painter).empty());
  }
  Cursor from_the_future{99};
  for (Cursor* lost : {&slow, &from_the_future}) {
    const std::vector<Change> changes = world.changes_since(*lost);
    ASSERT_EQ(changes.size(), 1);
    EXPECT_EQ(std::pair(changes[0].cause, changes[0].bits),
              std::pair(Cause::overrun, changed::anything));
    EXPECT_TRUE(holds(changes[0].area, {-4e7, 4e7}));
    EXPECT_TRUE(world.changes_since(*lost).empty());
  }
  Cursor just_in_time{2};
  EXPECT_EQ(world.changes_since(just_in_time).size(), 6);
}

}  // namespace
}  // namespace berm::test
