#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string_view>

namespace berm {

/// Whether some bytes are well-formed UTF-8, and `accepts` each of their code points.
template <class Accepts>
bool is_utf8(std::string_view text, Accepts accepts) {
  while (!text.empty()) {
    const auto lead = static_cast<std::uint8_t>(text.front());
    const auto ones = static_cast<std::size_t>(std::countl_one(lead));
    const std::size_t size = std::max<std::size_t>(ones, 1);
    if (ones == 1 || ones > 4 || size > text.size()) return false;
    std::uint32_t code = lead & (0x7FU >> ones);
    for (const char next : text.substr(1, size - 1)) {
      if (std::countl_one(static_cast<std::uint8_t>(next)) != 1) return false;
      code = code << 6U | (static_cast<std::uint8_t>(next) & 0x3FU);
    }
    const std::uint32_t least = size == 1 ? 0 : size == 2 ? 0x80 : 1U << (5 * size - 4);
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    if (code < least || code > 0x10FFFF || surrogate || !accepts(code)) return false;
    text.remove_prefix(size);
  }
  return true;
}

}  // namespace berm
