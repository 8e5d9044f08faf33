// Several programs on one file, which may be replaced under them.

#include <atomic>
#include <csignal>
#include <deque>
#include <thread>

#include <fcntl.h>
#include <fmt/core.h>
#include <sqlite3.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "store/sharing.hpp"

namespace berm::test {
namespace {

using testing::ElementsAre;

/// Runs `work` in another process, and gives what it returns.
bool in_another_process(const std::function<bool()>& work) {
  const pid_t child = fork();
  if (child == 0) _exit(work() ? 0 : 1);
  int status = 0;
  waitpid(child, &status, 0);
  return status == 0;
}

TEST_F(Sharing, ASnapshotThatOutlivesItsWorldStaysTrueWhoeverSaves) {
  const Snapshot held = open().snapshot();
  save_version(1);
  EXPECT_TRUE(has_its_mound(held, 0));
  EXPECT_FALSE(held.visible(Vec3{0, 34, 50}, Vec3{400, 34, 50}));
  must(preset_world("hills").save_as(file, {.replace = true}));
  save_version(2);
  EXPECT_TRUE(has_its_mound(held, 2));
  fs::remove(file);
  EXPECT_TRUE(has_its_mound(held, 3));
  must(held.status());
}

TEST_F(Sharing, SpaceIsGivenBackOnceItsReaderHasGoneOrDied) {
  save_version(1);
  const std::int64_t alone = blobs();
  std::optional<Snapshot> held = open().snapshot();
  save_version(2);
  const std::int64_t with_reader = blobs();
  EXPECT_GT(with_reader, alone);
  save_version(3);
  EXPECT_EQ(blobs(), with_reader) << "only the state that is held is kept";
  held.reset();
  EXPECT_FALSE(in_another_process([&] {
    const World reader = open();
    return raise(SIGKILL) == 0;
  }));
  EXPECT_EQ(folder.files().size(), 2) << "the dead reader's lease";
  save_version(4);
  EXPECT_EQ(blobs(), alone);
  EXPECT_THAT(folder.files(), ElementsAre("w.berm"));
}

TEST_F(Sharing, NothingThatBermDoesToAFileDropsTheLockOfASave) {
  const auto is_locked = [&] {
    return in_another_process([&] {
      struct flock lock{.l_type = F_WRLCK};
      // NOLINTNEXTLINE(*-vararg)
      return fcntl(::open(file.c_str(), O_RDWR), F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    });
  };
  World world = open();
  must(world.apply(sea_and_mounds(1)));
  std::vector<bool> locked;
  must(world.save([&](double done) {
    if (done < 1) return true;
    EXPECT_TRUE(has_its_mound(open().snapshot(), 0)) << "a reader does not wait for a save";
    locked.push_back(is_locked());
    blobs();
    must(World::salvage(file, folder / "copy.berm"));
    locked.push_back(is_locked());
    return true;
  }));
  EXPECT_THAT(locked, ElementsAre(true, true));
  EXPECT_FALSE(is_locked());
}

TEST_F(Sharing, AReaderOfAFileThatWasReplacedLeavesTheNewOnesJournalAlone) {
  const Snapshot held = open().snapshot();
  must(preset_world("hills").save_as(file, {.replace = true}));
  sqlite3* writer = nullptr;
  sqlite3_open(file.c_str(), &writer);
  ASSERT_EQ(sqlite3_exec(writer, "BEGIN; DELETE FROM body", nullptr, nullptr, nullptr), SQLITE_OK);
  sqlite3_db_cacheflush(writer);
  EXPECT_TRUE(has_its_mound(held, 0));
  EXPECT_TRUE(fs::exists(folder / "w.berm-journal"));
  sqlite3_close(writer);
  blobs();
}

/// What the processes of the next test count, in memory that they share.
struct Tally {
  std::atomic<int> operations, saves, conflicts, checks, stale_reads;
};

/// One thread of that test. It ends its process at the first thing that is wrong.
class Sharer {
 public:
  Sharer(fs::path file, std::uint64_t seed, Tally& tally)
      : file_(std::move(file)), random_(seed), tally_(tally) {}

  [[noreturn]] void run() {
    for (hold();; ++tally_.operations) {
      const int choice = random_.whole(0, 99);
      if (choice < 20) {
        world_ = open();
        hold();
      } else if (choice < 60) {
        read();
      } else if (choice < 65) {
        const Result<CheckReport> report = World::check(file_);
        require(report && report->damage.empty(),
                report && !report->damage.empty() ? report->damage[0] : report.error().message);
        ++tally_.checks;
      } else {
        change(choice);
      }
    }
  }

 private:
  static void require(bool holds, const std::string& otherwise) {
    if (holds) return;
    fmt::print(stderr, "a sharer failed: {}\n", otherwise);
    _exit(1);
  }

  World open() const {
    Result<World> world =
        World::open(file_, {.memory = 0, .history_bytes = 4096, .journal_entries = 64});
    require(bool(world), world.error().message);
    return std::move(*world);
  }

  void hold() {
    held_.push_back({world_.snapshot()});
    if (held_.size() > 6) held_.pop_front();
  }

  void read() {
    auto& [ground, next] = held_[random_.whole(0, static_cast<int>(held_.size()) - 1)];
    require(has_its_mound(ground, next % mounds),
            "a snapshot changed: " + refusal(ground.status()));
    if (next++ < mounds && ground.hash() != open().hash()) ++tally_.stale_reads;
  }

  void change(int choice) {
    // The first step made the mounds.
    if (choice < 70 && world_.history().undo.size() > 1) {
      const Result<void> undone = world_.undo();
      require(bool(undone), undone.error().message);
    } else {
      const Result<Applied> applied = world_.apply(sea_and_mounds(random_.whole(0, 30)));
      require(bool(applied), applied.error().message);
    }
    hold();
    const Result<void> saved =
        choice < 97 ? world_.save() : world_.save_as(file_, {.replace = true});
    require(saved || saved.error().code == ErrorCode::conflict, saved.error().message);
    ++(saved ? tally_.saves : tally_.conflicts);
    if (!saved && choice % 2 == 0) world_ = open();
  }

  struct Held {
    Snapshot ground;
    int next_mound = 0;
  };

  fs::path file_;
  Random random_;
  Tally& tally_;
  World world_ = open();
  std::deque<Held> held_;
};

// BERM_SHARING_OPERATIONS sets another count.
TEST_F(Sharing, ThreadsAndProcessesThatAreKilledAtRandomKeepTheirAnswersAndTheFileSound) {
  const char* asked = std::getenv("BERM_SHARING_OPERATIONS");  // NOLINT(concurrency-mt-unsafe)
  const int operations = asked != nullptr ? std::stoi(asked) : 600;
  void* shared =
      mmap(nullptr, sizeof(Tally), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  Tally& tally = *new (shared) Tally{};
  Random random(7);
  const auto start = [&] {
    const std::uint64_t seed = random.bits() % 1'000'000;
    const pid_t child = fork();
    if (child != 0) return child;
    const std::jthread other([&] { Sharer(file, seed + 1, tally).run(); });
    Sharer(file, seed, tally).run();
  };
  const auto was_alive = [](pid_t child) {
    int status = 0;
    kill(child, SIGKILL);
    return waitpid(child, &status, 0) == child && WIFSIGNALED(status) &&
           WTERMSIG(status) == SIGKILL;
  };

  std::array children{start(), start(), start()};
  int kills = 0;
  while (tally.operations < operations && !HasFailure()) {
    const int next = tally.operations + random.whole(20, 80);
    for (int waited = 0; tally.operations < next && waited < 5000; ++waited)
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    pid_t& victim = children[random.whole(0, 2)];
    EXPECT_TRUE(was_alive(victim));
    ++kills;
    victim = start();
  }
  for (const pid_t child : children) EXPECT_TRUE(was_alive(child));
  blobs();
  EXPECT_GT(tally.saves, operations / 50);
  EXPECT_GT(tally.stale_reads, operations / 50);
  fmt::print(
      "{} operations: {} saves, {} conflicts, {} checks, {} first reads of overtaken snapshots; {} "
      "kills\n",
      tally.operations.load(), tally.saves.load(), tally.conflicts.load(), tally.checks.load(),
      tally.stale_reads.load(), kills);
  munmap(shared, sizeof(Tally));
}

}  // namespace
}  // namespace berm::test
