#include <atomic>
#include <csignal>
#include <thread>

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/support.hpp"

namespace berm::test {
namespace {

/// The state that it leaves depends on `turn % 3` alone.
std::vector<Edit> edits_of(int turn) {
  const double height = turn % 3;
  return {Flatten{hard({64, 64}, 20), height}, Plate{"yard", {{0, 0}, {9, 0}, {0, 9}}, height},
          FillBlocks{{0, 0, 0}, {3, 3, 3}, turn % 3 == 0 ? "stone" : "dirt"}};
}

TEST(Faults, AWriterThatIsKilledAtAnyMomentLeavesItsLastSaveOrTheNext) {
  const Scratch folder;
  const Host forgetful{.history_bytes = 4096, .journal_entries = 64};
  World model = flat_world(10);
  std::array<Hash, 3> states;
  for (const int turn : {1, 2, 0}) {
    must(model.apply(edits_of(turn)));
    states[turn] = model.hash();
  }
  must(model.save_as(folder / "w.berm"));
  void* shared = mmap(nullptr, sizeof(std::atomic<int>), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  std::atomic<int>& saved = *new (shared) std::atomic<int>(0);

  Random random(1);
  int cut_off = 0;
  for (int round = 0; round < 500; ++round) {
    const int start = saved;
    const pid_t writer = fork();
    if (writer == 0) {
      World world = World::open(folder / "w.berm", forgetful).value();
      for (;; ++saved) {
        world.apply(edits_of(saved + 1)).value();
        world.save().value();
      }
    }
    // Most kills come once it is in its stride, however slow the machine is.
    siginfo_t ended{};
    while (round % 5 > 0 && saved == start &&
           waitid(P_PID, writer, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == 0)
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    std::this_thread::sleep_for(std::chrono::microseconds(random.whole(0, 12'000)));
    kill(writer, SIGKILL);
    int status = 0;
    waitpid(writer, &status, 0);
    ASSERT_EQ(WTERMSIG(status), SIGKILL);
    cut_off += fs::exists(folder / "w.berm-journal") ? 1 : 0;
    const Hash found = must(World::open(folder / "w.berm")).hash();
    if (found != states[saved % 3]) ++saved;
    ASSERT_EQ(found, states[saved % 3]) << "round " << round;
    ASSERT_THAT(must(World::check(folder / "w.berm")).damage, testing::IsEmpty());
  }
  EXPECT_GT(cut_off, 25) << "too few of the kills came during a save";
  munmap(shared, sizeof saved);
}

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
  must(flat_world(5).save_as(folder / "w.berm", {.replace = true}));
  must(world.save_as(folder / "w.berm", {.replace = true}));
  EXPECT_EQ(must(World::open(folder / "w.berm")).hash(), world.hash());
}

}  // namespace
}  // namespace berm::test
