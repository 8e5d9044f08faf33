#include <algorithm>
#include <condition_variable>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include <berm/host.hpp>

namespace berm {
namespace {

constexpr int max_threads = 1024;

class ThreadPool {
 public:
  explicit ThreadPool(int workers) {
    for (int worker = 0; worker < workers; ++worker) {
      workers_.emplace_back([this](const std::stop_token& stop) { serve(stop); });
    }
  }

  void submit(std::function<void()> task) {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    wake_.notify_one();
  }

 private:
  void serve(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (wake_.wait(lock, stop, [&] { return !tasks_.empty(); })) {
      const std::function<void()> task = std::move(tasks_.front());
      tasks_.pop_front();
      lock.unlock();
      task();
      lock.lock();
    }
  }

  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::deque<std::function<void()>> tasks_;
  std::vector<std::jthread> workers_;  // Last, so that they are joined before the rest goes.
};

}  // namespace

Executor thread_pool(int threads) {
  if (threads <= 0) threads = static_cast<int>(std::thread::hardware_concurrency());
  threads = std::min(threads, max_threads);
  if (threads <= 1) return {};
  const auto pool = std::make_shared<ThreadPool>(threads - 1);
  return {.submit = [pool](std::function<void()> task) { pool->submit(std::move(task)); },
          .concurrency = [threads] { return threads; }};
}

std::string_view version() { return BERM_VERSION; }

}  // namespace berm
