#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace berm {

/// A job system. The default has none, and all work stays on the calling thread.
struct Executor {
  /// Runs `task` on another thread, soon. Berm never waits for a task to start, so a busy job
  /// system costs speed and nothing else.
  std::function<void(std::function<void()> task)> submit{};
  /// How many threads may work at once, the caller's included.
  std::function<int()> concurrency{};
};

/// An executor that works on `threads` threads, the caller's included; 0 means one for each core.
/// The threads end with its last copy.
Executor thread_pool(int threads = 0);

/// Told the share of a long job that is done, 0 to 1, on the calling thread. Returning false
/// cancels the job, which then fails and changes nothing.
using Progress = std::function<bool(double done)>;

/// Told of guesses, warnings and damage, one line a call, from any thread.
using Log = std::function<void(std::string_view line)>;

/// What a host lends to a world. None of it changes the ground.
struct Host {
  Executor executor{};
  Log log{};
  /// Memory for tiles, in bytes. A quarter is for those that were edited: the rest of them wait in
  /// a temporary file.
  std::size_t memory = std::size_t{128} << 20U;
  /// Bytes of undo steps to keep, and as many again of changes for patches. The oldest go first;
  /// the newest stays whatever its size, unless this is 0.
  std::size_t history_bytes = std::size_t{32} << 20U;
  /// Journal entries to keep.
  std::size_t journal_entries = 65536;
};

/// The library's version, such as "0.2.0".
std::string_view version();

}  // namespace berm
