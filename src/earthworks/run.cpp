// A run's chords are cut at every station where a table has an entry or a span has an end. Each
// piece is an Element, along which height, cant and section all change evenly.

#include "earthworks/run.hpp"

#include <utility>

namespace berm {
namespace {

/// A break this near the end of a chord, or another break, is taken to be at it.
constexpr double snap_mm = 0.5;

}  // namespace

BoxTree::Box box_around(const Element& element) {
  auto [low, high] = std::minmax({element.start.z, element.start.z + element.rise});
  double widest = 0;
  double deepest = 0;
  for (const auto& key : std::span(element.section, element.varies ? 2 : 1)) {
    widest = std::max({widest, key.value.left.half_width, key.value.right.half_width});
    deepest = std::max({deepest, key.value.left.ditch_depth, key.value.right.ditch_depth});
  }
  const double tilt =
      widest * std::max(std::abs(element.cant), std::abs(element.cant + element.cant_change));
  return {
      element.area(),
      {clamp_height(floor_to_int(low - tilt - deepest)), clamp_height(ceil_to_int(high + tilt))}};
}

Run::Run(std::uint32_t index, Chords chords, StationTables station_tables)
    : chords_(std::move(chords)), station_tables_(std::move(station_tables)) {
  const std::vector<Vec3>& points = chords_.points;
  std::vector<double> breaks = station_tables_.breaks(chords_.length);
  elements_.reserve(points.size() - 1 + breaks.size());
  breaks.push_back(HUGE_VAL);
  const double* next = breaks.data();
  Vec2 arrival = chords_.arrival;
  double reached = 0;
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const Vec3 step = points[i + 1] - points[i];
    const double length = berm::length(plan(step));
    const Vec2 direction = unit(plan(step));
    for (double from = 0; from < length;) {
      while (*next - reached < from + snap_mm) ++next;
      const double to = *next - reached < length - snap_mm ? *next - reached : length;
      apply_tables(elements_.emplace_back(Element{
          .start =
              points[i] + Vec3{direction.x * from, direction.y * from, step.z * (from / length)},
          .direction = direction,
          .length = to - from,
          .rise = step.z * ((to - from) / length),
          .arrival = std::exchange(arrival, direction),
          .offset = in_ticks(reached + from),
          .run = index}));
      from = to;
    }
    reached += length;
  }
  elements_.back().ends_line = chords_.ends_line;
  boxes_ = BoxTree(elements_.size(), [&](std::size_t i) { return box_around(elements_[i]); });
}

void Run::apply_tables(Element& element) const {
  const double from = element.offset;
  const double to = from + element.length;
  if (!station_tables_.levels.empty()) {
    element.start.z = station_tables_.height_at(from);
    element.rise = station_tables_.height_at(to) - element.start.z;
  }
  element.cant = value_at(station_tables_.cant, from);
  element.cant_change = value_at(station_tables_.cant, to) - element.cant;
  const double middle = (from + to) / 2;
  const Key<CrossSection>* key = element.section = key_at(station_tables_.sections, middle);
  element.varies = key != &station_tables_.sections.back() && key->station < middle &&
                   key[0].value != key[1].value;
  mark_spans(element);
}

void Run::mark_spans(Element& element) const {
  const std::vector<Gap>& gaps = station_tables_.gaps;
  const double middle = element.offset + element.length / 2;
  const auto next = std::ranges::lower_bound(gaps, middle, {}, &Gap::to);
  element.in_span = next != gaps.end() && next->from < middle;
  if (element.in_span) return;
  if (next != gaps.end()) {
    const double distance = next->from - element.offset;
    element.before_span = distance <= element.length + snap_mm + hair_mm;
    element.ahead = next->entry;
    element.ahead.start += distance;
  }
  if (next != gaps.begin()) {
    const double distance = element.offset - next[-1].to;
    element.after_span = distance <= snap_mm + hair_mm;
    element.behind = next[-1].exit;
    element.behind.start += distance;
  }
  // A fold that does not reach it must not be in its cache key.
  if (element.ahead.start - element.length >= element.ahead.length) element.ahead = {};
  if (element.behind.start >= element.behind.length) element.behind = {};
}

}  // namespace berm
