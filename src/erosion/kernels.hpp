#pragma once

#include "erosion/erosion.hpp"

/// The inner loops of erosion, in SIMD. They give the same bits with any instruction set.

namespace berm {

/// The ground at one scale, in its own cells.
struct ErosionLevel {
  Field heights;
  /// Of each cell, by the post to its south-west: the least of its corners'.
  Field weights;
  /// How much water has lately run through each cell, where 1 is an even sheet; and the drops of
  /// this shower.
  Field flow{heights.width, heights.height};
  Field visits{heights.width, heights.height};
};

/// A drop takes so many steps, each a cell long.
inline constexpr int drop_steps = 44;
inline constexpr int drops_together = 64;

/// Cells, the ends left out.
struct CellBlock {
  int west;
  int south;
  int east;
  int north;
};

/// Lets `drops_together` drops fall on a block. `appetite` is how many cells of earth one carries
/// down a slope of 1.
void rain_on(const CellBlock& block, float appetite, std::uint64_t seed, ErosionLevel& level);

/// For the inner posts of an inner row: how readily the ground slides there. `pace` is from 0 to 1.
void find_mobility(const ErosionLevel& level, int y, float talus, float pace, float* mobility);

/// Gives the inner posts of an inner row of `to`, with each edge moving earth as the mean of its
/// ends' `mobility` allows. An end that has none stops it.
void slide(const Field& from, const Field& mobility, int y, Field& to);

}  // namespace berm
