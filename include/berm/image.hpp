#pragma once

#include <cstdint>
#include <vector>

namespace berm {

/// A picture in sRGB.
struct Image {
  int width = 0;
  int height = 0;
  /// Red, green and blue for each pixel, row by row from the top.
  std::vector<std::uint8_t> rgb{};
};

}  // namespace berm
