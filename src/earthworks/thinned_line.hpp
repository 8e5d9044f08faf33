#pragma once

#include <optional>

#include "earthworks/design.hpp"
#include "earthworks/earthwork.hpp"

namespace berm {

/// A dense line with most of its points left out, for finding its walls. Each point of a rim is
/// tried against all of the elements near it, and each kink in a noisy survey would get a rim of
/// its own, though no grid shows such detail.
class ThinnedLine {
 public:
  /// Nothing unless there is much to leave out.
  static std::optional<ThinnedLine> of(const Design& design);

  const StationLine& line() const { return line_; }
  /// Passes its rims on with the stations of the true line. `visit` must outlive the result.
  VisitRim with_true_stations(const VisitRim& visit) const;

 private:
  ThinnedLine(const Corridor& corridor, Table<double> true_stations)
      : line_(corridor), true_stations_(std::move(true_stations)) {}

  StationLine line_;
  /// By its own, in millimetres.
  Table<double> true_stations_;
};

}  // namespace berm
