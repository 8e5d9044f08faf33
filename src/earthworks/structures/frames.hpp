#pragma once

#include <array>
#include <vector>

#include "earthworks/station_line.hpp"

/// Structures are drawn in metres.

namespace berm {

/// A cross-section of a line.
struct Frame {
  Vec3 position;
  /// A metre to the left; longer at a corner, so that the sides stay parallel.
  Vec2 left;

  double cant = 0;
  CrossSection section{};
  /// As in Frame::at.
  double station = 0;

  static Frame at(const StationLine& line, double station);

  /// Of a point given as lateral and height. What lies on the formation tilts with it, and what
  /// stands high above it does not.
  Vec3 point(Vec2 offset) const {
    const double tilt = cant * std::clamp((3 - offset.y) / 2, 0.0, 1.0);
    return position + Vec3{left.x * offset.x, left.y * offset.x, offset.y + tilt * offset.x};
  }
};

/// A frame is left out if that moves the line by less than this many metres.
inline constexpr double sweep_tolerance = 0.01;

/// Frames from one station to a greater one, no more of them than its bends need.
std::vector<Frame> frames_between(const StationLine& line, double from, double to,
                                  double tolerance = sweep_tolerance);

/// The stretches of a line that come near an area, as pairs of stations.
std::vector<std::array<double, 2>> stretches_in(const StationLine& line, const Area& area);

}  // namespace berm
