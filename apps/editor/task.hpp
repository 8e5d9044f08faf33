#pragma once

#include <atomic>
#include <chrono>
#include <future>
#include <optional>

#include <berm/host.hpp>

namespace berm::editor {

/// Long work on a thread of its own. Destroying it cancels the work, and waits for that.
template <class T>
class Task {
 public:
  explicit Task(std::function<T(const Progress&)> work)
      : result_(std::async(std::launch::async, std::move(work), [this](double done) {
          done_ = done;
          return !is_cancelled_;
        })) {}
  Task(const Task&) = delete;
  Task& operator=(const Task&) = delete;
  ~Task() { cancel(); }

  void cancel() { is_cancelled_ = true; }
  double done() const { return done_; }

  /// Once, when it has ended.
  std::optional<T> take() {
    if (!result_.valid() || result_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
      return std::nullopt;
    return result_.get();
  }

 private:
  std::atomic<double> done_ = 0;
  std::atomic<bool> is_cancelled_ = false;
  std::future<T> result_;
};

}  // namespace berm::editor
