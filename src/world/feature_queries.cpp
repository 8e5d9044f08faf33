// What a Snapshot tells of its features.

#include "base/require.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "earthworks/alignment.hpp"
#include "earthworks/structures/structures.hpp"
#include "earthworks/walls.hpp"
#include "world/feature_edits.hpp"
#include "world/quantities.hpp"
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
    intervals[i] = {(*ends)[i].station, (*ends)[i + 1].station};
  BERM_TRY(measure_quantities(view_->content(), *find_feature(view_->content().features, corridor),
                              intervals, view_->executor(), progress));
  return intervals;
}

Result<std::vector<Wall>> Snapshot::walls(std::string_view feature) const {
  const Result<std::size_t> place = find_feature(view_->content().features, feature);
  BERM_TRY(place);
  return find_walls(*view_->content().features[*place], site_of(*view_, *place));
}

Result<std::vector<Station>> Snapshot::stations(std::string_view corridor, double step) const {
  const Result<std::size_t> place = find_feature(view_->content().features, corridor);
  BERM_TRY(place);
  const Alignment* alignment = view_->content().features[*place]->alignment();
  if (alignment == nullptr)
    return fail("{} is a plate, and only a corridor has stations", quote(corridor));
  const double length = to_metres(alignment->line.length());
  BERM_TRY(require_range("the step", step, std::max(to_metres(1), length / max_stations),
                         limits::coordinate));

  std::vector<Station> stations(
      std::max<std::int64_t>(1, ceil_to_int((length - to_metres(0.5)) / step)) + 1);
  std::vector<Vec2> points(stations.size());
  auto span = alignment->spans.begin();
  for (std::size_t i = 0; i < stations.size(); ++i) {
    const double station = to_metres(alignment->line.start()) +
                           (i + 1 == stations.size() ? length : static_cast<double>(i) * step);
    stations[i] = {station, in_metres(alignment->line.at(station * mm_per_metre).position)};
    points[i] = plan(stations[i].position);
    while (span != alignment->spans.end() && to_mm(span->to) < to_mm(station)) ++span;
    if (span != alignment->spans.end() && to_mm(span->from) <= to_mm(station))
      stations[i].span = span->kind;
  }
  std::vector<double> ground(points.size());
  BERM_TRY(site_of(*view_, *place).ground(points, ground));
  for (std::size_t i = 0; i < stations.size(); ++i) {
    if (!std::isnan(ground[i])) stations[i].ground = ground[i];
  }
  return stations;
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
