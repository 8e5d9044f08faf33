#pragma once

#include <vector>

namespace berm {

/// A grid of heights with NaN where they are unknown.
struct Membrane {
  int width = 0;
  int height = 0;
  std::vector<double> values;

  /// Gives each unknown height about the mean of its neighbours, as a soap film would. The result
  /// never leaves the range of the known heights, so it makes no pit. With none known, it stays
  /// NaN.
  void relax();

  /// Bilinear, with the samples at whole coordinates.
  double at(double x, double y) const;
};

}  // namespace berm
