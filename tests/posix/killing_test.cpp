#include <atomic>
#include <csignal>
#include <thread>

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "store/turns.hpp"

namespace berm::test {
namespace {

TEST(Faults, AWriterThatIsKilledAtAnyMomentLeavesItsLastSaveOrTheNext) {
  const Scratch folder;
  const Host forgetful{.history_bytes = 4096, .journal_entries = 64};
  World model = flat_world(10);
  std::array<Hash, 3> states;
  for (const int turn : {1, 2, 0}) {
    must(model.apply(edits_of_turn(turn)));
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
        world.apply(edits_of_turn(saved + 1)).value();
        world.save().value();
      }
    }
    // Most kills come once it is in its stride, however slow the machine is.
    const auto is_running = [&] {
      siginfo_t ended{};
      return waitid(P_PID, writer, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == 0;
    };
    while (round % 5 > 0 && saved == start && is_running())
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    std::this_thread::sleep_for(std::chrono::microseconds(random.whole(0, 12'000)));
    // Some wait for a save to be under way, however small a share of its time that takes.
    while (round % 5 == 1 && !fs::exists(folder / "w.berm-journal") && is_running()) {
    }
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

}  // namespace
}  // namespace berm::test
