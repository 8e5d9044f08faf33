#pragma once

#include <algorithm>
#include <cstdint>

#include "earthworks/cross_section.hpp"

namespace berm {

/// How a cutting narrows toward a portal, as one element sees it.
struct Fold {
  /// 0 if there is none.
  double length = 0;
  double half_head = 0;
  /// How far outward of the facade the element starts.
  double start = 0;

  double cap(const Flank& flank, double outward) const {
    if (length == 0 || outward >= length) return flank.reach;
    const double overhang = std::max(0.0, half_head - flank.half_width);
    return overhang + (flank.reach - overhang) * std::max(0.0, outward) / length;
  }

  friend bool operator==(const Fold&, const Fold&) = default;
};

/// One straight of a station line, along which everything changes evenly. It is measured from its
/// own start and knows no station, so it stays as it is when the line changes elsewhere.
struct Element {
  Vec3 start;
  Vec2 direction;
  double length = 0;
  /// From start to end.
  double rise = 0;
  double cant = 0;
  double cant_change = 0;
  /// The direction of the element before it; zero at the start of the line.
  Vec2 arrival;
  /// In its run's table. If it `varies`, it is on the way from that key to the next.
  const Key<CrossSection>* section = nullptr;
  /// From the start of its run, and which that is.
  double offset = 0;
  std::uint32_t run = 0;
  bool varies = false;
  bool ends_line = false;
  /// An element is wholly inside a span or outside. One outside may touch a span at either end.
  bool in_span = false;
  bool after_span = false;
  bool before_span = false;
  /// Toward the next tunnel's entry, and from the last one's exit.
  Fold ahead{};
  Fold behind{};

  bool starts_line() const { return arrival == Vec2{}; }
  Vec2 point(double along, double lateral = 0) const {
    return plan(start) + direction * along + left_of(direction) * lateral;
  }
  Vec2 end() const { return point(length); }
  Area area() const { return joined({plan(start), plan(start)}, {end(), end()}); }

  /// A point as x along the element and y to the left of it.
  Vec2 local(Vec2 point) const {
    const Vec2 relative = point - plan(start);
    return {dot(relative, direction), cross(direction, relative)};
  }

  /// How far a distance along it falls short of its start or beyond its end.
  double overshoot(double along) const { return std::max({0.0, -along, along - length}); }

  /// Whether a distance along it is at a station of a span.
  bool is_spanned(double along) const {
    return in_span || (after_span && along < hair_mm) || (before_span && along > length - hair_mm);
  }

  // Beyond its ends, each of these gives the value at the end.

  double share_at(double along) const { return std::clamp(along, 0.0, length) / length; }
  double height_at(double along) const { return start.z + rise * share_at(along); }
  double cant_at(double along) const { return cant + cant_change * share_at(along); }

  Flank flank_at(double along, double lateral) const {
    const Flank& first = section[0].value.side(lateral);
    return varies ? mix(first, section[1].value.side(lateral), progress_at(along)) : first;
  }

  double half_width_at(double along, double lateral) const {
    const double first = section[0].value.side(lateral).half_width;
    return varies ? mix(first, section[1].value.side(lateral).half_width, progress_at(along))
                  : first;
  }

  /// How much wider the formation gets on one side, for each unit along it.
  double flare(double lateral) const {
    return varies ? (half_width_at(length, lateral) - half_width_at(0, lateral)) / length : 0;
  }

  /// How far a batter may run, given the folds.
  double reach_at(double along, const Flank& flank) const {
    if (ahead.length == 0 && behind.length == 0) return flank.reach;
    along = std::clamp(along, 0.0, length);
    return std::min({flank.reach, ahead.cap(flank, ahead.start - along),
                     behind.cap(flank, behind.start + along)});
  }

  /// From its key of the section to the next: 0 to 1.
  double progress_at(double along) const {
    return std::clamp((offset - section[0].station + std::clamp(along, 0.0, length)) /
                          (section[1].station - section[0].station),
                      0.0, 1.0);
  }

  /// How far from the line it can shape the ground.
  double radius() const {
    return std::max(section[0].value.radius(), section[varies ? 1 : 0].value.radius());
  }
};

}  // namespace berm
