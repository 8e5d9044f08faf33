#include "stream/watchers.hpp"

#include <algorithm>

#include "base/vectors.hpp"

namespace berm {
namespace {

bool is_like(const Viewer& now, const Viewer& last, double least_move) {
  constexpr double cosine_of_five_degrees = 0.9962;
  const bool has_turned = now.frustum_only && now.direction && last.direction &&
                          dot(normalized(*now.direction), *last.direction) < cosine_of_five_degrees;
  const auto optics = [](const Viewer& viewer) {
    return std::tie(viewer.aspect, viewer.field_of_view, viewer.lines, viewer.pixel_error,
                    viewer.cell_pixels, viewer.frustum_only);
  };
  return !has_turned && length(now.eye - last.eye) <= least_move && optics(now) == optics(last);
}

}  // namespace

bool Watchers::follow(std::span<const Viewer> viewers) {
  if (std::ranges::equal(viewers, eyes_, [&](const Viewer& viewer, const Eye& eye) {
        return is_like(viewer, eye.viewer(), settings_.least_move);
      }))
    return false;
  const auto has_only_moved = [](const Viewer& viewer, const Eye& eye) {
    return !viewer.frustum_only && is_like(viewer, eye.viewer(), HUGE_VAL);
  };
  double furthest = std::ranges::equal(viewers, eyes_, has_only_moved) ? 0 : fresh_start;
  for (std::size_t i = 0; i < std::min(viewers.size(), eyes_.size()); ++i)
    furthest = std::max(furthest, length(viewers[i].eye - eyes_[i].viewer().eye));
  travel_ += furthest;
  eyes_.clear();
  for (const Viewer& viewer : viewers) eyes_.emplace_back(viewer);
  return true;
}

bool Watchers::set_areas(std::span<const Area> areas) {
  const auto tiles_of = [&](const Area& area) {
    const auto tile_at = [&](Vec2 at) {
      const Vec2 cells = (at - grid_.origin) * (1 / grid_.spacing);
      return tile_of({floor_to_int(cells.x), floor_to_int(cells.y)});
    };
    return TileBox{tile_at(area.min), tile_at(area.max)};
  };
  if (std::ranges::equal(areas, boxes_, std::ranges::equal_to(), tiles_of)) return false;
  start_afresh();
  boxes_.resize(areas.size());
  std::ranges::transform(areas, boxes_.begin(), tiles_of);
  const auto fill = [&](TileSet& tiles, int margin) {
    tiles.clear();
    for (const auto& [min, max] : boxes_) {
      const TileBox box{{min.x - margin, min.y - margin}, {max.x + margin, max.y + margin}};
      for (std::int64_t index = 0; index < box.count(); ++index) {
        TileKey key = box[index];
        while (key.level <= top_level_ && tiles.insert(key).second)
          key = ancestor_of(key, key.level + 1);
      }
    }
  };
  fill(solid_, 0);
  fill(nearly_solid_, 1);
  solid_roots_.clear();
  std::ranges::copy_if(solid_, std::back_inserter(solid_roots_),
                       [&](TileKey key) { return key.level == top_level_; });
  sort_tiles(solid_roots_);
  return true;
}

double Watchers::distance_to(const Area& area) const {
  double least = HUGE_VAL;
  for (const Eye& eye : eyes_) {
    const Vec2 gap = nearest_in(area, plan(eye.viewer().eye)) - plan(eye.viewer().eye);
    least = std::min(least, dot(gap, gap));
  }
  return std::sqrt(least);
}

double Watchers::coarseness(const Area& area, const Shape& shape) const {
  double most = 0;
  for (const Eye& eye : eyes_) most = std::max(most, eye.coarseness(area, shape));
  return most;
}

/// Negative if no viewer wants colliders.
double Watchers::collider_reach(bool has_one) const {
  if (!settings_.collision_distance) return -fresh_start;
  return (*settings_.collision_distance + settings_.least_move) * (has_one ? hysteresis : 1);
}

bool Watchers::wants_collider(TileKey key, double distance, bool has_one) const {
  const TileSet& solid = has_one ? nearly_solid_ : solid_;
  return distance <= collider_reach(has_one) || (!solid.empty() && solid.contains(key));
}

double Watchers::collider_leeway(double distance, bool has_one) const {
  return std::abs(distance - collider_reach(has_one));
}

std::vector<TileKey> Watchers::roots_in_view(double distance) const {
  std::vector<TileKey> near;
  for (const Eye& eye : eyes_) {
    const Vec2 at = plan(eye.viewer().eye);
    const TileBox roots =
        tiles_covering(posts_around(grid_, grown({at, at}, distance)), top_level_);
    for (std::int64_t i = 0; i < roots.count(); ++i) {
      if (length(nearest_in(area_of(grid_, box_of(roots[i])), at) - at) <= distance)
        near.push_back(roots[i]);
    }
  }
  return near;
}

}  // namespace berm
