#include "earthworks/station_tables.hpp"

namespace berm {
namespace {

/// How far a vertical curve's chords may stray from it.
constexpr double level_tolerance_mm = 0.25;

Fold fold_of(const std::optional<Opening>& opening) {
  if (!opening || opening->fold == 0) return {};
  return {rounded_mm(opening->fold), rounded_mm(opening->head_width) / 2,
          -rounded_mm(opening->facade_offset)};
}

/// From a level to the next.
double grade_after(const Key<Summit>* level) {
  return (level[1].value.height - level[0].value.height) / (level[1].station - level[0].station);
}

}  // namespace

StationTables StationTables::of(const Corridor& corridor) {
  StationTables all;
  all.levels.reserve(corridor.levels.size());
  for (const auto& [station, height, curve_length] : corridor.levels)
    all.levels.push_back({station_mm(station), {rounded_mm(height), rounded_mm(curve_length)}});
  all.sections = sections_of(corridor);
  for (const auto& [station, slope] : corridor.cant)
    all.cant.push_back({station_mm(station), slope});
  for (const Span& span : corridor.spans) {
    all.gaps.push_back({span.kind, station_mm(span.from), station_mm(span.to), fold_of(span.entry),
                        fold_of(span.exit)});
  }
  return all;
}

StationTables StationTables::between(double from, double to) const {
  StationTables part{excerpt(levels, from, to, 1), excerpt(sections, from, to),
                     excerpt(cant, from, to)};
  // Of the spans on either side only the nearest can fold it.
  auto gap = std::ranges::lower_bound(gaps, from, {}, &Gap::to);
  if (gap != gaps.begin()) --gap;
  for (; gap != gaps.end(); ++gap) {
    if (gap->to + gap->exit.length - gap->exit.start + 1 >= from &&
        gap->from - gap->entry.length + gap->entry.start - 1 <= to)
      part.gaps.push_back({gap->kind, gap->from - from, gap->to - from, gap->entry, gap->exit});
    if (gap->from > to) break;
  }
  return part;
}

double StationTables::height_at(double station) const {
  const Key<Summit>* before = key_at(levels, station);
  if (before == &levels.back() || station <= levels.front().station) return before->value.height;
  double height = before->value.height + grade_after(before) * (station - before->station);
  for (const Key<Summit>* level : {before, before + 1}) {
    const double curve = level->value.curve_length;
    const double inside = curve / 2 - std::abs(station - level->station);
    if (inside > 0 && level != levels.data() && level != &levels.back())
      height += (grade_after(level) - grade_after(level - 1)) * inside * inside / (2 * curve);
  }
  return height;
}

std::vector<double> StationTables::breaks(double length) const {
  std::vector<double> stations;
  for (const Gap& gap : gaps) stations.insert(stations.end(), {gap.from, gap.to});
  for (const auto& key : sections) stations.push_back(key.station);
  for (const auto& key : cant) stations.push_back(key.station);
  for (const Key<Summit>& level : levels) {
    const double curve = level.value.curve_length;
    stations.push_back(level.station);
    if (curve == 0 || &level == levels.data() || &level == &levels.back()) continue;
    const double bend = std::abs(grade_after(&level) - grade_after(&level - 1));
    const std::int64_t half =
        ceil_to_int(std::sqrt(std::min(bend, 20.0) * curve / (32 * level_tolerance_mm)));
    for (std::int64_t i = 1; i <= half; ++i) {
      const double offset =
          in_ticks(curve / 2 * static_cast<double>(i) / static_cast<double>(half));
      stations.insert(stations.end(), {level.station - offset, level.station + offset});
    }
  }
  std::erase_if(stations, [&](double station) { return station <= 0 || station >= length; });
  std::ranges::sort(stations);
  return stations;
}

Table<CrossSection> sections_of(const Corridor& corridor) {
  Table<CrossSection> sections;
  for (const auto& [station, left, right] : corridor.sections) {
    sections.push_back(
        {station_mm(station), {Flank::of(left, corridor.width), Flank::of(right, corridor.width)}});
  }
  return sections;
}

std::vector<Waypoint> waypoints_of(const Corridor& corridor) {
  std::vector<Waypoint> points;
  points.reserve(corridor.points.size());
  const double radius = rounded_mm(corridor.curve_radius);
  const double transition = rounded_mm(corridor.transition);
  for (const auto& [x, y, z] : corridor.points)
    points.push_back({{rounded_mm(x), rounded_mm(y), rounded_mm(z)}, radius, transition});
  for (const Bend& curve : corridor.bends) {
    points[curve.point] = {points[curve.point].at, rounded_mm(curve.radius),
                           rounded_mm(curve.transition), curve.may_shrink};
  }
  if (corridor.closed) {
    const bool last_has_bend =
        !corridor.bends.empty() && corridor.bends.back().point + 1 == points.size();
    Waypoint seam = last_has_bend ? points.back() : points.front();
    seam.is_seam = true;
    points.front() = points.back() = seam;
  }
  return points;
}

}  // namespace berm
