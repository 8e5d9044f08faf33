#include "base/bytes.hpp"

#include <algorithm>
#include <utility>

namespace berm {

void ByteWriter::append(const void* data, std::size_t size) {
  const auto* first = static_cast<const std::byte*>(data);
  // Most of what is written is short, and would otherwise grow several times.
  constexpr std::size_t usual_size = 256;
  if (bytes_.capacity() == 0) bytes_.reserve(std::max(usual_size, size));
  bytes_.insert(bytes_.end(), first, first + size);
}

std::uint64_t ByteReader::get_count() {
  std::uint64_t count = 0;
  for (unsigned shift = 0; shift < 64; shift += 7) {
    const std::uint64_t byte = get<std::uint8_t>();
    count |= (byte & 0x7FU) << shift;
    if (byte < 0x80) return count;
  }
  reject();
  return 0;
}

std::size_t ByteReader::get_index() {
  const std::uint64_t count = get_count();
  if (std::in_range<std::size_t>(count)) return static_cast<std::size_t>(count);
  reject();
  return 0;
}

std::size_t ByteReader::get_size() {
  const std::uint64_t size = get_count();
  if (size <= rest_.size()) return size;
  reject();
  return 0;
}

std::string ByteReader::get_text() {
  const std::span<const std::byte> bytes = get_bytes();
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::span<const std::byte> ByteReader::take(std::size_t size) {
  if (size > rest_.size()) {
    reject();
    return {};
  }
  const std::span<const std::byte> taken = rest_.first(size);
  rest_ = rest_.subspan(size);
  return taken;
}

}  // namespace berm
