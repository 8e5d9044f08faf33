#pragma once

#include <optional>

#include "earthworks/junctions/kerbs.hpp"
#include "earthworks/structures/frames.hpp"
#include "features/watercourse.hpp"

namespace berm {

/// How the lines about an area meet. All that is built there can share one, on one thread.
class JunctionSurvey {
 public:
  /// How far from its area it must know of features.
  static constexpr double margin = 18;

  JunctionSurvey(Features features, const Area& area);

  const Area& area() const { return area_; }
  const Neighbourhood& neighbourhood() const { return neighbourhood_; }
  Watercourses rivers() const { return rivers_; }
  const Meetings& meetings() const { return meetings_; }
  const std::vector<Kerb>& kerbs() const;

  /// How far a line is moved up at a point of its surface.
  double lift_of(const NearLine& line, Vec3 point) const;
  /// Frames that follow a line's warped surface: between two stations, or for each of its stretches
  /// in the area.
  std::vector<Frame> frames_of(const NearLine& line, double from, double to) const;
  const std::vector<std::vector<Frame>>& frames_of(const NearLine& line) const;

 private:
  Area area_;
  Neighbourhood neighbourhood_;
  Meetings meetings_;
  std::vector<const Watercourse*> rivers_;
  mutable std::optional<std::vector<Kerb>> kerbs_;
  mutable std::vector<std::optional<std::vector<std::vector<Frame>>>> frames_;
};

}  // namespace berm
