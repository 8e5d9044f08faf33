#pragma once

#include <compare>
#include <cstdint>
#include <string>

namespace berm {

/// 128 bits that stand for some content (XXH3). They guard against accidents, not forgery.
struct Hash {
  std::uint64_t high = 0;
  std::uint64_t low = 0;

  /// 32 hexadecimal digits.
  std::string hex() const;

  friend auto operator<=>(const Hash&, const Hash&) = default;
};

}  // namespace berm
