#pragma once

#include <atomic>
#include <memory>

#include <berm/stream.hpp>

#include "stream/detail.hpp"

namespace berm {

/// What a leaf's mesh is made for.
struct Order {
  MeshTile tile;
  bool wants_collider = false;

  friend bool operator==(const Order&, const Order&) = default;
};

/// One tile to build.
struct Job {
  Job(const Order& what, Snapshot from, bool measure)
      : order(what), ground(std::move(from)), is_measured(measure) {}

  Order order;
  Snapshot ground;
  /// False if only its stitching has changed.
  bool is_measured;

  /// The rest may be read once this is true.
  std::atomic<bool> is_done = false;
  /// Nothing where there is no ground.
  std::optional<StreamedTile> made{};
  Shape shape{};
  Result<void> status{};
};

/// Builds tiles on an executor, in the order in which it is given them.
class Workshop {
 public:
  Workshop(Executor executor, MeshSettings settings);
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;
  /// Waits for the jobs that have begun.
  ~Workshop();

  bool has_workers() const { return workers_ > 0; }

  std::size_t unfinished() const;

  void add(std::shared_ptr<Job> job);
  /// Takes jobs that are over, so that a worker frees their memory.
  void discard(std::vector<std::shared_ptr<Job>>& jobs);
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
