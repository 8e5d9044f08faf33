#pragma once

#include <cstdlib>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

namespace berm {

/// Why something failed: one line that names the place, the cause and the way out.
struct Error {
  std::string message{};
};

/// A value or an Error. Berm throws nothing and prints nothing; failures come back this way.
template <class T>
class [[nodiscard]] Result {
 public:
  template <class U = T>
    requires std::is_convertible_v<U, T>
  Result(U&& value) : value_(std::in_place, std::forward<U>(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }

  /// The value. Asking for it after a failure aborts the program.
  T& value() & { return checked(value_); }
  const T& value() const& { return checked(value_); }
  T value() && { return std::move(checked(value_)); }
  T& operator*() & { return value(); }
  const T& operator*() const& { return value(); }
  T operator*() && { return std::move(*this).value(); }
  T* operator->() { return &value(); }
  const T* operator->() const { return &value(); }

  /// The error; its message is empty after a success.
  const Error& error() const { return error_; }

 private:
  static auto& checked(auto& value) {
    if (!value) std::abort();
    return *value;
  }

  std::optional<T> value_;
  Error error_;
};

/// Success, which is `{}`, or an Error.
template <>
class [[nodiscard]] Result<void> {
 public:
  Result() = default;
  Result(Error error) : failed_(true), error_(std::move(error)) {}

  explicit operator bool() const { return !failed_; }

  /// Aborts the program after a failure.
  void value() const {
    if (failed_) std::abort();
  }

  /// The error; its message is empty after a success.
  const Error& error() const { return error_; }

 private:
  bool failed_ = false;
  Error error_;
};

}  // namespace berm
