// Where a line comes back near itself, rays are sent sideways from it. Wherever the stretches that
// have a say change along a ray, the place is narrowed down by halving, and it is on a seam if the
// range of allowed heights jumps there. A ray ends where another stretch is the nearest.

#include <utility>

#include "base/try.hpp"
#include "earthworks/rims.hpp"
#include "earthworks/stretches.hpp"

namespace berm {
namespace {

/// Inside a graded curve, each chord makes a smaller step against the next.
constexpr double least_jump_mm = 250;

double jump_between(const HeightLimits& one, const HeightLimits& other) {
  return std::max(std::abs(other.low - one.low), std::abs(other.high - one.high));
}

class SeamWalk {
 public:
  SeamWalk(const StationLine& line, const Area& area, double step, Wall::Side side,
           const VisitRim& visit)
      : line_(line), area_(grown(area, 5 * step)), step_(step), side_(side), visit_(visit) {}

  /// `near` are all the elements that can reach where its rays go.
  Result<void> follow(const Element& element, Elements near) {
    const double start = line_.station_of(element);
    for (std::int64_t i = ceil_to_int(start / step_);
         static_cast<double>(i) * step_ < start + element.length; ++i) {
      element_ = &element;
      station_ = static_cast<double>(i) * step_;
      const std::array ends{point_at(0), point_at(line_.radius() + 2 * step_)};
      if (overlap(area_, joined({ends[0], ends[0]}, {ends[1], ends[1]}))) {
        choose_elements(near, ends);
        send_ray();
      }
      BERM_TRY(close_seams(station_));
    }
    return {};
  }

  /// Those that did not get as far as a station.
  Result<void> close_seams(double station) {
    const auto is_over = [&](const Rim& seam) {
      return seam.points.back().station < to_metres(station - 1);
    };
    for (const Rim& seam : open_) {
      if (is_over(seam) && seam.points.size() > 1) {
        BERM_TRY(visit_(seam));
      }
    }
    std::erase_if(open_, is_over);
    return {};
  }

 private:
  struct Sample {
    double distance;
    HeightLimits allowed;
    int count;
    /// -1, 0 or 1, as the nearest stretch is before the ray's own, that one or beyond it.
    int owner;

    bool is_like(const Sample& other) const { return count == other.count && owner == other.owner; }
  };

  Vec2 point_at(double distance) const {
    return element_->point(station_ - line_.station_of(*element_),
                           side_ == Wall::Side::left ? distance : -distance);
  }

  /// An element that the ray stays before or beyond is no stretch, and is the nearest only if it
  /// sticks out of a sharp corner.
  void choose_elements(Elements near, const std::array<Vec2, 2>& ends) {
    const auto is_sharp = [](const Element* element) {
      return dot(element->arrival, element->direction) < 0.99;
    };
    near_.clear();
    for (std::size_t i = 0; i < near.size(); ++i) {
      const Element& element = *near[i];
      const auto is_before = [&](Vec2 end) {
        return std::max(element.local(end).x, dot(end - plan(element.start), element.arrival)) < -1;
      };
      const auto is_beyond = [&](Vec2 end) { return element.local(end).x > element.length + 1; };
      if (element.varies || element.ends_line || is_sharp(&element) ||
          is_sharp(near[std::min(i + 1, near.size() - 1)]) ||
          !(std::ranges::all_of(ends, is_before) || std::ranges::all_of(ends, is_beyond)))
        near_.push_back(&element);
    }
  }

  Sample sample(double distance) {
    const auto [allowed, nearest, count] =
        stretches_.verdict(near_, point_at(distance), line_.radius());
    const double beyond =
        nearest == nullptr ? 0 : line_.station_of(*nearest->element) + nearest->along - station_;
    const double slack = step_ + distance / 4;
    return {distance, allowed, count, beyond > slack ? 1 : beyond < -slack ? -1 : 0};
  }

