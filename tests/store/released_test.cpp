#include <set>

#include "base/bytes.hpp"
#include "released/valley.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

TEST(Released, TheScenarioHasEveryKindOfEditThatWasReleased) {
  std::set<std::size_t> kinds;
  for (const Edit& edit : released::every_edit()) kinds.insert(edit.index());
  EXPECT_EQ(kinds.size(), 32);
}

TEST(Released, WorldsOfFormat1OpenWholeWithTheirHistory) {
  for (const auto& [name, make, hash, digest, made_hash, made_digest, drowned] :
       released::scenarios()) {
    const Scratch folder;
    fs::copy(in_repository("tests/released/format-1/" + name + ".berm"), folder / "w.berm");
    EXPECT_THAT(must(World::check(folder / "w.berm")).damage, testing::IsEmpty());
    World world = must(World::open(folder / "w.berm"));
    EXPECT_EQ(world.hash().hex(), hash);
    EXPECT_EQ(released::digest_of(world.snapshot()), digest) << name;

    EXPECT_THAT(world.history().redo, testing::ElementsAre("raise"));
    while (!world.history().undo.empty()) must(world.undo());
    EXPECT_THAT(world.snapshot().features(), testing::IsEmpty());
    const std::string stored =
        read_file(in_repository("tests/released/format-1/" + name + ".patch"));
    must(world.apply_patch(std::as_bytes(std::span(stored))));
    EXPECT_EQ(world.hash().hex(), hash);
    must(world.save());
  }
}

Bytes of_format_2(const std::string& name) {
  const std::string stored = read_file(in_repository("tests/released/format-2/" + name));
  const auto bytes = std::as_bytes(std::span(stored));
  return {bytes.begin(), bytes.end()};
}

TEST(Released, AValleyOfFormat2OpensWholeWithItsHistory) {
  World world = must(World::from_bytes(of_format_2("valley.berm")));
  EXPECT_EQ(world.hash().hex(), released::valley_hash);
  EXPECT_EQ(released::digest_of(world.snapshot()), released::valley_digest);
  const std::vector<StepInfo> steps = must(world.steps());
  ASSERT_EQ(steps.size(), 9);
  EXPECT_EQ(steps.front().author, "Ben");
  EXPECT_THAT(world.history().redo, testing::ElementsAre("sea"));
  while (!world.history().undo.empty()) must(world.undo());
  EXPECT_EQ(world.hash(), released::bare_valley().hash());
  must(world.apply_patch(of_format_2("valley.patch")));
  EXPECT_EQ(world.hash().hex(), released::valley_hash);
}

TEST(Released, ASaveGameAndEditsOfFormat2AreRead) {
  const Snapshot shipped = released::bare_valley().snapshot();
  const World game = must(World::load_game(shipped, of_format_2("valley.save")));
  EXPECT_EQ(game.hash().hex(), released::valley_hash);
  EXPECT_EQ(game.history().undo.size(), 9);
  EXPECT_EQ(must(shipped.with(must(decode_edits(of_format_2("valley.edits"))))).hash(),
            must(shipped.with(released::valley_edits())).hash());
}

TEST(Released, WorldsOfFormat2WithEveryOlderKindOfEditOpenWhole) {
  for (const released::Scenario& scenario : released::scenarios()) {
    World world = must(World::from_bytes(of_format_2(scenario.name + ".berm")));
    EXPECT_EQ(world.hash().hex(), scenario.made_hash);
    EXPECT_EQ(released::digest_of(world.snapshot()), scenario.made_digest) << scenario.name;
    while (!world.history().undo.empty()) must(world.undo());
    EXPECT_THAT(world.snapshot().features(), testing::IsEmpty());
  }
}

TEST(Released, ArtOfFormat2OpensWholeWithItsHistory) {
  const std::string stored = read_file(in_repository("tests/released/format-2/art.berm"));
  World world = must(World::from_bytes(std::as_bytes(std::span(stored))));
  const std::size_t steps = world.history().undo.size();
  for (std::size_t step = 0; step < steps; ++step) must(world.undo());
  EXPECT_EQ(world.hash(), flat_world(10).hash());
  for (std::size_t step = 0; step < steps; ++step) must(world.redo());
  EXPECT_EQ(world.hash().hex(), "7ed652ae426a11915cf41acd8b1c9512");
  EXPECT_EQ(must(world.snapshot().textures("asphalt")).albedo, RgbaImage::plain(0, 220, 0));
  const TexturedModel awning = must(must(world.snapshot().model(0)));
  EXPECT_THAT(awning.details[0].at(0).positions,
              testing::Contains(std::array<float, 3>{-10, 10, 2}));
  EXPECT_EQ(awning.images.at(0).rgba.at(0), 230);
}

