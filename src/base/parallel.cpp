#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <limits>
#include <memory>
#include <mutex>

#include "base/try.hpp"

namespace berm {
namespace {

using Job = std::function<Result<void>(std::size_t)>;

/// One loop, shared with its helpers. A helper that starts after the loop has closed finds no
/// index left, so it never touches the job, which lives on the caller's stack.
class Loop {
 public:
  Loop(std::size_t count, const Job& job) : count_(count), job_(&job) {}

  void work(std::size_t first, const Progress& progress) {
    for (std::size_t index = first; index < count_; index = next_++) {
      Result<void> result =
          report(progress, static_cast<double>(index) / static_cast<double>(count_));
      if (result) result = (*job_)(index);
      if (!result) record(index, result.error());
    }
  }

  void help() {
    {
      const std::scoped_lock lock(mutex_);
      ++helpers_;
    }
    work(next_++, {});
    const std::scoped_lock lock(mutex_);
    if (--helpers_ == 0) idle_.notify_all();
  }

  Result<void> close() {
    std::unique_lock lock(mutex_);
    idle_.wait(lock, [&] { return helpers_ == 0; });
    return result_;
  }

 private:
  void record(std::size_t index, const Error& error) {
    next_ = count_;
    const std::scoped_lock lock(mutex_);
    if (index >= failed_index_) return;
    failed_index_ = index;
    result_ = error;
  }

  std::size_t count_;
  const Job* job_;
  /// The first is the caller's, so that `progress` can cancel the loop however quick the helpers
  /// are.
  std::atomic<std::size_t> next_ = 1;
  std::mutex mutex_;
  std::condition_variable idle_;
  int helpers_ = 0;
  std::size_t failed_index_ = std::numeric_limits<std::size_t>::max();
  Result<void> result_;
};

}  // namespace

Result<void> parallel_for(const Executor& executor, std::size_t count, const Job& job,
                          const Progress& progress) {
  const int threads = executor.submit && executor.concurrency ? executor.concurrency() : 1;
  const auto loop = std::make_shared<Loop>(count, job);
  for (std::size_t helper = 1; helper < std::min<std::size_t>(std::max(threads, 1), count);
       ++helper) {
    executor.submit([loop] { loop->help(); });
  }
  loop->work(0, progress);
  return loop->close();
}

Result<void> report(const Progress& progress, double done) {
  if (progress && !progress(done))
    return fail(ErrorCode::cancelled, "cancelled; nothing was changed");
  return {};
}

Progress part_of(const Progress& progress, double from, double to) {
  if (!progress) return {};
  return [=](double done) { return progress(from + (to - from) * done); };
}

}  // namespace berm