  /// Over a short way, no batter climbs enough to make up for a seam's jump.
  static bool may_hide_seam(const Sample& inner, const Sample& outer) {
    return outer.distance - inner.distance > least_jump_mm / 4 ||
           jump_between(inner.allowed, outer.allowed) > least_jump_mm / 2;
  }

  void send_ray() {
    for (Sample inner = sample(1); inner.owner == 0 && inner.count > 0;) {
      Sample outer = sample(inner.distance + step_);
      if (outer.count == 0) return;
      if (!outer.is_like(inner)) {
        while (outer.distance - inner.distance > 0.01 && may_hide_seam(inner, outer)) {
          const Sample middle = sample((inner.distance + outer.distance) / 2);
          (middle.is_like(inner) ? inner : outer) = middle;
        }
        // A seam between two stretches is the earlier one's.
        if (outer.count > 0 && outer.owner >= 0) note(inner.allowed, outer);
      }
      inner = outer;
    }
  }

  void note(const HeightLimits& inner, const Sample& beyond) {
    const HeightLimits& outer = beyond.allowed;
    if (jump_between(inner, outer) < least_jump_mm) return;
    const RimPoint point{in_metres(point_at(beyond.distance)),
                         to_metres(round_to_int(station_)),
                         {to_metres(inner.low), to_metres(inner.high)},
                         {to_metres(outer.low), to_metres(outer.high)}};
    const auto distance_to = [&](const Rim& seam) {
      const RimPoint& last = seam.points.back();
      return last.station < point.station
                 ? length(point.position - last.position) / to_metres(step_)
                 : HUGE_VAL;
    };
    const auto seam = std::ranges::min_element(open_, {}, distance_to);
    if (seam == open_.end() || distance_to(*seam) > 4) {
      open_.push_back({.side = side_, .points = {point}});
      return;
    }
    const RimPoint last = seam->points.back();
    const std::int64_t steps = ceil_to_int(distance_to(*seam) - 1e-6);
    for (std::int64_t i = 1; i < steps; ++i) {
      seam->points.push_back(last);
      seam->points.back().position =
          last.position +
          (point.position - last.position) * (static_cast<double>(i) / static_cast<double>(steps));
    }
    seam->points.push_back(point);
  }

  const StationLine& line_;
  /// With room for a seam to be followed into it.
  Area area_;
  double step_;
  Wall::Side side_;
  const VisitRim& visit_;
  Stretches stretches_;
  /// Those that can have a say along the ray.
  std::vector<const Element*> near_;
  /// Where the ray starts.
  const Element* element_ = nullptr;
  double station_ = 0;
  std::vector<Rim> open_;
};

/// Whether the line has turned far, or been away, between an element and one of those near it.
bool is_revisited(const StationLine& line, const Element& element, Elements near) {
  double reached = line.station_of(*near.front());
  return std::ranges::any_of(near, [&](const Element* other) {
    const double start = line.station_of(*other);
    return start > std::exchange(reached, start + other->length) + 1 ||
           dot(other->direction, element.direction) < 0.5;
  });
}

}  // namespace

Result<void> walk_seams(const StationLine& line, Elements elements, const Area& area, double step,
                        const VisitRim& visit) {
  std::array walks{SeamWalk(line, area, step, Wall::Side::left, visit),
                   SeamWalk(line, area, step, Wall::Side::right, visit)};
  for (const Element* element : elements) {
    const double start = line.station_of(*element);
    const bool has_ray =
        static_cast<double>(ceil_to_int(start / step)) * step < start + element->length;
    if (element->in_span || !has_ray) continue;
    const std::vector<const Element*> near = line.near(element->area(), 2 * line.radius());
    if (!is_revisited(line, *element, near)) continue;
    for (SeamWalk& walk : walks) {
      BERM_TRY(walk.follow(*element, near));
    }
  }
  for (SeamWalk& walk : walks) {
    BERM_TRY(walk.close_seams(HUGE_VAL));
  }
  return {};
}

}  // namespace berm
