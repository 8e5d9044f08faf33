#pragma once

#include <algorithm>
#include <cmath>

#include <berm/geometry.hpp>

#include "base/vectors.hpp"

/// The geometry of a corridor. All lengths here are in millimetres, held in doubles: whole numbers
/// and their differences are exact, so a line bakes the same wherever it lies.

namespace berm {

/// Lengths this close count as equal, so that rounding cannot decide which side of a boundary a
/// post on it falls.
inline constexpr double hair_mm = 1e-3;

/// A corridor's cross-section.
struct Section {
  double left = 0;
  double right = 0;
  double reach = 0;
  double cut_slope = 1;
  double fill_slope = 1;

  double half_width(double lateral) const { return lateral >= 0 ? left : right; }

  /// How far from the line it can shape the ground.
  double radius() const { return std::max(left, right) + reach + hair_mm; }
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
