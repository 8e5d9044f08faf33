#include "interrupt.hpp"

#include <array>
#include <atomic>
#include <charconv>
#include <climits>
#include <csignal>
#include <cstdint>
#include <cstring>
#include <string_view>

#include <fcntl.h>
#include <sys/time.h>
#include <unistd.h>

namespace berm::cli {
namespace {

enum class Phase : std::uint8_t { working, interrupted, committing };

std::atomic<Phase> phase = Phase::working;
static_assert(decltype(phase)::is_always_lock_free);
std::atomic<bool> is_stopping = false;

/// How long cancelled work gets to end by itself.
constexpr suseconds_t grace_microseconds = 300'000;

extern "C" void end_of_grace(int /*signal*/) {
  stop_at_once("berm: cancelled; nothing was changed\n");
}

/// Past the point of no return it takes a second signal to end the program.
extern "C" void interrupt(int signal) {
  if (phase == Phase::committing) static_cast<void>(std::signal(signal, SIG_DFL));
  Phase expected = Phase::working;
  if (!phase.compare_exchange_strong(expected, Phase::interrupted)) return;
  static_cast<void>(std::signal(SIGALRM, end_of_grace));
  const itimerval once{.it_value = {.tv_usec = grace_microseconds}};
  setitimer(ITIMER_REAL, &once, nullptr);
}

/// Removes a descriptor's file if that is one of the library's own: a "NAME.0.part", which it opens
/// for writing alone, or a lease that no other program holds.
void remove_if_scratch(int descriptor) {
  std::array<char, 32> link{"/proc/self/fd/"};
  std::to_chars(&link[std::strlen(link.data())], &link.back(), descriptor);
  std::array<char, PATH_MAX> buffer{};
  if (readlink(link.data(), buffer.data(), buffer.size() - 1) <= 0) return;
  const std::string_view path = buffer.data();
  // NOLINTBEGIN(*-vararg)
  struct flock others{.l_type = F_WRLCK};
  const bool is_own_lease = path.substr(path.rfind('/') + 1).starts_with(".berm-reader-") &&
                            fcntl(descriptor, F_GETLK, &others) == 0 && others.l_type == F_UNLCK;
  const bool is_half_written =
      path.ends_with(".part") && (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_WRONLY;
  // NOLINTEND(*-vararg)
  if (is_own_lease || is_half_written) unlink(buffer.data());
}

}  // namespace

void watch_for_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // One that the shell has switched off, as nohup does, stays off.
    if (std::signal(signal, interrupt) == SIG_IGN) static_cast<void>(std::signal(signal, SIG_IGN));
  }
}

bool is_interrupted() { return phase == Phase::interrupted; }

bool pass_point_of_no_return() {
  Phase expected = Phase::working;
  return phase.compare_exchange_strong(expected, Phase::committing) ||
         expected == Phase::committing;
}

void stop_at_once(const char* line) {
  // Several threads may come here at once. The first ends the program, and the others wait for
  // that, so no signal's handler may take its thread from it.
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, nullptr);
  while (is_stopping.exchange(true)) pause();
  for (int descriptor = STDERR_FILENO + 1; descriptor < 1024; ++descriptor)
    remove_if_scratch(descriptor);
  [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, line, std::strlen(line));
  _exit(1);
}

}  // namespace berm::cli
