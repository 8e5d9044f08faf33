#pragma once

#include <cstdint>
#include <span>

#include "base/bytes.hpp"

/// The plane codec's predictor: differences along x and y by turns, split into planes of bytes.

namespace berm {

inline constexpr std::size_t max_passes = 6;

struct Residuals {
  std::uint8_t passes = 0;
  /// As few whole planes as hold them, lowest first.
  Bytes bytes;
};

/// Takes as many passes as pays. It spoils `words`, which have `width` to a row.
Residuals residuals_of(std::span<std::uint32_t> words, std::size_t width);

/// `words` are zeros.
void restore_words(std::span<const std::byte> bytes, std::size_t passes, std::size_t width,
                   std::span<std::uint32_t> words);

}  // namespace berm
