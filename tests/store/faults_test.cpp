#include "support/support.hpp"

namespace berm::test {
namespace {

TEST(Faults, ASoundFileIsSalvagedWholeWithItsHistory) {
  const Scratch folder;
  fs::copy(in_repository("tests/released/format-1/sampled.berm"), folder / "w.berm");
  EXPECT_THAT(must(World::salvage(folder / "w.berm", folder / "copy.berm")).lost,
              testing::IsEmpty());
  World copy = must(World::open(folder / "copy.berm"));
  EXPECT_EQ(copy.hash(), must(World::open(folder / "w.berm")).hash());
  must(copy.undo());
  EXPECT_THAT(refusal(World::salvage(folder / "w.berm", folder / "copy.berm")),
              HasSubstr("already exists"));
  EXPECT_THAT(refusal(World::salvage(folder / "w.berm", folder / "w.berm", {.replace = true})),
              HasSubstr("another name"));
}

TEST(Faults, WhatIsSalvagedIsSoundAndLacksOnlyWhatItNames) {
  const std::string sound = read_file(in_repository("tests/released/format-1/sampled.berm"));
  const Scratch folder;
  const Snapshot whole = must(World::open(folder.write("whole.berm", sound))).snapshot();
  constexpr Window window{0, 0, 220, 160};
  const std::vector<std::int32_t> truth = posts_of(whole.surface(Surface::natural), window);
  int mended = 0;
  for (std::size_t at = 0; at < sound.size(); at += sound.size() / 150) {
    std::string bytes = sound;
    bytes[at] = static_cast<char>(~bytes[at]);
    const auto salvaged =
        World::salvage(folder.write("w.berm", bytes), folder / "copy.berm", {.replace = true});
    EXPECT_TRUE(read_file(folder / "w.berm") == bytes);
    if (!salvaged) continue;
    ASSERT_THAT(must(World::check(folder / "copy.berm")).damage, testing::IsEmpty()) << at;
    const Snapshot copy = must(World::open(folder / "copy.berm")).snapshot();
    const auto names = [&](const char* what) {
      return testing::Value(salvaged->lost, testing::Contains(HasSubstr(what)));
    };
    const bool is_history_alone = salvaged->lost.size() == (names("history") ? 1 : 0);
    EXPECT_EQ(copy.hash() == whole.hash(), is_history_alone) << at;
    EXPECT_EQ(copy.features().size() < 3, names("feature")) << at;
    EXPECT_EQ(posts_of(copy.surface(Surface::natural), window) != truth,
              names("sculpting") || names("imported"))
        << at;
    mended += is_history_alone ? 0 : 1;
  }
  EXPECT_GT(mended, 20);
}

/// The share of the world's posts that a copy has as they were. The others must be as `unedited`,
/// or have no data.
double share_kept(const Snapshot& copy, const Snapshot& whole, const Snapshot& unedited,
                  const Window& window) {
  const auto kept = posts_of(copy.surface(Surface::natural), window);
  const auto truth = posts_of(whole.surface(Surface::natural), window);
  const auto plain = posts_of(unedited, window);
  double same = 0;
  int wrong = 0;
  for (std::size_t i = 0; i < kept.size(); ++i) {
    same += kept[i] == truth[i] ? 1 : 0;
    wrong += kept[i] == truth[i] || kept[i] == plain[i] || kept[i] == no_data ? 0 : 1;
  }
  EXPECT_EQ(wrong, 0);
  return same / static_cast<double>(kept.size());
}

/// Cuts a world's file at several places. Its edits are within `window`.
void expect_salvaged_in_proportion(const Scratch& folder, const World& world,
                                   const Snapshot& unedited, const Window& window) {
  const std::string sound = read_file(folder / "sound.berm");
  for (const double share : {0.3, 0.5, 0.75, 0.9, 0.999}) {
    const auto size = static_cast<std::size_t>(share * static_cast<double>(sound.size()));
    const fs::path cut = folder.write("w.berm", sound.substr(0, size));
    EXPECT_EQ(World::open(cut).error().code, ErrorCode::damaged);
    const Salvaged salvaged = must(World::salvage(cut, folder / "copy.berm", {.replace = true}));
    EXPECT_THAT(must(World::check(folder / "copy.berm")).damage, testing::IsEmpty());
    const Snapshot copy = must(World::open(folder / "copy.berm")).snapshot();
    EXPECT_EQ(copy.grid(), unedited.grid());
    EXPECT_TRUE(copy.corridor("first")) << share;
    EXPECT_GT(share_kept(copy, world.snapshot(), unedited, window), share - 0.2) << share;
    EXPECT_TRUE(copy.hash() == world.hash() || !salvaged.lost.empty());
  }
  EXPECT_THAT(
      refusal(World::salvage(folder.write("w.berm", sound.substr(0, 3000)), folder / "b.berm")),
      HasSubstr("nothing was salvaged"));
}

TEST(Faults, AnImportThatIsCutShortKeepsAboutAsMuchOfItsGroundAsOfItsBytes) {
  const Scratch folder;
  World world = sampled_world({.origin = {500, 0}, .columns = 448, .rows = 320, .crs = "EPSG:3875"},
                              rough_height);
  const Snapshot unedited = world.snapshot();
  must(world.apply(Corridor{.name = "first", .points = {{510, 9, 99}, {600, 9, 99}}}));
  must(world.save_as(folder / "sound.berm"));
  for (int turn = 0; turn < 3; ++turn) {
    must(world.apply(Raise{hard({520.0 + 64 * turn, 32}, 9), 2}));
    must(world.save());
  }
  expect_salvaged_in_proportion(folder, world, unedited, {0, 0, 448, 320});
}

TEST(Faults, SculptingFromManySavesIsSalvagedUpToWhereItsFileIsCut) {
  const Scratch folder;
  World world = flat_world(0);
  const Snapshot unedited = world.snapshot();
  must(world.save_as(folder / "sound.berm"));
  must(world.apply(Corridor{.name = "first", .points = {{0, 9, 2}, {90, 9, 2}}}));
  must(world.save());
  for (int turn = 0; turn < 10; ++turn) {
    const Window window{turn * 128, 0, 128, 128};
    std::vector<std::int32_t> heights(window.size());
    Random random(turn * 100);
    for (std::int32_t& height : heights) height = random.whole(1, 60'000);
    must(world.apply(HostImport{{window, heights}}));
    must(world.save());
  }
  expect_salvaged_in_proportion(folder, world, unedited, {0, 0, 1280, 128});
}

TEST(Faults, AReleasedFileThatHasLostItsRootWithItsEndKeepsItsContent) {
  const Scratch folder;
  const std::string sound = read_file(in_repository("tests/released/format-1/hills.berm"));
  const Salvaged salvaged = must(World::salvage(
      folder.write("w.berm", sound.substr(0, sound.size() - 2000)), folder / "copy.berm"));
  EXPECT_THAT(salvaged.lost, testing::Contains(HasSubstr("history")));
  EXPECT_EQ(must(World::open(folder / "copy.berm")).hash(),
            must(World::open(folder.write("whole.berm", sound))).hash());
}

TEST(Faults, SculptingGoesWithTheImportedGroundThatItWasMeasuredFrom) {
  const Scratch folder;
  World world = sampled_world({.columns = 128, .rows = 64}, rough_height);
  must(world.apply(Raise{hard({32, 32}, 9), 2}));
  must(world.save_as(folder / "sound.berm"));
  const std::string sound = read_file(folder / "sound.berm");
  int emptied = 0;
  for (std::size_t at = 0; at < sound.size(); at += 1000) {
    std::string bytes = sound;
    bytes[at] = static_cast<char>(~bytes[at]);
    if (!World::salvage(folder.write("w.berm", bytes), folder / "copy.berm", {.replace = true}))
      continue;
    const std::optional<double> height =
        must(World::open(folder / "copy.berm")).snapshot().height({32, 32});
    EXPECT_GE(height.value_or(0), 0) << at;
    emptied += height ? 0 : 1;
  }
  EXPECT_GT(emptied, 0);
}

TEST(Faults, SavingOverAWorldsOwnFileKeepsThatFileUnlessAnotherProgramChangedIt) {
  const Scratch folder;
  World world = flat_world(10);
  must(world.save_as(folder / "w.berm"));
  fs::create_hard_link(folder / "w.berm", folder / "same.berm");
  must(world.apply(Sea{3}));
  must(world.save_as(folder / "w.berm", {.replace = true}));
  EXPECT_TRUE(fs::equivalent(folder / "w.berm", folder / "same.berm"));
  if (open_files_can_go) must(flat_world(5).save_as(folder / "w.berm", {.replace = true}));
  must(world.save_as(folder / "w.berm", {.replace = true}));
  EXPECT_EQ(must(World::open(folder / "w.berm")).hash(), world.hash());
}

}  // namespace
}  // namespace berm::test
