#include "forking.hpp"

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>

namespace berm::python {
namespace {

/// Counts the calls that are under way, and keeps new ones out during a fork.
struct Gate {
  std::mutex mutex;
  std::condition_variable changed;
  int calls = 0;
  bool is_shut = false;
};

/// A child gets a new one, since the old may have waiters that no longer exist. None is ever freed.
Gate*& gate() {
  static Gate* own = new Gate;
  return own;
}

/// A signal handler may call Berm, or fork, from within a call's Progress.
thread_local int calls_on_this_thread = 0;

class ForkablePool {
 public:
  explicit ForkablePool(int threads) : threads_(threads) {}
  ForkablePool(const ForkablePool&) = delete;
  ForkablePool& operator=(const ForkablePool&) = delete;

  ~ForkablePool() {
    // Joining the parent's threads would hang, so a child lets that pool be.
    if (const Pool* pool = pool_; pool->owner == gate()) delete pool;
  }

  const Executor& executor() {
    Pool* pool = pool_;
    if (pool->owner == gate()) return pool->executor;
    auto fresh = std::make_unique<Pool>(Pool{thread_pool(threads_)});
    return (pool_.compare_exchange_strong(pool, fresh.get()) ? fresh.release() : pool)->executor;
  }

 private:
  struct Pool {
    Executor executor;
    /// Stands for the process that has the threads.
    const Gate* owner = gate();
  };

  int threads_;
  std::atomic<Pool*> pool_ = new Pool{thread_pool(threads_)};
};

}  // namespace

CallUnderWay::CallUnderWay() {
  Gate& own = *gate();
  std::unique_lock lock(own.mutex);
  own.changed.wait(lock, [&] { return !own.is_shut || calls_on_this_thread > 0; });
  ++own.calls;
  ++calls_on_this_thread;
}

CallUnderWay::~CallUnderWay() {
  Gate& own = *gate();
  const std::scoped_lock lock(own.mutex);
  --own.calls;
  --calls_on_this_thread;
  if (own.is_shut) own.changed.notify_all();
}

Executor forkable_pool(int threads) {
  const auto pool = std::make_shared<ForkablePool>(threads);
  if (!pool->executor().submit) return {};
  return {[pool](std::function<void()> task) { pool->executor().submit(std::move(task)); },
          [count = pool->executor().concurrency()] { return count; }};
}

void define_forking(pybind11::module_& module) {
  module.def("wait_for_calls_to_end", [] {
    const pybind11::gil_scoped_release release;
    Gate& own = *gate();
    std::unique_lock lock(own.mutex);
    own.changed.wait(lock, [&] { return !own.is_shut; });
    own.is_shut = true;
    own.changed.wait(lock, [&] { return own.calls == calls_on_this_thread; });
  });
  module.def("resume_in_parent", [] {
    const std::scoped_lock lock(gate()->mutex);
    gate()->is_shut = false;
    gate()->changed.notify_all();
  });
  module.def("resume_in_child", [] { (gate() = new Gate)->calls = calls_on_this_thread; });
}

}  // namespace berm::python
