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

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
constexpr int max_threads = 1;
#else
constexpr int max_threads = 1024;
#endif

class ThreadPool {
 public:
  explicit ThreadPool(int workers) {
    for (int worker = 0; worker < workers; ++worker) workers_.emplace_back([this] { serve(); });
  }
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  /// Waiting on a jthread's stop_token hangs with MinGW's threads, so this has a flag of its own.
  ~ThreadPool() {
    {
      const std::scoped_lock lock(mutex_);
      is_closing_ = true;
    }
    wake_.notify_all();
    for (std::thread& worker : workers_) worker.join();
  }

  void submit(std::function<void()> task) {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    wake_.notify_one();
  }

 private:
  void serve() {
    std::unique_lock lock(mutex_);
    for (;;) {
      wake_.wait(lock, [&] { return is_closing_ || !tasks_.empty(); });
      if (tasks_.empty()) return;
      const std::function<void()> task = std::move(tasks_.front());
      tasks_.pop_front();
      lock.unlock();
      task();
      lock.lock();
    }
  }

  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<std::function<void()>> tasks_;
  bool is_closing_ = false;
  std::vector<std::thread> workers_;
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
