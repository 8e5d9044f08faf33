#pragma once

#include "support/support.hpp"

namespace berm::test {

/// The state that it leaves depends on `turn % 3` alone.
inline std::vector<Edit> edits_of_turn(int turn) {
  const double height = turn % 3;
  return {Flatten{hard({64, 64}, 20), height}, Plate{"yard", {{0, 0}, {9, 0}, {0, 9}}, height},
          FillBlocks{{0, 0, 0}, {3, 3, 3}, turn % 3 == 0 ? "stone" : "dirt"}};
}

}  // namespace berm::test
