// What a Snapshot tells of places on its lines.

#include "base/require.hpp"
#include "base/try.hpp"
#include "ground/queries.hpp"
#include "world/queries/line_finder.hpp"
#include "world/stacks.hpp"
#include "world/view.hpp"

namespace berm {

Line::Line(std::shared_ptr<const TrueLine> line, const FeatureInfo& info)
    : line_(std::move(line)), info_(&info) {}

Result<Pose> Line::pose(double station, std::optional<int> lane) const {
  const Result<double> place = line_->place_of_station(station);
  BERM_TRY(place);
  return line_->pose(*place, lane);
}

Result<Pose> Line::pose_at_distance(double distance, std::optional<int> lane) const {
  const Result<double> place = line_->place_of_distance(distance);
  BERM_TRY(place);
  return line_->pose(*place, lane);
}

Result<LinePoint> Line::locate(Vec2 point) const {
  BERM_TRY(require_position("the point", point));
  return line_->describe(line_->nearest(point), point);
}

Result<Line> Snapshot::line(std::string_view corridor) const {
  const Result<StackedFeature> found = find_feature(view_->content(), corridor);
  BERM_TRY(found);
  const TrueLine* line = (*found)->true_line();
  if (line == nullptr) return (*found)->has_no_line();
  return Line({view_->state(), line}, (*found)->info());
}

Result<std::optional<LinePoint>> Snapshot::nearest_line(Vec2 point) const {
  if (!within_limits(point)) BERM_TRY(require_position("the point", point));
  return view_->line_finder().nearest(point);
}

Result<std::vector<LinePoint>> Snapshot::locate(Vec2 point, double reach) const {
  BERM_TRY(require_position("the point", point));
  BERM_TRY(require_range("the reach", reach, 0, 4 * limits::coordinate));
  const auto features =
      bare_features_of(view_->content().features.near(grown({point, point}, reach)));
  BERM_TRY(features);
  std::vector<LinePoint> found;
  for (const Feature* feature : *features) {
    const TrueLine* line = feature->true_line();
    if (line == nullptr) continue;
    LinePoint nearest = line->describe(line->nearest(point), point);
    if (nearest.distance <= reach) found.push_back(std::move(nearest));
  }
  std::ranges::stable_sort(found, {}, &LinePoint::distance);
  return found;
}

}  // namespace berm
