#pragma once

#include <atomic>
#include <mutex>
#include <utility>

#include "base/try.hpp"

namespace berm {

/// A value that is loaded when it is first needed, by whichever thread needs it, and then kept.
/// A load that fails is tried again the next time.
template <class T>
class Lazy {
 public:
  Lazy() = default;
  explicit Lazy(T value) : value_(std::move(value)), is_loaded_(true) {}

  /// Null until it has been loaded.
  const T* peek() const { return is_loaded_.load(std::memory_order_acquire) ? &value_ : nullptr; }

  /// `load()` gives a Result<T>.
  template <class Load>
  Result<const T*> get(const Load& load) const {
    if (const T* loaded = peek()) return loaded;
    const std::scoped_lock lock(mutex_);
    if (peek() == nullptr) {
      Result<T> loaded = load();
      BERM_TRY(loaded);
      value_ = std::move(*loaded);
      is_loaded_.store(true, std::memory_order_release);
    }
    return &value_;
  }

  /// For a `make()` that cannot fail.
  template <class Make>
  const T& made(const Make& make) const {
    const T* value = peek();
    return value != nullptr ? *value : **get(make);
  }

 private:
  mutable T value_{};
  mutable std::atomic<bool> is_loaded_ = false;
  mutable std::mutex mutex_;
};

}  // namespace berm
