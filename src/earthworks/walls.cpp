#include "earthworks/walls.hpp"

#include <algorithm>
#include <utility>

#include "base/try.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

/// A lower step is lost in the rounding of the posts.
constexpr double least_wall = 0.002;

}  // namespace

Result<std::vector<Wall>> find_walls(const Earthwork& feature, const BuildingSite& site,
                                     const std::optional<Area>& area) {
  std::vector<Wall> walls;
  const auto measure = [&](const Rim& rim) -> Result<void> {
    std::vector<Vec2> points(rim.points.size());
    std::ranges::transform(rim.points, points.begin(), [&](const RimPoint& point) {
      return !area || overlap(*area, {point.position, point.position}) ? point.position
                                                                       : Vec2{NAN, NAN};
    });
    std::vector<double> ground(points.size());
    BERM_TRY(site.ground(points, ground));
    bool standing = false;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const RimPoint& point = rim.points[i];
      const auto [foot, top] =
          std::minmax({std::clamp(ground[i], point.outside.low, point.outside.high),
                       std::clamp(ground[i], point.inside.low, point.inside.high)});
      const bool stood = std::exchange(standing, top - foot >= least_wall);
      if (!standing) continue;
      Wall& wall =
          stood ? walls.back() : walls.emplace_back(Wall{rim.kind, rim.side, point.station});
      wall.to = point.station;
      wall.max_height = std::max(wall.max_height, to_metres(to_mm(top - foot)));
      wall.top.push_back({points[i].x, points[i].y, top});
      wall.foot.push_back({points[i].x, points[i].y, foot});
    }
    return {};
  };
  BERM_TRY(feature.walk_rims(area.value_or(feature.info().area), site.spacing, measure));
  return walls;
}

}  // namespace berm
