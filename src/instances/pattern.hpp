#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <berm/geometry.hpp>

namespace berm {

/// A place where something may grow.
struct Seedling {
  Vec2 position;
  /// Random, and its own.
  std::uint64_t bits;
};

/// The points of an endless, even pattern that are in an area or near it, always in the same order.
/// There is one to each square of `spacing` on average, and no two are nearer than 0.6 of it.
std::vector<Seedling> pattern_about(const Area& area, double spacing, std::uint64_t seed);

/// Smooth noise with features about 1 across, spread about evenly over 0 to 1.
/// It keeps the corners of the last cells that it met, since neighbours mostly share them.
class Clumpiness {
 public:
  explicit Clumpiness(std::uint64_t seed) : seed_(seed) {}
  double at(Vec2 point);

 private:
  struct Cell {
    std::int64_t x = INT64_MIN;
    std::int64_t y = 0;
    std::array<double, 4> corners{};
  };

  static double value_in(Cell& cell, Vec2 point, std::uint64_t seed);

  std::uint64_t seed_;
  /// For each octave.
  std::array<Cell, 3> cells_{};
};

/// The low 16 of some random bits, as a share from 0 up to 1.
inline double share_in(std::uint64_t bits) { return static_cast<double>(bits & 0xFFFFU) / 0x10000; }

}  // namespace berm
