// What a Snapshot tells of places on its lines.

#include "base/require.hpp"
#include "base/try.hpp"
#include "earthworks/alignment.hpp"
#include "earthworks/chainage.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

std::optional<LinePoint> nearest_point_of(const Alignment& alignment, Vec2 point, double reach) {
  const StationLine& line = alignment.line;
  const Vec2 at = point * mm_per_metre;
  const std::vector<const Element*> elements = line.near({at, at}, reach * mm_per_metre);
  if (elements.empty()) return std::nullopt;
  const StationLine::Offset offset = line.offset_of(elements, at);
  const double station = std::clamp(offset.station, line.start(), line.end());
  const double distance = to_metres(length(Vec2{offset.station - station, offset.lateral}));
  if (distance > reach) return std::nullopt;
  return LinePoint{alignment.corridor.name,
                   with_equations(alignment.corridor.equations, to_metres(station)),
                   to_metres(offset.lateral), distance, in_metres(line.at(station).position)};
}

}  // namespace

Result<std::vector<LinePoint>> Snapshot::locate(Vec2 point, double reach) const {
  BERM_TRY(require_position("the point", point));
  BERM_TRY(require_range("the reach", reach, 0, 4 * limits::coordinate));
  const auto features =
      bare_features_of(view_->content().features.near(grown({point, point}, reach)));
  BERM_TRY(features);
  std::vector<LinePoint> found;
  for (const Feature* feature : *features) {
    const Alignment* line =
        feature->earthwork() != nullptr ? feature->earthwork()->alignment() : nullptr;
    if (std::optional<LinePoint> nearest =
            line != nullptr ? nearest_point_of(*line, point, reach) : std::nullopt)
      found.push_back(std::move(*nearest));
  }
  std::ranges::stable_sort(found, {}, &LinePoint::distance);
  return found;
}

}  // namespace berm
