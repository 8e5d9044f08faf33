#pragma once

#include <algorithm>
#include <cmath>

#include <berm/geometry.hpp>

#include "base/units.hpp"
#include "base/vectors.hpp"

/// The geometry of a corridor. All lengths here are in millimetres, held in doubles: whole numbers
/// and their differences are exact, so a line bakes the same wherever it lies.

namespace berm {

/// Lengths this close count as equal, so that rounding cannot decide which side of a boundary a
/// post on it falls.
inline constexpr double hair_mm = 1e-3;

inline Vec3 in_metres(Vec3 mm) { return {to_metres(mm.x), to_metres(mm.y), to_metres(mm.z)}; }
inline Area in_metres(const Area& mm) { return {in_metres(mm.min), in_metres(mm.max)}; }
/// A little larger, for the sake of rounding.
inline Area in_mm(const Area& area) {
  return grown({area.min * mm_per_metre, area.max * mm_per_metre}, 1);
}

inline Vec2 left_of(Vec2 direction) { return {-direction.y, direction.x}; }

/// A feature's cross-section.
struct Section {
  double left = 0;
  double right = 0;
  double reach = 0;
  double cut_slope = 1;
  double fill_slope = 1;

  double half_width(double lateral) const { return lateral >= 0 ? left : right; }

  /// The heights that it allows the ground at a distance from a formation of height `z`.
  double lowest(double z, double gap) const { return z - gap / fill_slope; }
  double highest(double z, double gap) const { return z + gap / cut_slope; }

  /// How far from the line it can shape the ground.
  double radius() const { return std::max(left, right) + reach + hair_mm; }
};

/// How a cutting narrows toward a portal, as one element sees it.
struct Fold {
  /// 0 if there is none.
  double length = 0;
  /// The reach that is left at the facade.
  double left = 0;
  double right = 0;
  /// How far outward of the facade the element starts.
  double start = 0;

  double cap(double reach, double lateral, double outward) const {
    if (length == 0 || outward >= length) return reach;
    const double overhang = lateral >= 0 ? left : right;
    return overhang + (reach - overhang) * std::max(0.0, outward) / length;
  }
};

/// One straight of a station line. It is measured from its own start and knows no station, so it
/// stays as it is when the line changes elsewhere.
struct Element {
  Vec3 start;
  Vec2 direction;
  double length;
  /// From start to end.
  double rise;
  /// The direction of the element before it; zero at the start of the line.
  Vec2 arrival;
  bool ends_line;
  /// An element is wholly inside a span or outside. One outside may touch a span at either end.
  bool in_span = false;
  bool after_span = false;
  bool before_span = false;
  /// Toward the next tunnel's entry, and from the last one's exit.
  Fold ahead{};
  Fold behind{};

  /// Whether a distance along it is at a station of a span.
  bool is_spanned(double along) const {
    return in_span || (after_span && along < hair_mm) || (before_span && along > length - hair_mm);
  }

  /// How far its batter may run, to one side.
  double reach_at(double reach, double along, double lateral) const {
    if (ahead.length == 0 && behind.length == 0) return reach;
    along = std::clamp(along, 0.0, length);
    return std::min({reach, ahead.cap(reach, lateral, ahead.start - along),
                     behind.cap(reach, lateral, behind.start + along)});
  }

  bool starts_line() const { return arrival == Vec2{}; }
  Vec2 end() const { return plan(start) + direction * length; }

  /// A point as x along the element and y to the left of it.
  Vec2 local(Vec2 point) const {
    const Vec2 offset = point - plan(start);
    return {dot(offset, direction), cross(direction, offset)};
  }

  /// How far a distance along it falls short of its start or beyond its end.
  double overshoot(double along) const { return std::max({0.0, -along, along - length}); }

  double height_at(double along) const {
    return start.z + rise * (std::clamp(along, 0.0, length) / length);
  }
};

}  // namespace berm
