#include "stream/job_queue.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <utility>
#include <vector>

namespace berm {

struct JobQueue::Queue {
  /// False if there is nothing to do. The lock is held before and after, but not meanwhile.
  bool do_next(std::unique_lock<std::mutex>& lock) {
    if (jobs.empty() && discarded.empty()) return false;
    std::shared_ptr<Job> job = jobs.empty() ? nullptr : std::move(jobs.front());
    if (job) jobs.pop_front();
    std::vector<std::shared_ptr<const void>> litter = std::exchange(discarded, {});
    ++running;
    lock.unlock();
    litter.clear();
    if (job) job->perform();
    // Its snapshot holds the executor, which must not end on one of its own threads.
    job.reset();
    lock.lock();
    if (--running == 0) idle.notify_all();
    return true;
  }

  std::mutex mutex;
  std::condition_variable idle;
  std::deque<std::shared_ptr<Job>> jobs;
  std::vector<std::shared_ptr<const void>> discarded;
  int running = 0;
  /// That were submitted and have not ended.
  int tasks = 0;
};

JobQueue::JobQueue(Executor executor)
    : executor_(std::move(executor)),
      workers_(executor_.submit && executor_.concurrency ? executor_.concurrency() - 1 : 0),
      queue_(std::make_shared<Queue>()) {}

JobQueue::~JobQueue() {
  clear();
  finish();
}

std::size_t JobQueue::unfinished() const {
  const std::scoped_lock lock(queue_->mutex);
  return queue_->jobs.size() + queue_->running;
}

void JobQueue::add(std::shared_ptr<Job> job) {
  const std::scoped_lock lock(queue_->mutex);
  queue_->jobs.push_back(std::move(job));
}

void JobQueue::discard(std::shared_ptr<const void> litter) {
  const std::scoped_lock lock(queue_->mutex);
  queue_->discarded.push_back(std::move(litter));
}

void JobQueue::start() {
  std::unique_lock lock(queue_->mutex);
  const auto chores = static_cast<int>(
      std::max(queue_->jobs.size(), std::min<std::size_t>(queue_->discarded.size(), 1)));
  const int more = std::max(0, std::min(workers_ - queue_->tasks, chores));
  queue_->tasks += more;
  lock.unlock();
  for (int i = 0; i < more; ++i) {
    executor_.submit([queue = queue_] {
      std::unique_lock held(queue->mutex);
      while (queue->do_next(held)) {
      }
      --queue->tasks;
    });
  }
}

void JobQueue::clear() {
  const std::scoped_lock lock(queue_->mutex);
  std::ranges::move(queue_->jobs, std::back_inserter(queue_->discarded));
  queue_->jobs.clear();
}

bool JobQueue::help() {
  std::unique_lock lock(queue_->mutex);
  return queue_->do_next(lock);
}

void JobQueue::finish() {
  std::unique_lock lock(queue_->mutex);
  while (queue_->do_next(lock)) {
  }
  queue_->idle.wait(lock, [&] { return queue_->running == 0; });
}

}  // namespace berm
