// What a Snapshot tells of its features.

#include "base/require.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "earthworks/alignment.hpp"
#include "earthworks/chainage.hpp"
#include "earthworks/structures/structures.hpp"
#include "earthworks/tightest_curve.hpp"
#include "earthworks/walls.hpp"
#include "world/edits/feature_edits.hpp"
#include "world/queries/quantities.hpp"
#include "world/surfaces.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

constexpr double max_stations = 10e6;

BuildingSite site_of(const View& view, std::size_t place) {
  return {view.content().grid.spacing, ground_below(view.content(), place, view.executor())};
}

}  // namespace

std::vector<FeatureInfo> Snapshot::features() const {
  std::vector<FeatureInfo> features;
  for (const auto& feature : view_->content().features) features.push_back(feature->info());
  return features;
}

Result<std::vector<FeatureInfo>> Snapshot::features(const Area& area) const {
  BERM_TRY(require_area("the area", area));
  std::vector<FeatureInfo> all = features();
  std::erase_if(all, [&](const FeatureInfo& info) { return !overlap(info.area, area); });
  return all;
}

std::size_t Snapshot::feature_count() const { return view_->content().features.size(); }

Result<Edit> Snapshot::feature(std::string_view name) const {
  if (const Result<Plate> found = plate(name)) return *found;
  const Result<Corridor> found = corridor(name);
  BERM_TRY(found);
  return *found;
}

Result<Corridor> Snapshot::corridor(std::string_view name) const {
  const Result<std::size_t> place = find_corridor(view_->content().features, name);
  BERM_TRY(place);
  return counted_with_equations(view_->content().features[*place]->alignment()->corridor);
}

Result<Plate> Snapshot::plate(std::string_view name) const {
  const Result<std::size_t> place = find_feature(view_->content().features, name);
  BERM_TRY(place);
  if (const Plate* plate = view_->content().features[*place]->plate()) return *plate;
  return fail("{} is a corridor, and not a plate", quote(name));
}

Result<Quantities> Snapshot::quantities(std::string_view feature, const Progress& progress) const {
  const Result<std::size_t> place = find_feature(view_->content().features, feature);
  BERM_TRY(place);
  return measure_quantities(view_->content(), *place, {}, view_->executor(), progress);
}

Result<std::vector<Interval>> Snapshot::intervals(std::string_view corridor, double step,
                                                  const Progress& progress) const {
  const Result<std::vector<Station>> ends = stations(corridor, step);
  BERM_TRY(ends);
  std::vector<Interval> intervals(ends->size() - 1);
  for (std::size_t i = 0; i < intervals.size(); ++i)
    intervals[i] = {(*ends)[i].distance, (*ends)[i + 1].distance};
  BERM_TRY(measure_quantities(view_->content(), *find_feature(view_->content().features, corridor),
                              intervals, view_->executor(), progress));
  for (std::size_t i = 0; i < intervals.size(); ++i) {
    intervals[i].from = (*ends)[i].station;
    intervals[i].to = (*ends)[i + 1].station;
  }
  return intervals;
}

Result<std::vector<Wall>> Snapshot::walls(std::string_view feature) const {
  const Result<std::size_t> place = find_feature(view_->content().features, feature);
  BERM_TRY(place);
  const Feature& found = *view_->content().features[*place];
  Result<std::vector<Wall>> walls = find_walls(found, site_of(*view_, *place));
  if (!walls || found.alignment() == nullptr) return walls;
  for (Wall& wall : *walls) {
    for (double* station : {&wall.from, &wall.to})
      *station = to_the_millimetre(with_equations(found.alignment()->corridor.equations, *station));
  }
  return walls;
}

Result<std::vector<Station>> Snapshot::stations(std::string_view corridor, double step) const {
  const Result<std::size_t> place = find_corridor(view_->content().features, corridor);
  BERM_TRY(place);
  const Alignment* alignment = view_->content().features[*place]->alignment();
  const double length = to_metres(alignment->line.length());
  BERM_TRY(require_range("the step", step, std::max(to_metres(1), length / max_stations),
                         limits::coordinate));

  std::vector<Station> stations(
      std::max<std::int64_t>(1, ceil_to_int((length - to_metres(0.5)) / step)) + 1);
  std::vector<Vec2> points(stations.size());
  const std::vector<Span>& spans = alignment->corridor.spans;
  auto span = spans.begin();
  for (std::size_t i = 0; i < stations.size(); ++i) {
    const double distance = i + 1 == stations.size() ? length : static_cast<double>(i) * step;
    const double station = to_metres(alignment->line.start()) + distance;
    stations[i] = {.station = with_equations(alignment->corridor.equations, station),
                   .position = in_metres(alignment->line.at(station * mm_per_metre).position),
                   .distance = distance,
                   .cant = value_at(alignment->line.station_tables().cant, station * mm_per_metre)};
    points[i] = plan(stations[i].position);
    while (span != spans.end() && to_mm(span->to) < to_mm(station)) ++span;
    if (span != spans.end() && to_mm(span->from) <= to_mm(station)) stations[i].span = span->kind;
  }
  std::vector<double> ground(points.size());
  BERM_TRY(site_of(*view_, *place).ground(points, ground));
  for (std::size_t i = 0; i < stations.size(); ++i) {
    if (!std::isnan(ground[i])) stations[i].ground = ground[i];
  }
  return stations;
}

Result<std::optional<TightestCurve>> Snapshot::tightest_curve(std::string_view corridor) const {
  const Result<std::size_t> place = find_corridor(view_->content().features, corridor);
  BERM_TRY(place);
  return tightest_curve_of(*view_->content().features[*place]->alignment());
}

Result<std::vector<Structure>> Snapshot::structures(const Area& area) const {
  BERM_TRY(require_area("the area", area));
  const FeatureStack& features = view_->content().features;
  const Area built_on = shared(area, bounds().value_or(area));
  std::vector<Structure> structures;
  for (std::size_t place = 0; place < features.size() && !is_empty(built_on); ++place) {
    if (!overlap(features[place]->info().area, grown(built_on, 2 * grid().spacing))) continue;
    BERM_TRY(build_structures(*features[place], site_of(*view_, place), built_on, structures));
  }
  return structures;
}

}  // namespace berm
