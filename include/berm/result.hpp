#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace berm {

/// The kind of a failure, for a program to act on. Later versions may add more.
enum class ErrorCode : std::uint8_t {
  bad_input,       ///< A value, a file or a call that makes no sense as it is given.
  limit,           ///< It is too large, too far or too many; see docs/limits.md.
  not_found,       ///< No such file, feature, type, instance or step of the history.
  already_exists,  ///< A file or a name is taken.
  busy,            ///< Another program is writing, or a stroke is under way. Try again later.
  conflict,        ///< It was made for another state: someone else has saved, say.
  damaged,         ///< A file or a message is cut short, or fails its checksum.
  disk_full,
  cancelled,      ///< A Progress returned false.
  newer_version,  ///< It was written by a later version of Berm.
  io,             ///< A file cannot be read or written: it is read-only, say.
  unavailable,    ///< This build or this machine lacks something, such as OpenGL.
};

/// As the enumerator is spelled: "not_found", say.
std::string_view name_of(ErrorCode code);

/// Why something failed.
struct Error {
  /// One line that names the place, the cause and the way out. Its wording may change.
  std::string message{};
  ErrorCode code = ErrorCode::bad_input;
};

namespace detail {

[[noreturn]] inline void abort_after(const Error& error) {
  static_cast<void>(
      std::fprintf(stderr, "berm: value() of a failure: %s\n", error.message.c_str()));
  std::abort();
}

}  // namespace detail

/// A value or an Error. Berm throws nothing and prints nothing; failures come back this way.
template <class T>
class [[nodiscard]] Result {
 public:
  template <class U = T>
    requires std::is_convertible_v<U, T>
  Result(U&& value) : value_(std::in_place, std::forward<U>(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }

  /// The value. Asking for it after a failure prints the error and aborts the program.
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
  template <class Optional>
  auto& checked(Optional& value) const {
    if (!value) detail::abort_after(error_);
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

  /// After a failure, prints the error and aborts the program.
  void value() const {
    if (failed_) detail::abort_after(error_);
  }

  /// The error; its message is empty after a success.
  const Error& error() const { return error_; }

 private:
  bool failed_ = false;
  Error error_;
};

}  // namespace berm
