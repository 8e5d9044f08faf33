// Costs are counted in allocations and in bytes, which do not depend on the machine.

#include <map>

#include <fmt/core.h>
#include <sqlite3.h>

#include "support/support.hpp"

namespace berm::test {
namespace {

/// The one of that number in a row of roads that do not touch.
Corridor street(int number) {
  return {.name = fmt::format("street {}", number),
          .points = {{100.0 * number, 0, 2}, {100.0 * number + 30, 0, 2}},
          .reach = 5};
}

Lake pool(int number) {
  return {fmt::format("pool {}", number),
          {{100.0 * number, 40}, {100.0 * number + 9, 40}, {100.0 * number, 49}},
          1};
}

/// Each street has a pool beside it.
std::vector<Edit> city_edits(int streets) {
  std::vector<Edit> edits;
  for (int number = 0; number < streets; ++number)
    edits.insert(edits.end(), {street(number), pool(number)});
  return edits;
}

World city_of(int streets) {
  World world = flat_world(0);
  must(world.apply(city_edits(streets)));
  return world;
}

double allocations_of(const std::function<void()>& work) {
  const std::size_t before = allocations();
  work();
  return static_cast<double>(allocations() - before);
}

/// Of each thing that is done in a city, by name.
std::map<std::string, double> costs_among(int streets) {
  const Scratch folder;
  World world = flat_world(0);
  std::map<std::string, double> costs;
  const auto measure = [&](const std::string& name, const std::function<void()>& work) {
    costs[name] = allocations_of(work);
  };
  const std::vector<Edit> edits = city_edits(streets);
  measure("lay all, for each", [&] { must(world.apply(edits)); });
  costs["lay all, for each"] /= streets;
  must(world.save_as(folder / "w.berm"));
  World replica = must(World::open(folder / "w.berm"));
  const std::uint64_t start = world.snapshot().sequence();
  measure("open",
          [&] { EXPECT_EQ(must(World::open(folder / "w.berm")).snapshot().height({15, 0}), 2); });
  measure("lay", [&] { must(world.apply(street(-1))); });
  measure("undo", [&] { must(world.undo()); });
  measure("reorder", [&] { must(world.apply(Reorder{"street 0", streets - std::size_t{1}})); });
  measure("lake", [&] { must(world.apply(pool(-1))); });
  measure("save", [&] { must(world.save()); });
  measure("structures", [&] { must(world.snapshot().structures({{0, -9}, {50, 9}})); });
  measure("bounds", [&] { EXPECT_GT(world.snapshot().content_area().max.x, 99 * streets); });
  costs["bytes of a patch"] = static_cast<double>(must(world.patch_since(start)).size());
  costs["bytes of a repair"] = static_cast<double>(repair(replica, world.snapshot()));
  EXPECT_EQ(replica.hash(), world.hash());
  return costs;
}

TEST(City, ThirtyTimesTheFeaturesCostLittleMore) {
  const std::map<std::string, double> small = costs_among(100);
  for (const auto& [name, cost] : costs_among(3000)) EXPECT_LE(cost, 3 * small.at(name)) << name;
}

TEST(City, ItsHashDependsOnItsFeaturesAndTheirOrderAlone) {
  World world = city_of(150);
  World shuffled = flat_world(0);
  for (int number = 170; number-- > 0;) {
    must(shuffled.apply(std::vector<Edit>{street(number), pool(number)}));
    must(shuffled.apply(Reorder{street(number).name, 0}));
  }
  EXPECT_NE(shuffled.hash(), world.hash());
  for (int number = 169; number >= 0; --number) {
    if (number + 1 == 150 || number + 1 == 65 || number + 1 == 64 || number + 1 == 3) {
      EXPECT_EQ(shuffled.hash(), city_of(number + 1).hash()) << number;
    }
    must(shuffled.apply(
        std::vector<Edit>{Remove{street(number).name}, RemoveLake{pool(number).name}}));
  }
  EXPECT_EQ(shuffled.hash(), flat_world(0).hash());
  must(world.apply(Reorder{"street 70", 71}));
  EXPECT_NE(world.hash(), city_of(150).hash());
}

TEST(City, ARepairMendsAnyMixOfMovesLossesAndStrays) {
  Random random(4);
  const auto stir = [&](World& world, int first_stray) {
    for (int turn = random.whole(0, 25); turn > 0; --turn) {
      const std::vector<FeatureInfo> all = world.snapshot().features();
      const std::string& name = all[random.bits() % all.size()].name;
      const std::array<Edit, 3> edits{Remove{name}, Reorder{name, random.bits() % all.size()},
                                      street(first_stray + random.whole(0, 40))};
      must(world.apply(edits[random.whole(0, 2)]));
    }
  };
  for (const int streets : {30, 64, 70, 400}) {
    World source = city_of(streets);
    for (const int own : {0, 30, streets}) {
      World replica = city_of(own);
      if (own > 0) stir(replica, -100);
      stir(source, 1000);
      repair(replica, source.snapshot());
      EXPECT_EQ(replica.hash(), source.hash()) << streets << ' ' << own;
    }
  }
}

TEST(City, ListsTheFeaturesOfAnAreaAndGivesEachBackAsAnEdit) {
  World world = city_of(100);
  must(world.apply(Reorder{"street 2", 99}));
  const Snapshot ground = world.snapshot();
  EXPECT_EQ(ground.feature_count(), 100);
  EXPECT_THAT(must(ground.features({{190, 0}, {310, 1}})),
              testing::ElementsAre(testing::Field(&FeatureInfo::name, "street 3"),
                                   testing::Field(&FeatureInfo::name, "street 2")));
  EXPECT_EQ(must(ground.features({{710, 0}, {710, 0}})).at(0).name, "street 7");
  EXPECT_FALSE(must(world.apply(must(ground.feature("street 7")))).changed);
  EXPECT_THAT(refusal(ground.feature("stret 7")), HasSubstr("did you mean \"street 7\""));
}

TEST(City, ALongHistoryIsReadBackAsItIsNeeded) {
  const Scratch folder;
  World world = flat_world(0);
  must(world.save_as(folder / "w.berm"));
  std::vector<Hash> states{world.hash()};
  for (int number = 0; number < 500; ++number) {
    must(world.apply(street(number)));
    states.push_back(world.hash());
    if (number % 70 > 0) continue;
    must(world.save());
    world = must(World::open(folder / "w.berm"));
  }
  for (int undone = 0; undone < 200; ++undone) must(world.undo());
  must(world.save());
  Cursor cursor;
  const std::vector<Change> journal = world.changes_since(cursor);
  ASSERT_EQ(journal.size(), world.snapshot().sequence());

  World again = must(World::open(folder / "w.berm"));
  must(again.save_as(folder / "copy.berm"));
  world = flat_world(0);
  fs::remove(folder / "w.berm");
  Cursor other;
  EXPECT_TRUE(
      std::ranges::equal(again.changes_since(other), journal, {}, &Change::area, &Change::area));
  EXPECT_EQ(again.history().redo.front(), "corridor \"street 300\"");
  EXPECT_EQ(again.history().undo.size(), 300);
  World replica = flat_world(0);
  must(replica.apply_patch(must(again.patch_since(0))));
  EXPECT_EQ(replica.hash(), states[300]);
  must(again.apply(Sea{1}));
  for (int left = 300; left >= 0; --left) {
    must(again.undo());
    ASSERT_EQ(again.hash(), states[left]);
  }
  EXPECT_FALSE(again.undo());
  must(again.save());
  EXPECT_THAT(must(World::check(folder / "copy.berm")).damage, testing::IsEmpty());

  World cramped = must(World::open(folder / "copy.berm", {.journal_entries = 700}));
  must(cramped.redo());
  Cursor recent{cramped.snapshot().sequence() - 700};
  EXPECT_EQ(cramped.changes_since(recent).size(), 700);
  // Entries that were never read go a chunk of 512 at a time.
  Cursor stale{cramped.snapshot().sequence() - 700 - 512};
  EXPECT_EQ(cramped.changes_since(stale).at(0).cause, Cause::overrun);
}

/// Spoils the record of that number, and says whether there is one.
bool spoil_record(const fs::path& file, int number) {
  sqlite3* connection = nullptr;
  sqlite3_open(utf8_of(file).c_str(), &connection);
  const std::string sql = fmt::format(
      "PRAGMA synchronous = OFF; UPDATE body SET data = x'00' WHERE id = "
      "(SELECT id FROM body WHERE links IS NOT NULL ORDER BY id LIMIT 1 OFFSET {})",
      number);
  EXPECT_EQ(sqlite3_exec(connection, sql.c_str(), nullptr, nullptr, nullptr), SQLITE_OK);
  const bool is_spoilt = sqlite3_changes(connection) > 0;
  sqlite3_close(connection);
  return is_spoilt;
}

/// Each answer about a city, as text, or the error that names why there is none.
std::vector<std::function<Result<std::string>(const Snapshot&)>> questions_about_a_city() {
  const auto or_status = [](auto ask) {
    return [ask](const Snapshot& ground) -> Result<std::string> {
      std::string answer = testing::PrintToString(ask(ground));
      if (!ground.status()) return ground.status().error();
      return answer;
    };
  };
  const auto along_streets = [](Surface surface, double y) {
    return [=](const Snapshot& ground) {
      const Snapshot asked = ground.surface(surface);
      std::vector<double> distances(70);
      for (int number = 0; number < 70; ++number) {
        const Ray down{{100.0 * number + 2, y, 99}, {0, 0, -1}};
        distances[number] = asked.raycast(down).value_or(Hit{}).distance;
      }
      return distances;
    };
  };
  return {or_status(along_streets(Surface::modified, 0)),
          or_status(along_streets(Surface::water, 42)),
          or_status([](const Snapshot& ground) {
            return std::tuple(ground.features().size(), ground.lakes().size(), ground.sea_level());
          }),
          or_status([](const Snapshot& ground) {
            return std::tuple(ground.chunks().size(), ground.instance_count(),
                              ground.content_area().min.y, ground.content_area().max.y);
          }),
          or_status([](const Snapshot& ground) {
            return std::tuple(ground.height({0, -500}),
                              ground.raycast_blocks({{0.5, 900.5, 99}, {0, 0, -1}}).has_value());
          }),
          [](const Snapshot& ground) -> Result<std::string> {
            const auto pines = ground.instances({{-9, -9}, {7000, 99}});
            if (!pines) return pines.error();
            return fmt::format("{} {}", pines->size(),
                               std::ranges::count(*pines, Unfit::water, &Instance::hidden));
          }};
}

TEST(City, DamageThatIsReadLateIsNamedAndSalvaged) {
  const Scratch folder;
  World world = must(World::create({}, {.history_bytes = 0}));
  must(world.apply(InstanceType{.name = "pine"}));
  place(world, "pine", {.at = {102, 42}});
  must(world.apply(city_edits(70)));
  must(world.apply(std::vector<Edit>{Sea{-3}, Raise{hard({0, -500}, 4), 5},
                                     FillBlocks{{0, 900, 0}, {0, 900, 0}, "stone"}}));
  must(world.save_as(folder / "sound.berm"));
  const auto questions = questions_about_a_city();
  std::vector<std::string> truth;
  truth.reserve(questions.size());
  for (const auto& ask : questions) truth.push_back(must(ask(world.snapshot())));

  std::vector<int> named_late(questions.size());
  const fs::path file = folder / "w.berm";
  for (int number = 0;; number += 3) {
    fs::remove(file);
    fs::copy(folder / "sound.berm", file);
    if (!spoil_record(file, number)) break;
    for (std::size_t index = 0; index < questions.size(); ++index) {
      const Result<World> opened = World::open(file);
      const Result<std::string> answer =
          opened ? questions[index](opened->snapshot()) : opened.error();
      ASSERT_TRUE(answer ? *answer == truth[index] : answer.error().code == ErrorCode::damaged)
          << "record " << number << ", question " << index << ": " << refusal(answer);
      named_late[index] += opened && !answer ? 1 : 0;
    }
    if (number % 15 > 0) continue;
    const auto salvaged = World::salvage(file, folder / "copy.berm", {.replace = true});
    if (!salvaged) continue;
    const Snapshot copy = must(World::open(folder / "copy.berm")).snapshot();
    const bool names_one =
        testing::Value(salvaged->lost, testing::Contains(HasSubstr("\"street ")));
    EXPECT_EQ(copy.features().size(), names_one ? 69 : 70) << number;
  }
  EXPECT_THAT(named_late, testing::Each(testing::Gt(0)));
}

}  // namespace
}  // namespace berm::test
