#pragma once

#include <vector>

#include "base/vectors.hpp"
#include "earthworks/station_line.hpp"

/// A line's true shape, in plan and in height, as short pieces. Lengths are metres, angles radians,
/// and stations are counted straight on.

namespace berm {

/// A line from a file, or a fitted profile, is many short straights that stand for a curve. This is
/// how that curve's angle differs from one straight's, at its start and for each metre on.
struct Smoothing {
  double start = 0;
  double rate = 0;

  double at(double along) const { return start + rate * along; }
};

/// The cosine and sine of an angle of up to a quarter of a radian.
inline Vec2 direction_of_small(double angle) {
  const double square = angle * angle;
  return {
      1 - square * (1.0 / 2 - square * (1.0 / 24 - square * (1.0 / 720 - square * (1.0 / 40320)))),
      angle * (1 - square * (1.0 / 6 - square * (1.0 / 120 - square * (1.0 / 5040))))};
}

/// A straight, or a part of an arc or a clothoid that turns little.
struct PlanPiece {
  double station = 0;
  double length = 0;
  Vec2 start;
  Vec2 direction;
  double heading = 0;
  /// At its start, and for each metre on.
  double curvature = 0;
  double curvature_rate = 0;
  Smoothing smoothing{};
  /// Of the curve that a straight stands for.
  double smoothed_curvature = 0;

  bool is_straight() const { return curvature == 0 && curvature_rate == 0; }
  double turn_at(double along) const { return along * (curvature + curvature_rate * along / 2); }
  /// From its own frame, with x along its first direction, to the world's.
  Vec2 turned(Vec2 local) const { return direction * local.x + left_of(direction) * local.y; }

  /// In its own frame, by Gauss's rule of three points.
  Vec2 local_point(double along) const {
    if (is_straight()) return {along, 0};
    constexpr double outer = 0.11270166537925831;
    const auto at = [&](double share) { return direction_of_small(turn_at(along * share)); };
    return ((at(outer) + at(1 - outer)) * (5.0 / 18) + at(0.5) * (8.0 / 18)) * along;
  }
  Vec2 point(double along) const { return start + turned(local_point(along)); }
  /// It is no further than this from its chord.
  double bulge() const {
    return length * length / 8 *
           std::max(std::abs(curvature), std::abs(curvature + curvature_rate * length)) * 1.01;
  }
};

/// An even grade, or a parabola.
struct HeightPiece {
  double station = 0;
  double length = 0;
  double height = 0;
  /// At its start, and for each metre on.
  double grade = 0;
  double grade_rate = 0;
  Smoothing smoothing{};

  double height_at(double along) const { return height + along * (grade + grade_rate * along / 2); }
};

struct Pieces {
  std::vector<PlanPiece> plan;
  std::vector<HeightPiece> heights;
};

Pieces pieces_of(const StationLine& line);

}  // namespace berm
