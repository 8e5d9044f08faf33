#pragma once

#include "base/try.hpp"

namespace berm {

inline Result<void> require_picture_size(int width, int height) {
  constexpr int least = 16;
  constexpr int most = 8192;
  if (width >= least && height >= least && width <= most && height <= most) return {};
  return fail(ErrorCode::limit,
              "the picture would be {} x {} pixels; each side must be from {} to {}", width, height,
              least, most);
}

}  // namespace berm
