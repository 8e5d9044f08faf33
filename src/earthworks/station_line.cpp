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

}  // namespace

StationLine::StationLine(std::span<const Vec3> points)
    : boxes_(2 * std::bit_ceil(points.size() - 1)) {
  const std::size_t leaves = boxes_.size() / 2;
  elements_.reserve(points.size() - 1);
  Vec2 arrival;
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const Vec3 from = points[i];
    const Vec3 to = points[i + 1];
    const double length = berm::length(plan(to - from));
    const Vec2 direction{(to.x - from.x) / length, (to.y - from.y) / length};
    elements_.push_back({from, direction, length, to.z - from.z, arrival, i + 2 == points.size()});
    arrival = direction;
    length_ += length;
    boxes_[leaves + i] = {joined({plan(from), plan(from)}, {plan(to), plan(to)}),
                          {static_cast<std::int32_t>(std::min(from.z, to.z)),
                           static_cast<std::int32_t>(std::max(from.z, to.z))}};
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
