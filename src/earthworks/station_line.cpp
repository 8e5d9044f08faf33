// A line is cut into at most 1,024 runs of legs, each laid out from its own start. A new form of a
// line keeps every run whose points and tables are unchanged. Searches go through two levels of
// boxes, the runs' and then their elements', and last test the element's own rectangle.

#include "earthworks/station_line.hpp"

namespace berm {
namespace {

/// Laying a line again looks at every run, and lays each one that differs.
constexpr std::size_t most_runs = 1024;

std::size_t legs_in_a_run(std::span<const Waypoint> points) {
  return (points.size() - 2) / most_runs + 1;
}

/// Separates the area from the element's rectangle along the element's own axes. The boxes of
/// the tree have tried the other two.
bool may_come_near(const Element& element, const Area& area, double radius) {
  const Vec2 middle = element.local(centre(area));
  const Vec2 half = extent(area) * 0.5;
  const Vec2 direction{std::abs(element.direction.x), std::abs(element.direction.y)};
  return element.overshoot(middle.x) <= radius + dot(half, direction) &&
         std::abs(middle.y) <= radius + dot(half, {direction.y, direction.x});
}

bool agree_about(std::span<const Waypoint> a, std::span<const Waypoint> b, std::size_t first,
                 std::size_t last) {
  first -= std::min(first, waypoint_influence);
  const std::size_t count = std::min(last + waypoint_influence + 1, a.size()) - first;
  return std::ranges::equal(a.subspan(first, count), b.subspan(first, count));
}

}  // namespace

template <class Take>
void StationLine::for_each_run(std::span<const Waypoint> points, const StationLine* earlier,
                               Take take) {
  // A point of a closed line has a say on both sides of the seam.
  if (earlier != nullptr && (earlier->points_.size() != points.size() || points.front().is_seam))
    earlier = nullptr;
  const std::size_t legs = points.size() - 1;
  const std::size_t legs_per_run = legs_in_a_run(points);
  for (std::size_t first = 0; first < legs; first += legs_per_run) {
    const std::size_t last = std::min(first + legs_per_run, legs);
    const auto* old = earlier != nullptr ? &earlier->runs_[first / legs_per_run] : nullptr;
    if (old != nullptr && agree_about(points, earlier->points_, first, last)) {
      take((*old)->chords(), old);
      continue;
    }
    const Chords chords = chords_between(points, first, last);
    take(chords, old != nullptr && (*old)->chords() == chords ? old : nullptr);
  }
}

double StationLine::end_of(const Corridor& corridor, const StationLine* earlier) {
  double end = rounded_mm(corridor.start_station);
  for_each_run(waypoints_of(corridor), earlier,
               [&](const Chords& chords, const auto*) { end += chords.length; });
  return end;
}

StationLine::StationLine(const Corridor& corridor, const StationLine* earlier)
    : points_(waypoints_of(corridor)),
      station_tables_(StationTables::of(corridor)),
      starts_{rounded_mm(corridor.start_station)} {
  for_each_run(points_, earlier, [&](const Chords& chords, const std::shared_ptr<const Run>* old) {
    StationTables part = station_tables_.between(end(), end() + chords.length);
    // NOLINTBEGIN(performance-move-const-arg): it is moved, through make_shared.
    runs_.push_back(old != nullptr && (*old)->station_tables() == part
                        ? *old
                        : std::make_shared<Run>(static_cast<std::uint32_t>(runs_.size()), chords,
                                                std::move(part)));
    // NOLINTEND(performance-move-const-arg)
    starts_.push_back(end() + chords.length);
    size_ += chords.points.size() - 1;
  });
  boxes_ = BoxTree(runs_.size(), [&](std::size_t i) { return runs_[i]->boxes().whole(); });
  for (const auto& key : station_tables_.sections) radius_ = std::max(radius_, key.value.radius());
}

const Element& StationLine::element_at(double station) const {
  const std::size_t run =
      std::upper_bound(starts_.begin() + 1, starts_.end() - 1, station) - starts_.begin() - 1;
  const std::vector<Element>& elements = runs_[run]->elements();
  return std::ranges::upper_bound(elements.begin() + 1, elements.end(), station - starts_[run], {},
                                  &Element::offset)[-1];
}

const Element* StationLine::before(const Element& element) const {
  if (element.starts_line()) return nullptr;
  if (&element != runs_[element.run]->elements().data()) return &element - 1;
  return &runs_[(element.run + runs_.size() - 1) % runs_.size()]->elements().back();
}

const Element* StationLine::after(const Element& element) const {
  if (element.ends_line) return nullptr;
  if (&element != &runs_[element.run]->elements().back()) return &element + 1;
  return runs_[(element.run + 1) % runs_.size()]->elements().data();
}

double StationLine::station_after(std::size_t point) const {
  const std::size_t legs_per_run = legs_in_a_run(points_);
  return starts_[point / legs_per_run] +
         chords_between(points_, point - point % legs_per_run, point).length;
}

StationLine::Place StationLine::at(double station) const {
  const Element& element = element_at(station);
  const double along = station - station_of(element);
  const Vec2 position = element.point(along);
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

std::vector<const Element*> StationLine::between(double from, double to) const {
  const Element* last = &element_at(std::max(from, to));
  std::vector<const Element*> found{&element_at(from)};
  while (found.back() != last) found.push_back(after(*found.back()));
  return found;
}

template <class TakeWhole, class Take>
void StationLine::search(const Area& area, double radius, const TakeWhole& take_whole,
                         const Take& take) const {
  const Area around = grown(area, radius);
  boxes_.search(around, take_whole, [&](std::size_t run, const BoxTree::Box&) {
    runs_[run]->boxes().search(around, take_whole, [&](std::size_t index, const BoxTree::Box& box) {
      const Element& element = runs_[run]->elements()[index];
      if (may_come_near(element, area, radius)) take(element, box);
    });
  });
}

std::vector<const Element*> StationLine::near(const Area& area, double radius) const {
  std::vector<const Element*> found;
  search(
      area, radius, [](const BoxTree::Box&) { return false; },
      [&](const Element& element, const BoxTree::Box&) { found.push_back(&element); });
  return found;
}

bool StationLine::comes_near(const Area& area, double radius) const {
  bool found = false;
  search(
      area, radius, [&](const BoxTree::Box&) { return found; },
      [&](const Element&, const BoxTree::Box&) { found = true; });
  return found;
}

HeightRange StationLine::range_near(const Area& area, double radius) const {
  HeightRange range;
  const auto take_inside = [&](const BoxTree::Box& box) {
    const bool inside = shared(box.area, area) == box.area;
    if (inside) range.include(box.heights);
    return inside;
  };
  search(area, radius, take_inside,
         [&](const Element&, const BoxTree::Box& box) { range.include(box.heights); });
  return range;
}

std::vector<Area> StationLine::areas_unlike(const StationLine& other) const {
  if (runs_.size() != other.runs_.size()) return {area()};
  std::vector<Area> areas;
  for (std::size_t i = 0; i < runs_.size(); ++i) {
    const Run& own = *runs_[i];
    const Run& others = *other.runs_[i];
    if (&own != &others &&
        (own.chords() != others.chords() || own.station_tables() != others.station_tables()))
      areas.push_back(own.boxes().whole().area);
  }
  return areas;
}

}  // namespace berm