/// Berm 0.1.0 made this world of 90 features and 71 waters, and gave these after each of its steps.
/// The last step was undone. The digest is of the one before, with the ground that it has now that
/// its features' batters keep off each other's formations.
constexpr std::array city_hashes{
    "2989402140e3c118141987699efdd2ea", "056a8e915341f6a6c098feb944120aaf",
    "b13ca506339619571addeb5d389fb896", "1d863ea117655bba77ad1e8650c24585",
    "f39ac8e629d5abd9c9dba00fb949e800", "e17e15f9f8e23f8937fa1120dafa1870",
    "0f5da9bd85c2aac13a6ecaa0ed2c34d0", "a2543dd483ce62f9d118db439e95b07f",
    "3af6fca0fab50e848398fea56d6b48d4"};
constexpr std::uint64_t city_digest = 0xa3655b0413effb1f;

TEST(Released, ACityOfFormat1KeepsEveryHashOfItsHistoryOnceItIsIndexed) {
  const Scratch folder;
  const fs::path file = folder / "w.berm";
  fs::copy(in_repository("tests/released/format-1/city.berm"), file);
  World world = must(World::open(file));
  const auto save_and_reopen = [&] {
    must(world.save());
    EXPECT_THAT(must(World::check(file)).damage, testing::IsEmpty());
    world = must(World::open(file));
  };
  for (int opening = 0; opening < 2; ++opening) {
    EXPECT_EQ(world.hash().hex(), city_hashes[7]);
    EXPECT_EQ(released::digest_of(world.snapshot()), city_digest);
    save_and_reopen();
  }
  must(world.redo());
  EXPECT_EQ(world.hash().hex(), city_hashes[8]);
  must(world.apply(std::vector<Edit>{Reorder{"f0", 50}, RemoveLake{"l9"}}));
  World replica = must(World::create({preset("hills"), 3}));
  must(replica.apply_patch(must(world.patch_since(0))));
  EXPECT_EQ(replica.hash(), world.hash());
  for (std::size_t step = city_hashes.size(); step-- > 0;) {
    save_and_reopen();
    must(world.undo());
    EXPECT_EQ(world.hash().hex(), city_hashes[step]) << step;
  }
  const std::string patch = read_file(in_repository("tests/released/format-1/city.patch"));
  must(world.apply_patch(std::as_bytes(std::span(patch))));
  EXPECT_EQ(world.hash().hex(), city_hashes[7]);
  repair(replica, world.snapshot());
  EXPECT_EQ(replica.hash(), world.hash());
}

TEST(Released, ACityOfFormat2KeepsItsIndexAndItsOlderHistory) {
  World world = must(World::from_bytes(of_format_2("city.berm")));
  EXPECT_EQ(world.hash().hex(), "810c7363a6245c05f6175faae5ef1d1d");
  EXPECT_EQ(world.snapshot().features().at(50).name, "f0");
  for (std::size_t step = 8; step-- > 0;) {
    must(world.undo());
    EXPECT_EQ(world.hash().hex(), city_hashes[step]) << step;
  }
}

TEST(Released, AChangeThatOnlyIndexesAStoredCityStillReachesItsReplicas) {
  const fs::path file = in_repository("tests/released/format-1/city.berm");
  World world = must(World::open(file));
  World replica = must(World::open(file));
  const std::uint64_t start = world.snapshot().sequence();
  EXPECT_FALSE(must(world.apply(must(world.snapshot().feature("f2")))).changed);
  must(world.apply(std::vector<Edit>{Reorder{"f0", 9}, Reorder{"f0", 0}}));
  must(replica.apply_patch(must(world.patch_since(start))));
  EXPECT_EQ(replica.hash(), world.hash());
  EXPECT_EQ(released::digest_of(replica.snapshot()), city_digest);
}

}  // namespace
}  // namespace berm::test
