#include "earthworks/station_line.hpp"

#include <bit>

namespace berm {
namespace {

/// Separates the area from the element's rectangle along the element's own axes. The boxes of
/// the tree have tried the other two.
bool may_come_near(const Element& element, const Area& area, double radius) {
  const Vec2 middle = element.local(centre(area));
  const Vec2 half = extent(area) * 0.5;
  const Vec2 direction{std::abs(element.direction.x), std::abs(element.direction.y)};
  return element.overshoot(middle.x) <= radius + dot(half, direction) &&
         std::abs(middle.y) <= radius + dot(half, {direction.y, direction.x});
}

/// A span's boundary this near a point is taken to be at it.
constexpr double snap_mm = 0.5;

Fold fold_of(const std::optional<Opening>& opening, const Section& section, double from_boundary) {
  if (!opening) return {};
  const double half_head = rounded_mm(opening->head_width) / 2;
  return {rounded_mm(opening->fold), std::max(0.0, half_head - section.left),
          std::max(0.0, half_head - section.right),
          from_boundary - rounded_mm(opening->facade_offset)};
}

}  // namespace

StationLine::StationLine(std::span<const Vec3> points, double start, std::span<const Span> spans,
                         const Section& section)
    : start_(start) {
  lay(points, spans);
  mark(spans, section);
  index();
}

void StationLine::lay(std::span<const Vec3> points, std::span<const Span> spans) {
  elements_.reserve(points.size() + 2 * spans.size());
  std::size_t boundary = 0;
  const auto next_boundary = [&] {
    if (boundary == 2 * spans.size()) return HUGE_VAL;
    return rounded_mm(boundary % 2 == 0 ? spans[boundary / 2].from : spans[boundary / 2].to) -
           end();
  };
  Vec2 arrival;
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const Vec3 run = points[i + 1] - points[i];
    const double length = berm::length(plan(run));
    const Vec2 direction{run.x / length, run.y / length};
    for (double from = 0; from < length;) {
      while (next_boundary() < from + snap_mm) ++boundary;
      const double to = next_boundary() < length - snap_mm ? next_boundary() : length;
      const Vec3 start =
          points[i] + Vec3{direction.x * from, direction.y * from, run.z * (from / length)};
      elements_.push_back(
          {start, direction, to - from, run.z * ((to - from) / length), arrival, false});
      stations_.push_back(end() + from);
      arrival = direction;
      from = to;
    }
    length_ += length;
  }
  elements_.back().ends_line = true;
}

void StationLine::mark(std::span<const Span> spans, const Section& section) {
  // The first span that has not ended.
  std::size_t next = 0;
  for (std::size_t i = 0; i < elements_.size(); ++i) {
    Element& element = elements_[i];
    const double middle = stations_[i] + element.length / 2;
    while (next < spans.size() && rounded_mm(spans[next].to) < middle) ++next;
    element.in_span = next < spans.size() && rounded_mm(spans[next].from) < middle;
    if (i > 0) {
      element.after_span = elements_[i - 1].in_span;
      elements_[i - 1].before_span = element.in_span;
    }
    if (element.in_span) continue;
    if (next < spans.size()) {
      element.ahead =
          fold_of(spans[next].entry, section, rounded_mm(spans[next].from) - stations_[i]);
    }
    if (next > 0) {
      element.behind =
          fold_of(spans[next - 1].exit, section, stations_[i] - rounded_mm(spans[next - 1].to));
    }
    // A fold that does not reach it must not be in its stamp.
    if (element.ahead.start - element.length >= element.ahead.length) element.ahead = {};
    if (element.behind.start >= element.behind.length) element.behind = {};
  }
}

std::size_t StationLine::index_at(double station) const {
  return std::upper_bound(stations_.begin() + 1, stations_.end(), station) - stations_.begin() - 1;
}

StationLine::Place StationLine::at(double station) const {
  const Element& element = elements_[index_at(station)];
  const double along = station - station_of(element);
  const Vec2 position = plan(element.start) + element.direction * along;
  return {{position.x, position.y, element.height_at(along)}, element.direction};
}

StationLine::Offset StationLine::offset_of(std::span<const Element* const> elements,
                                           Vec2 point) const {
  const Element& nearest = *std::ranges::min(elements, {}, [&](const Element* element) {
    const Vec2 local = element->local(point);
    return dot(Vec2{element->overshoot(local.x), local.y}, {element->overshoot(local.x), local.y});
  });
  const Vec2 local = nearest.local(point);
  const double along = std::clamp(local.x, nearest.starts_line() ? -HUGE_VAL : 0,
                                  nearest.ends_line ? HUGE_VAL : nearest.length);
  return {station_of(nearest) + along,
          std::copysign(berm::length(Vec2{local.x - along, local.y}), local.y),
          nearest.height_at(along)};
}

void StationLine::index() {
  const std::size_t leaves = std::bit_ceil(elements_.size());
  boxes_.resize(2 * leaves);
  for (std::size_t i = 0; i < elements_.size(); ++i) {
    const Element& element = elements_[i];
    const auto [low, high] = std::minmax({element.start.z, element.start.z + element.rise});
    boxes_[leaves + i] = {
        joined({plan(element.start), plan(element.start)}, {element.end(), element.end()}),
        {clamp_height(floor_to_int(low)), clamp_height(ceil_to_int(high))}};
  }
  for (std::size_t i = leaves - 1; i >= 1; --i) {
    boxes_[i] = {joined(boxes_[2 * i].area, boxes_[2 * i + 1].area), boxes_[2 * i].heights};
    boxes_[i].heights.include(boxes_[2 * i + 1].heights);
  }
}

template <class TakeWhole, class Take>
void StationLine::search(std::size_t box, const Area& area, double radius, TakeWhole& take_whole,
                         Take& take) const {
  if (!overlap(boxes_[box].area, grown(area, radius)) || take_whole(boxes_[box])) return;
  const std::size_t leaves = boxes_.size() / 2;
  if (box < leaves) {
    search(2 * box, area, radius, take_whole, take);
    search(2 * box + 1, area, radius, take_whole, take);
  } else if (may_come_near(elements_[box - leaves], area, radius)) {
    take(elements_[box - leaves], boxes_[box]);
  }
}

std::vector<const Element*> StationLine::near(const Area& area, double radius) const {
  std::vector<const Element*> found;
  const auto never = [](const Box&) { return false; };
  const auto take = [&](const Element& element, const Box&) { found.push_back(&element); };
  search(1, area, radius, never, take);
  return found;
}

HeightRange StationLine::range_near(const Area& area, double radius) const {
  HeightRange range;
  const auto take_inside = [&](const Box& box) {
    const bool inside = shared(box.area, area) == box.area;
    if (inside) range.include(box.heights);
    return inside;
  };
  const auto take = [&](const Element&, const Box& box) { range.include(box.heights); };
  search(1, area, radius, take_inside, take);
  return range;
}

}  // namespace berm
