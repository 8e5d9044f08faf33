// What a Snapshot tells of its features and its water.

#include "base/require.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "features/watercourse.hpp"
#include "ground/queries.hpp"
#include "water/water_body.hpp"
#include "world/queries/quantities.hpp"
#include "world/stacks.hpp"
#include "world/surfaces.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

BuildingSite site_of(const View& view, Label label) {
  const auto finished = [ground = View::make(view.residency(), view.state())](
                            std::span<const Vec2> points, std::span<double> heights) {
    return heights_at(View::of(ground).resident(), View::of(ground).executor(), points, heights);
  };
  return site_among(view.content(),
                    ground_below(view.content(), label, view.residency()->cache(), view.executor()),
                    finished);
}

/// The edit that lays a feature, if that is a `Laid`. `wanted` names that kind.
template <class Laid>
Result<Laid> as_laid_by(const Result<StackedFeature>& feature, std::string_view wanted) {
  BERM_TRY(feature);
  Result<Edit> edit = (*feature)->as_edit();
  if (Laid* laid = edit ? std::get_if<Laid>(&*edit) : nullptr) return std::move(*laid);
  const FeatureInfo& info = (*feature)->info();
  return fail("{} is a {}, and not a {}", quote(info.name), info.kind, wanted);
}

/// Calls `take` for each feature of a stack that can be read, and notes the first that cannot.
void for_each_sound(const FeatureStack& stack, Residency& residency,
                    const std::function<void(const Feature&)>& take) {
  for (const FeatureEntry* entry : residency.or_empty(stack.entries())) {
    if (const Feature* feature = residency.or_empty(entry->feature())) take(*feature);
  }
}

}  // namespace

std::vector<FeatureInfo> Snapshot::features() const {
  std::vector<FeatureInfo> infos;
  infos.reserve(feature_count());
  for_each_sound(view_->content().features, *view_->residency(),
                 [&](const Feature& feature) { infos.push_back(feature.info()); });
  return infos;
}

Result<std::vector<FeatureInfo>> Snapshot::features(const Area& area) const {
  const bool is_point = area.min == area.max;
  BERM_TRY(is_point ? require_position("the point", area.min) : require_area("the area", area));
  const auto near = features_of(view_->content().features.near(area));
  BERM_TRY(near);
  std::vector<FeatureInfo> infos;
  for (const StackedFeature& feature : *near) {
    if (feature->reaches(area)) infos.push_back(feature->info());
  }
  return infos;
}

std::size_t Snapshot::feature_count() const { return view_->content().features.size(); }

Result<Edit> Snapshot::feature(std::string_view name) const {
  const Result<StackedFeature> found = find_feature(view_->content(), name);
  BERM_TRY(found);
  return (*found)->as_edit();
}

Result<Corridor> Snapshot::corridor(std::string_view name) const {
  return as_laid_by<Corridor>(find_feature(view_->content(), name), "corridor");
}

Result<Plate> Snapshot::plate(std::string_view name) const {
  return as_laid_by<Plate>(find_feature(view_->content(), name), "plate");
}

Result<River> Snapshot::river(std::string_view name) const {
  return as_laid_by<River>(find_feature(view_->content(), name), "river");
}

Result<std::optional<Flow>> Snapshot::flow(Vec2 at) const {
  BERM_TRY(require_position("the point", at));
  const auto near = bare_features_of(view_->content().features.wet_near({at, at}));
  BERM_TRY(near);
  const std::optional<ChannelPass> pass = nearest_pass(watercourses_among(*near), at, 0);
  if (!pass) return std::nullopt;
  return pass->flow();
}

std::optional<double> Snapshot::sea_level() const {
  const FeatureEntry* sea = view_->residency()->or_empty(view_->content().waters.find(sea_name));
  return sea != nullptr ? std::optional(to_metres(sea->bounds.water.high)) : std::nullopt;
}

std::vector<Lake> Snapshot::lakes() const {
  std::vector<Lake> lakes;
  for_each_sound(view_->content().waters, *view_->residency(), [&](const Feature& water) {
    Result<Lake> lake = as_laid_by<Lake>(StackedFeature{0, &water}, "lake");
    if (lake) lakes.push_back(std::move(*lake));
  });
  return lakes;
}

Result<Quantities> Snapshot::quantities(std::string_view feature, const Progress& progress) const {
  const Result<StackedFeature> found = find_feature(view_->content(), feature);
  BERM_TRY(found);
  return measure_quantities(view_->content(), *found, {}, view_->executor(), progress);
}

Result<std::vector<Interval>> Snapshot::intervals(std::string_view corridor, double step,
                                                  const Progress& progress) const {
  const Result<StackedFeature> found = find_feature(view_->content(), corridor);
  BERM_TRY(found);
  const Result<std::vector<Station>> ends = (*found)->stations(step);
  BERM_TRY(ends);
  std::vector<Interval> intervals(ends->size() - 1);
  for (std::size_t i = 0; i < intervals.size(); ++i)
    intervals[i] = {(*ends)[i].distance, (*ends)[i + 1].distance};
  BERM_TRY(measure_quantities(view_->content(), *found, intervals, view_->executor(), progress));
  for (std::size_t i = 0; i < intervals.size(); ++i) {
    intervals[i].from = (*ends)[i].station;
    intervals[i].to = (*ends)[i + 1].station;
  }
  return intervals;
}

Result<std::vector<Wall>> Snapshot::walls(std::string_view feature) const {
  const Result<StackedFeature> found = find_feature(view_->content(), feature);
  BERM_TRY(found);
  return (*found)->walls(site_of(*view_, found->label));
}

Result<std::vector<Station>> Snapshot::stations(std::string_view corridor, double step) const {
  const Result<StackedFeature> found = find_feature(view_->content(), corridor);
  BERM_TRY(found);
  Result<std::vector<Station>> stations = (*found)->stations(step);
  BERM_TRY(stations);
  std::vector<Vec2> points(stations->size());
  std::ranges::transform(*stations, points.begin(),
                         [](const Station& station) { return plan(station.position); });
  std::vector<double> ground(points.size());
  BERM_TRY(site_of(*view_, found->label).ground(points, ground));
  for (std::size_t i = 0; i < ground.size(); ++i) {
    if (!std::isnan(ground[i])) (*stations)[i].ground = ground[i];
  }
  return stations;
}

Result<std::optional<TightestCurve>> Snapshot::tightest_curve(std::string_view corridor) const {
  const Result<StackedFeature> found = find_feature(view_->content(), corridor);
  BERM_TRY(found);
  return (*found)->tightest_curve();
}

Result<std::vector<Structure>> Snapshot::structures(const Area& area) const {
  BERM_TRY(require_area("the area", area));
  const Area built_on = shared(area, bounds().value_or(area));
  std::vector<Structure> structures;
  if (is_empty(built_on)) return structures;
  const auto near =
      features_of(view_->content().features.near(grown(built_on, 2 * grid().spacing)));
  BERM_TRY(near);
  const BuildScope scope{built_on};
  for (const StackedFeature& feature : *near)
    BERM_TRY(feature->build(site_of(*view_, feature.label), scope, structures));
  return structures;
}

}  // namespace berm
