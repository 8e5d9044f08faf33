#include "earthworks/structures/frames.hpp"

#include <algorithm>

namespace berm {
namespace {

/// Of the cant between two frames, so that a face is nearly flat.
constexpr double greatest_twist = 0.004;

Frame frame_on(const StationLine& line, const Element& element, double along) {
  const Vec2 at = element.point(along);
  return {in_metres(Vec3{at.x, at.y, element.height_at(along)}),
          left_of(element.direction),
          element.cant_at(along),
          {element.flank_at(along, 1), element.flank_at(along, -1)},
          to_metres(line.station_of(element) + along)};
}

/// Frame::left at the corner where an element starts.
Vec2 mitre_of(const Element& element) {
  return left_of(element.arrival + element.direction) *
         (1 / std::max(0.25, 1 + dot(element.arrival, element.direction)));
}

/// A long straight keeps its own ends, so that it is the same whatever part of it is built.
bool needs_frame_between(const Element& one, const Element& next) {
  constexpr double long_straight_mm = 8000;
  const auto changes = [](const Element& element) {
    return element.varies || element.cant_change != 0;
  };
  const bool bends = one.direction != next.direction ||
                     std::abs(one.rise / one.length - next.rise / next.length) > 1e-9;
  return changes(one) || changes(next) ||
         (bends && std::max(one.length, next.length) > long_straight_mm);
}

/// The chords from one point that pass near to all the points that have followed it.
class Sleeve {
 public:
  Sleeve(Vec3 start, Vec2 heading, double tolerance)
      : start_(start), heading_(heading), tolerance_(tolerance) {}

  /// Whether the chord to a point is one of them. If so, later ones must pass near that too.
  bool reach(Vec3 point) {
    const Vec3 run = point - start_;
    const double ahead = dot(plan(run), heading_);
    if (ahead <= reached_) return false;
    reached_ = ahead;
    const Vec2 slope = Vec2{cross(heading_, plan(run)), run.z} * (1 / ahead);
    if (!overlap(slopes_, {slope, slope})) return false;
    // A wheel feels a height more than an eye sees a width.
    const Vec2 slack = Vec2{tolerance_, tolerance_ / 2} * (1 / ahead);
    slopes_ = shared(slopes_, {slope - slack, slope + slack});
    return true;
  }

 private:
  Vec3 start_;
  Vec2 heading_;
  double tolerance_;
  double reached_ = 0;
  /// Sideways as x, and upward as y.
  Area slopes_{{-HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, HUGE_VAL}};
};

}  // namespace

Frame Frame::at(const StationLine& line, double station) {
  const Element& element = line.element_at(station * mm_per_metre);
  return frame_on(line, element, station * mm_per_metre - line.station_of(element));
}

std::vector<Frame> frames_between(const StationLine& line, double from, double to,
                                  double tolerance) {
  // Beyond its ends a line is level, so no chord goes past one.
  for (const double end : {to_metres(line.start()), to_metres(line.end())}) {
    if (from > end - 0.01 || to < end + 0.01) continue;
    std::vector<Frame> frames = frames_between(line, from, end, tolerance);
    frames.pop_back();
    std::ranges::copy(frames_between(line, end, to, tolerance), std::back_inserter(frames));
    return frames;
  }
  std::vector<Frame> frames{Frame::at(line, from)};
  const std::vector<const Element*> elements =
      line.between(from * mm_per_metre + 1, to * mm_per_metre - 1);
  Sleeve sleeve(frames.front().position, elements.front()->direction, tolerance);
  const Element* previous = nullptr;
  for (const Element* element : elements) {
    const Vec3 end = element == elements.back()
                         ? Frame::at(line, to).position
                         : frame_on(line, *element, element->length).position;
    const bool reaches = sleeve.reach(end);
    if (previous != nullptr && (!reaches || needs_frame_between(*previous, *element))) {
      frames.push_back(frame_on(line, *element, 0));
      frames.back().left = mitre_of(*element);
      sleeve = Sleeve(frames.back().position, element->direction, tolerance);
      sleeve.reach(end);
    }
    previous = element;
    const std::int64_t steps = ceil_to_int(std::abs(element->cant_change) / greatest_twist);
    for (std::int64_t i = 1; i < steps; ++i) {
      const double along = element->length * static_cast<double>(i) / static_cast<double>(steps);
      const double station = to_metres(line.station_of(*element) + along);
      if (station > from && station < to) frames.push_back(frame_on(line, *element, along));
    }
  }
  frames.push_back(Frame::at(line, to));
  frames.back().left = left_of(elements.back()->direction);
  if (const Element& first = line.element_at(line.start()); !first.starts_line()) {
    if (std::abs(from * mm_per_metre - line.start()) < 1) frames.front().left = mitre_of(first);
    if (std::abs(to * mm_per_metre - line.end()) < 1) frames.back().left = mitre_of(first);
  }
  return frames;
}

std::vector<std::array<double, 2>> stretches_in(const StationLine& line, const Area& area) {
  std::vector<std::array<double, 2>> stretches;
  for (const Element* element : line.near(in_mm(area), 0)) {
    const auto along = [&](Vec2 corner) {
      return std::clamp(element->local(corner * mm_per_metre).x, 0.0, element->length);
    };
    const auto [first, last] =
        std::minmax({along(area.min), along(area.max), along({area.min.x, area.max.y}),
                     along({area.max.x, area.min.y})});
    const double from = to_metres(line.station_of(*element) + first);
    if (stretches.empty() || from > stretches.back()[1] + to_metres(1))
      stretches.push_back({from, from});
    stretches.back()[1] = to_metres(line.station_of(*element) + last);
  }
  std::erase_if(stretches, [](const auto& stretch) { return stretch[1] - stretch[0] < 0.01; });
  return stretches;
}

}  // namespace berm
