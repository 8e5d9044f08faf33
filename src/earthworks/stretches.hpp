#pragma once

#include <span>
#include <vector>

#include "earthworks/earthwork.hpp"
#include "earthworks/element.hpp"

/// What a corridor does to one point.
///
/// The formation is a quadrilateral for each element, with a sector to fill the outside of each
/// corner. A stretch of the line is a place where it comes nearest to the point, locally. Each
/// allows the ground an interval of heights, from its fill batter to its cut batter. The nearest
/// stretch has its way, and each further one narrows the interval unless the two conflict. A
/// stretch in a span, or beyond its reach, is idle: it shapes nothing, and keeps the elements
/// beside it from doing so round its end.

namespace berm {

using Elements = std::span<const Element* const>;

/// Where an element's share of the formation is nearest to a point.
struct Approach {
  const Element* element = nullptr;
  double gap = HUGE_VAL;
  /// Of that place, and of the point.
  double along = 0;
  double lateral = 0;
  /// False if the line goes on to come nearer.
  bool is_stretch = false;
  /// Beyond an end of the line, the part of the gap that is sideways; elsewhere 1.
  double sideways = 1;

  /// Beyond an end of the line one side turns into the other, and ditches run out.
  Flank flank() const;
};

/// Whether a point lies outside the corner at an element's start, or within `margin` of that.
inline bool outside_corner(const Element& element, Vec2 point, double along, double margin = 0) {
  return along < margin && dot(point - plan(element.start), element.arrival) > -margin;
}

Approach nearest_approach(const Element& element, Vec2 point);

bool is_idle(const Approach& approach, Vec2 point);

bool is_on_formation(Elements elements, Vec2 point);

/// What an element allows at a gap from its formation.
inline HeightLimits height_limits_at(const Element& element, const Flank& flank, double along,
                                     double lateral, double gap) {
  double z = element.height_at(along);
  if (element.cant != 0 || element.cant_change != 0)
    z += element.cant_at(along) * std::clamp(lateral, -flank.half_width, flank.half_width);
  gap = gap <= hair_mm ? 0 : gap;
  return {flank.lowest(z, gap), flank.highest(z, gap)};
}

HeightLimits height_limits_of(const Approach& approach);

/// Holds its memory from one point to the next.
class Stretches {
 public:
  struct Verdict {
    HeightLimits allowed;
    /// The nearest that is not idle; null if there is none. It holds until the next verdict.
    const Approach* nearest = nullptr;
    /// How many had a say.
    int count = 0;
  };

  /// `reach` is the greatest that the elements have.
  Verdict verdict(Elements elements, Vec2 point, double reach);

 private:
  void find(Elements elements, Vec2 point, double reach);

  std::vector<Approach> found_;
};

}  // namespace berm
