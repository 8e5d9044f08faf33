#pragma once

#include <algorithm>
#include <array>

#include <berm/earthworks.hpp>
#include <berm/result.hpp>

#include "earthworks/millimetres.hpp"
#include "earthworks/table.hpp"

namespace berm {

/// Of one side of a formation or of a batter, in metres.
inline constexpr double max_width = 500;

/// Checks a side, and rounds its lengths.
Result<Side> settle_side(Side side);

/// A Side in millimetres.
struct Flank {
  double half_width = 0;
  double reach = 0;
  double cut_slope = 1;
  double fill_slope = 1;
  double ditch_depth = 0;
  double ditch_width = 0;
  double bench_height = 1;
  double bench_width = 0;
  /// To the edge of the asphalt; below 0 if the line does not say. It does not shape the ground,
  /// and so is not among the `fields`.
  double paved = -1;

  static constexpr std::array fields{&Flank::half_width,   &Flank::reach,       &Flank::cut_slope,
                                     &Flank::fill_slope,   &Flank::ditch_depth, &Flank::ditch_width,
                                     &Flank::bench_height, &Flank::bench_width};

  /// `width` is the corridor's.
  static Flank of(const Side& side, double width = 0);

  /// The heights that it allows the ground at a distance from a formation of height `z`.
  double lowest(double z, double gap) const { return z - climb(gap, fill_slope); }
  double highest(double z, double gap) const {
    if (ditch_depth == 0 && ditch_width == 0) return z + climb(gap, cut_slope);
    return z - std::min(climb(gap, fill_slope), ditch_depth) +
           climb(std::max(0.0, gap - ditch_depth * fill_slope - ditch_width), cut_slope);
  }

  /// The height that a batter gains over a distance.
  double climb(double run, double slope) const {
    if (bench_width == 0) return run / slope;
    const double period = bench_height * slope + bench_width;
    const auto benches = static_cast<double>(floor_to_int(run / period));
    return benches * bench_height + std::min(bench_height, (run - benches * period) / slope);
  }

  friend bool operator==(const Flank&, const Flank&) = default;
};

Flank mix(const Flank& from, const Flank& to, double share);

struct CrossSection {
  Flank left;
  Flank right;

  const Flank& side(double lateral) const { return lateral >= 0 ? left : right; }

  /// How far from the line it can shape the ground.
  double radius() const {
    return std::max(left.half_width + left.reach, right.half_width + right.reach) + hair_mm;
  }

  friend bool operator==(const CrossSection&, const CrossSection&) = default;
};

inline CrossSection mix(const CrossSection& from, const CrossSection& to, double share) {
  return {mix(from.left, to.left, share), mix(from.right, to.right, share)};
}

/// Of a formation or a running surface, in metres.
struct HalfWidths {
  double left;
  double right;

  double middle() const { return (left - right) / 2; }
  double on(double lateral) const { return lateral >= 0 ? left : right; }
  double mean() const { return (left + right) / 2; }
};

/// The greatest on each side between two stations, and the least anywhere.
HalfWidths widest(const Table<CrossSection>& sections, double from, double to);
HalfWidths narrowest(const Table<CrossSection>& sections);

}  // namespace berm
