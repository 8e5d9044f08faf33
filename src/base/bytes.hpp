#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace berm {

static_assert(std::endian::native == std::endian::little, "stored numbers are little-endian");

using Bytes = std::vector<std::byte>;

/// Something whose bytes are its value: no padding, no pointers.
template <class T>
concept Plain = std::is_arithmetic_v<T> || std::has_unique_object_representations_v<T>;

inline constexpr std::size_t max_count_bytes = 10;

/// A stored or given count, or on a 32-bit machine as much of it as can be addressed.
inline std::size_t as_size(std::uint64_t count) {
  return count > SIZE_MAX - 1 ? SIZE_MAX : static_cast<std::size_t>(count);
}

/// Lays values out one after another, as they are stored and hashed.
class ByteWriter {
 public:
  template <Plain... T>
  void put(const T&... values) {
    // Each append costs far more than the copy.
    std::array<std::byte, (sizeof values + ...)> all;
    std::byte* next = all.data();
    ((std::memcpy(next, &values, sizeof values), next += sizeof values), ...);
    append(all.data(), all.size());
  }

  /// Seven bits a byte, low bits first.
  void put_count(std::uint64_t count) {
    for (; count >= 0x80; count >>= 7U) bytes_.push_back(static_cast<std::byte>(count | 0x80U));
    bytes_.push_back(static_cast<std::byte>(count));
  }

  /// A count that is zigzagged, so that small negative numbers are short too.
  void put_signed(std::int64_t value) {
    put_count(static_cast<std::uint64_t>(value) << 1U ^ static_cast<std::uint64_t>(value >> 63U));
  }

  void put_bytes(std::span<const std::byte> bytes) {
    put_count(bytes.size());
    append(bytes.data(), bytes.size());
  }

  /// With no count before them.
  void put_raw(std::span<const std::byte> bytes) { append(bytes.data(), bytes.size()); }

  void put_text(std::string_view text) { put_bytes(std::as_bytes(std::span(text))); }

  void reserve(std::size_t size) { bytes_.reserve(size); }
  const Bytes& bytes() const { return bytes_; }
  Bytes take() { return std::move(bytes_); }

 private:
  void append(const void* data, std::size_t size);

  Bytes bytes_;
};

/// Reads what a ByteWriter wrote, and is safe on any bytes: past their end it gives zeros and
/// remembers that it failed, so a decoder need only ask `complete()` once, at its own end.
class ByteReader {
 public:
  explicit ByteReader(std::span<const std::byte> bytes) : rest_(bytes) {}

  template <Plain T>
  T get() {
    T value{};
    const std::span<const std::byte> bytes = take(sizeof value);
    if (!bytes.empty()) std::memcpy(&value, bytes.data(), sizeof value);
    return value;
  }

  template <Plain... T>
  void get_into(T&... values) {
    ((values = get<T>()), ...);
  }

  std::uint64_t get_count();

  std::int64_t get_signed() {
    const std::uint64_t count = get_count();
    return static_cast<std::int64_t>(count >> 1U ^ (0 - (count & 1U)));
  }

  /// A count that is an index or a size. One that this machine could not address is wrong.
  std::size_t get_index();

  /// A count of things that take at least a byte each, so one that is safe to allocate for.
  std::size_t get_size();

  /// None if there are too few.
  std::span<const std::byte> take(std::size_t size);
  std::span<const std::byte> get_bytes() { return take(get_size()); }
  std::span<const std::byte> take_rest() { return take(rest_.size()); }
  std::string get_text();

  /// Marks the bytes as wrong, for a reason of the decoder's own.
  void reject() {
    failed_ = true;
    rest_ = {};
  }

  bool failed() const { return failed_; }
  bool at_end() const { return rest_.empty(); }
  /// Whether all the bytes were read, and no more.
  bool complete() const { return !failed_ && rest_.empty(); }

 private:
  std::span<const std::byte> rest_;
  bool failed_ = false;
};

}  // namespace berm
