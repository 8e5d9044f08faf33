#pragma once

#include <cstdint>
#include <vector>

#include <berm/host.hpp>
#include <berm/result.hpp>

namespace berm {

/// Values in the order of a Window.
struct Field {
  int width = 0;
  int height = 0;
  std::vector<float> values = std::vector<float>(static_cast<std::size_t>(width) * height);

  float* row(int y) { return &values[static_cast<std::size_t>(y) * width]; }
  const float* row(int y) const { return &values[static_cast<std::size_t>(y) * width]; }
};

struct ErosionSettings {
  /// As in Erode.
  double strength = 1;
  /// In cells.
  double size = 64;
  /// The steepest rise over run that does not slump.
  double talus = 1;
  std::uint64_t seed = 0;
};

/// How far each post has moved, in cells.
struct Eroded {
  Field rises;
  /// From 0 to 1: how much of a channel each post is in.
  Field channels;
};

/// `heights` are in cells, about zero. `weights` are from 0 to 1, and 0 on the two outermost rows
/// and columns. A post of weight 0 does not move, and the rises add up to less than zero only by
/// what is washed onto such posts.
Result<Eroded> erode(Field heights, const Field& weights, const ErosionSettings& settings,
                     const Executor& executor, const Progress& progress);

}  // namespace berm
