#pragma once

#include <atomic>
#include <memory>

#include <berm/host.hpp>
#include <berm/result.hpp>

namespace berm {

/// Something to do on another thread. What it makes may be read once it is done.
struct Job {
  virtual ~Job() = default;
  virtual Result<void> run() = 0;

  void perform() {
    status = run();
    done.store(true, std::memory_order_release);
  }
  bool is_done() const { return done.load(std::memory_order_acquire); }

  std::atomic<bool> done = false;
  Result<void> status{};
};

/// Does jobs on an executor, in the order in which it is given them.
class JobQueue {
 public:
  explicit JobQueue(Executor executor);
  JobQueue(const JobQueue&) = delete;
  JobQueue& operator=(const JobQueue&) = delete;
  /// Waits for the jobs that have begun.
  ~JobQueue();

  bool has_workers() const { return workers_ > 0; }

  std::size_t unfinished() const;

  void add(std::shared_ptr<Job> job);
  /// Takes something that is no longer needed, so that a worker frees its memory.
  void discard(std::shared_ptr<const void> litter);
  /// Calls workers to the jobs that were added or discarded.
  void start();
  /// Forgets the jobs that have not begun.
  void clear();
  /// Does the next job on this thread; false if there is none.
  bool help();
  /// Returns when all are done.
  void finish();

 private:
  struct Queue;

  Executor executor_;
  int workers_;
  /// Tasks may start after this has gone, so they share the queue.
  std::shared_ptr<Queue> queue_;
};

}  // namespace berm
