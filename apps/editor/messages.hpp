#pragma once

#include <chrono>
#include <deque>
#include <mutex>
#include <optional>
#include <string>

#include <berm/geometry.hpp>
#include <berm/result.hpp>

namespace berm::editor {

struct Message {
  std::string text;
  bool is_error = false;
  /// Of what it is about.
  std::optional<Vec3> place{};
  std::chrono::steady_clock::time_point time = std::chrono::steady_clock::now();
};

/// The log. Any thread may use it.
class Messages {
 public:
  /// One that repeats the last takes its place.
  void add(Message message) {
    const std::scoped_lock lock(mutex_);
    if (!all_.empty() && all_.back().text == message.text) all_.pop_back();
    all_.push_back(std::move(message));
    if (all_.size() > most) all_.pop_front();
  }

  /// Adds its error, if it has one.
  template <class T>
  bool succeeded(const Result<T>& result) {
    if (!result) add({result.error().message, true});
    return static_cast<bool>(result);
  }

  std::deque<Message> all() const {
    const std::scoped_lock lock(mutex_);
    return all_;
  }

 private:
  static constexpr std::size_t most = 200;

  mutable std::mutex mutex_;
  std::deque<Message> all_;
};

}  // namespace berm::editor
