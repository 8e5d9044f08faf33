#include <sqlite3.h>

#include "support/support.hpp"

namespace berm::test {
namespace {

constexpr Window all_posts{0, 0, 299, 199};

Corridor line_at(double y, int points = 2) {
  Corridor corridor{.name = "l'\xC3\xA9t\xC3\xA9\"; DROP TABLE blob"};
  for (int i = 0; i < points; ++i)
    corridor.points.push_back({i * 250.0 / (points - 1), y + i % 7 * 0.01, 95});
  return corridor;
}

World imported() {
  World world = sampled_world({.origin = {0.25, -0.5},
                               .columns = 150,
                               .rows = 100,
                               .sample_spacing = 2,
                               .spacing = 1,
                               .crs = "EPSG:3875"},
                              rough_height);
  must(world.apply(line_at(80)));
  return world;
}

void run_sql(const fs::path& file, const char* sql) {
  sqlite3* connection = nullptr;
  sqlite3_open(utf8_of(file).c_str(), &connection);
  EXPECT_EQ(sqlite3_exec(connection, sql, nullptr, nullptr, nullptr), SQLITE_OK);
  sqlite3_close(connection);
}

class WorldFile : public testing::Test {
 protected:
  Scratch folder;
  fs::path file = folder / "w.berm";
};

TEST_F(WorldFile, OpensAsItWasSaved) {
  World generated = preset_world("alpine", 5);
  must(generated.apply(line_at(10, 700)));
  World sampled = imported();
  for (World* world : {&generated, &sampled}) {
    const Snapshot before = world->snapshot();
    must(world->save_as(file, {.replace = true}));
    const Snapshot after = must(World::open(file)).snapshot();
    EXPECT_EQ(after.hash(), before.hash());
    EXPECT_EQ(after.grid(), before.grid());
    EXPECT_EQ(after.crs(), before.crs());
    EXPECT_EQ(after.sequence(), before.sequence());
    EXPECT_EQ(after.features().at(0).name, line_at(0).name);
    EXPECT_EQ(posts_of(after, all_posts), posts_of(before, all_posts));
    EXPECT_THAT(must(World::check(file)).damage, testing::IsEmpty());
    *world = flat_world(0);
  }
  EXPECT_THAT(folder.files(), testing::ElementsAre("w.berm"));
}

TEST_F(WorldFile, AProceduralWorldStoresNoHeights) {
  World world = preset_world("alpine");
  must(world.snapshot().load({{0, 0}, {500, 500}}));
  must(world.save_as(file));
  EXPECT_EQ(must(World::check(file)).blobs, 6)
      << "the root, the content, the recipe, the catalogue, the history and the journal";
  EXPECT_LT(fs::file_size(file), 8000);
}

TEST_F(WorldFile, WhatNoLongerCountsIsCollected) {
  must(imported().save_as(file));
  World world = must(World::open(file, {.history_bytes = 0, .journal_entries = 0}));
  must(world.apply(line_at(0, 2)));
  must(world.save());
  const std::int64_t blobs = must(World::check(file)).blobs;
  for (int round = 0; round <= 10; ++round) {
    must(world.apply(line_at(round, round < 10 ? 900 : 2)));
    must(world.save());
    must(world.save());
  }
  const CheckReport report = must(World::check(file));
  EXPECT_EQ(report.blobs, blobs);
  EXPECT_THAT(report.damage, testing::IsEmpty());
}

TEST_F(WorldFile, IsNotReplacedUnlessThatIsAllowedNorByASaveThatIsCancelled) {
  folder.write("w.berm", "precious");
  World world = imported();
  EXPECT_THAT(refusal(world.save()), HasSubstr("no file yet"));
  EXPECT_THAT(refusal(world.save_as(file)), HasSubstr("already exists"));
  EXPECT_THAT(refusal(world.save_as(
                  file, {.replace = true, .progress = [](double done) { return done < 0.3; }})),
              HasSubstr("cancelled"));
  EXPECT_THAT(refusal(world.save_as(folder / "none/w.berm")), HasSubstr("no such folder"));
  EXPECT_EQ(read_file(file), "precious");
  EXPECT_THAT(folder.files(), testing::ElementsAre("w.berm"));
}

TEST_F(WorldFile, ASecondWriterCannotOverwriteTheFirstsSave) {
  must(imported().save_as(file));
  World first = must(World::open(file));
  World second = must(World::open(file));
  must(first.apply(line_at(20)));
  must(second.apply(line_at(30)));
  must(first.save());
  EXPECT_THAT(refusal(second.save()), HasSubstr("another program"));
  EXPECT_EQ(must(World::open(file)).hash(), first.hash());
}

TEST_F(WorldFile, AFlippedByteIsHarmlessOrIsNamedAndNeverReadAsGround) {
  World world = imported();
  must(world.save_as(file));
  const std::string sound = read_file(file);
  const std::vector<std::int32_t> truth = posts_of(world.snapshot(), all_posts);
  int named = 0;
  for (std::size_t at = 0; at < sound.size(); at += 173) {
    std::string bytes = sound;
    bytes[at] = static_cast<char>(~bytes[at]);
    const fs::path copy = folder.write("flipped.berm", bytes);
    const Result<World> opened = World::open(copy);
    std::vector<std::int32_t> posts(all_posts.size());
    if (opened && opened->snapshot().read_heights(all_posts, posts)) {
      ASSERT_TRUE(posts == truth) << "byte " << at;
    } else {
      const Result<CheckReport> report = World::check(copy);
      ASSERT_TRUE(!report || !report->damage.empty()) << "byte " << at;
      ++named;
    }
  }
  EXPECT_GT(named, 100);
}

TEST_F(WorldFile, AQueryOfADamagedTileGivesNoGroundAndSaysWhy) {
  must(imported().save_as(file));
  run_sql(file,
          "UPDATE body SET data = (SELECT data FROM body WHERE links IS NULL ORDER BY "
          "length(data)) WHERE links IS NULL");
  std::vector<std::string> log;
  const Snapshot ground =
      must(World::open(file, {.log = [&](std::string_view line) { log.emplace_back(line); }}))
          .snapshot();
  EXPECT_TRUE(ground.status());
  EXPECT_FALSE(ground.height({10, 10}));
  EXPECT_FALSE(ground.raycast({{10, 10, 500}, {0.01, 0, -1}}));
  EXPECT_THAT(refusal(ground.status()),
              AllOf(HasSubstr("w.berm"), HasSubstr("fails its checksum")));
  EXPECT_EQ(log.size(), 1);
}

TEST_F(WorldFile, TheCheckFindsAMissingBlobAndAWrongCount) {
  for (const char* damage :
       {"DELETE FROM blob WHERE body = (SELECT min(id) FROM body WHERE links IS NULL)",
        "UPDATE blob SET refs = 7 WHERE body = 1"}) {
    must(imported().save_as(file, {.replace = true}));
    run_sql(file, damage);
    EXPECT_THAT(must(World::check(file)).damage,
                testing::ElementsAre(testing::StartsWith("blob ")));
  }
}

TEST_F(WorldFile, OtherFilesAreRefusedAndLeftUntouched) {
  EXPECT_THAT(refusal(World::open(file)), HasSubstr("no such file"));
  EXPECT_THAT(refusal(World::open(folder.write("empty.berm", ""))), HasSubstr("empty"));
  EXPECT_THAT(refusal(World::open(folder.write("text.berm", std::string(4000, 'x')))),
              HasSubstr("not a Berm world"));
  run_sql(folder / "other.db", "CREATE TABLE t (a)");
  EXPECT_THAT(refusal(World::open(folder / "other.db")), HasSubstr("not a Berm world"));

  must(imported().save_as(file));
  const std::string whole = read_file(file);
  for (const std::size_t size :
       {std::size_t{50}, whole.size() / 2, whole.size() - 1024, whole.size() - 10}) {
    EXPECT_THAT(refusal(World::open(folder.write("short.berm", whole.substr(0, size)))),
                HasSubstr("cut short"))
        << size;
  }
  run_sql(file, "PRAGMA user_version = 3");
  const std::string newer = read_file(file);
  EXPECT_THAT(refusal(World::open(file)), HasSubstr("format version 3"));
  EXPECT_EQ(World::open(file).error().code, ErrorCode::newer_version);
  EXPECT_EQ(read_file(file), newer);
}

}  // namespace
}  // namespace berm::test
