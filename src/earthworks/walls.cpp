// A feature's own walls stand where its rims differ from the ground below it. Where a neighbour
// comes near, the finished ground has the last word: an own wall is kept only if that still has its
// step, and a wall is added wherever the ground just off the formation is not where a batter would
// have left it.

#include "earthworks/walls.hpp"

#include <algorithm>
#include <utility>

#include "base/try.hpp"
#include "base/vectors.hpp"
#include "earthworks/running.hpp"

namespace berm {
namespace {

/// A lower step is lost in the rounding of the posts.
constexpr double least_wall = 0.002;

/// The ground may be this far from a batter's without a wall between neighbours.
constexpr double batter_tolerance = 0.4;

/// A step that is this high is not the slope of the ground.
constexpr double plain_step = 1.5;

constexpr Vec2 not_wanted{NAN, NAN};

class WallFinder {
 public:
  WallFinder(const BuildingSite& site, const std::optional<Area>& area,
             std::vector<const Feature*> neighbours)
      : site_(site),
        area_(area),
        neighbours_(std::move(neighbours)),
        probe_(step_width * site.spacing) {}

  Result<void> measure(const Rim& rim) {
    const std::size_t count = rim.points.size();
    std::vector<Vec2> points(count);
    std::ranges::transform(rim.points, points.begin(), [&](const RimPoint& point) {
      return is_wanted(point.position) ? point.position : not_wanted;
    });
    std::vector<double> ground(count);
    BERM_TRY(site_.ground(points, ground));
    std::vector<std::pair<double, double>> steps(count);
    std::vector<Vec2> sides(2 * count, not_wanted);
    for (std::size_t i = 0; i < count; ++i) {
      const RimPoint& point = rim.points[i];
      steps[i] = std::minmax({std::clamp(ground[i], point.outside.low, point.outside.high),
                              std::clamp(ground[i], point.inside.low, point.inside.high)});
      const Vec2 run =
          rim.points[std::min(i + 1, count - 1)].position - rim.points[i == 0 ? 0 : i - 1].position;
      if (!(steps[i].second - steps[i].first >= least_wall) || run == Vec2{} ||
          !is_shared(points[i]))
        continue;
      sides[i] = points[i] + left_of(unit(run)) * probe_;
      sides[count + i] = points[i] - left_of(unit(run)) * probe_;
    }
    const Result<std::vector<double>> finished = finished_at(sides);
    BERM_TRY(finished);
    is_standing_ = false;
    for (std::size_t i = 0; i < count; ++i) {
      auto [foot, top] = steps[i];
      if (const double one = (*finished)[i], other = (*finished)[count + i];
          !std::isnan(one + other)) {
        const bool is_left = std::abs(one - other) >= std::min((top - foot) / 2, plain_step);
        top = is_left ? std::min(top, std::max(one, other) + probe_) : NAN;
        foot = std::min({foot, one, other});
      }
      add({rim.kind, rim.side, rim.points[i].station}, points[i], foot, top);
    }
    return {};
  }

  Result<void> measure(Wall::Side side, std::span<const FormationEdge> edges) {
    // For each: on the running surface's edge, off its bed, and off the formation.
    const std::size_t count = edges.size();
    std::vector<Vec2> points(3 * count, not_wanted);
    for (std::size_t i = 0; i < count; ++i) {
      const FormationEdge& edge = edges[i];
      const Vec2 at = plan(edge.position);
      if (!is_wanted(at) || !is_shared(at)) continue;
      points[i] = at - edge.outward * std::max(edge.shoulder, probe_);
      if (edge.shoulder - edge.verge > probe_ / 2)
        points[count + i] = at - edge.outward * (edge.shoulder - edge.verge - probe_);
      points[2 * count + i] = at + edge.outward * probe_;
    }
    const Result<std::vector<double>> ground = finished_at(points);
    BERM_TRY(ground);
    is_standing_ = false;
    for (std::size_t i = 0; i < count; ++i) {
      const FormationEdge& edge = edges[i];
      const double inside = edge.fill_slope == 0 ? edge.position.z : (*ground)[i];
      const auto is_step = [&](double outside, double run) {
        return outside > inside + run / edge.cut_slope + batter_tolerance ||
               (edge.fill_slope > 0 && outside < inside - run / edge.fill_slope - batter_tolerance);
      };
      const double lost = edge.shoulder - edge.verge;
      const bool is_at_bed = is_step((*ground)[count + i], std::max(0.0, probe_ - lost));
      const double outside = (*ground)[(is_at_bed ? 1 : 2) * count + i];
      // Where a lower line has taken its ground, that one has the wall.
      const bool stands = std::abs(inside - edge.position.z) < plain_step &&
                          (is_at_bed || is_step(outside, probe_));
      add({Wall::Kind::retaining, side, edge.station},
          plan(edge.position) - edge.outward * (is_at_bed ? lost : 0), std::min(inside, outside),
          stands ? std::max(inside, outside) : NAN);
    }
    return {};
  }

  std::vector<Wall> take() { return std::move(walls_); }

 private:
  bool is_wanted(Vec2 point) const { return !area_ || overlap(*area_, {point, point}); }

  bool is_shared(Vec2 point) const {
    const Area about = grown({point, point}, probe_);
    return std::ranges::any_of(neighbours_, [&](const Feature* neighbour) {
      return overlap(about, neighbour->info().area) && neighbour->earthwork()->may_shape(about);
    });
  }

  Result<std::vector<double>> finished_at(std::span<const Vec2> points) const {
    std::vector<double> heights(points.size(), NAN);
    if (!neighbours_.empty()) BERM_TRY(site_.finished(points, heights));
    return heights;
  }

  /// Goes on with the last wall, starts one like `start`, or with no step ends it.
  void add(const Wall& start, Vec2 at, double foot, double top) {
    const bool stood = std::exchange(is_standing_, top - foot >= least_wall);
    if (!is_standing_) return;
    Wall& wall = stood ? walls_.back() : walls_.emplace_back(start);
    wall.to = start.from;
    wall.max_height = std::max(wall.max_height, to_metres(to_mm(top - foot)));
    wall.top.push_back({at.x, at.y, top});
    wall.foot.push_back({at.x, at.y, foot});
  }

  const BuildingSite& site_;
  std::optional<Area> area_;
  std::vector<const Feature*> neighbours_;
  /// From a step to ground that is clear of it.
  double probe_;
  std::vector<Wall> walls_;
  bool is_standing_ = false;
};

}  // namespace

Result<std::vector<Wall>> find_walls(const Earthwork& feature, const BuildingSite& site,
                                     const std::optional<Area>& area) {
  const Area walked = area.value_or(feature.info().area);
  Result<std::vector<const Feature*>> neighbours = std::vector<const Feature*>();
  if (site.features) neighbours = site.features(shared(walked, feature.info().area));
  BERM_TRY(neighbours);
  std::erase_if(*neighbours, [&](const Feature* other) {
    return other == &feature || other->earthwork() == nullptr ||
           !other->earthwork()->may_shape(walked);
  });
  const bool is_alone = neighbours->empty();
  WallFinder finder(site, area, std::move(*neighbours));
  BERM_TRY(
      feature.walk_rims(walked, site.spacing, [&](const Rim& rim) { return finder.measure(rim); }));
  if (!is_alone) {
    BERM_TRY(feature.walk_edges(walked, site.spacing,
                                [&](Wall::Side side, std::span<const FormationEdge> edges) {
                                  return finder.measure(side, edges);
                                }));
  }
  return finder.take();
}

}  // namespace berm
