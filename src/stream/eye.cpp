#include "stream/eye.hpp"

#include <algorithm>
#include <cmath>

#include <berm/limits.hpp>

#include "base/require.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

/// Ground outside the picture still casts shadows into it, so it is coarser but not absent.
constexpr double leniency_out_of_view = 8;

}  // namespace

Result<void> validate(const Viewer& viewer) {
  BERM_TRY(require_range("x of the eye", viewer.eye.x, -limits::coordinate, limits::coordinate));
  BERM_TRY(require_range("y of the eye", viewer.eye.y, -limits::coordinate, limits::coordinate));
  BERM_TRY(require_range("z of the eye", viewer.eye.z, -limits::coordinate, limits::coordinate));
  BERM_TRY(require_range("the field of view", viewer.field_of_view, 1, 170));
  BERM_TRY(require_range("the aspect", viewer.aspect, 0.001, 1000));
  BERM_TRY(require_range("the number of lines", viewer.lines, 1, 1e6));
  BERM_TRY(require_range("the pixel error", viewer.pixel_error, 0.01, 1e6));
  BERM_TRY(require_range("the pixels to a cell", viewer.cell_pixels.value_or(1), 0.01, 1e6));
  if (viewer.frustum_only && !viewer.direction)
    return fail("the viewer is frustum_only, and has no direction; give it one");
  return require_range("the length of the direction",
                       length(viewer.direction.value_or(Vec3{1, 0, 0})), 1e-9, 1e9);
}

Eye::Eye(const Viewer& viewer) : viewer_(viewer) {
  const double half_height = std::tan(viewer.field_of_view * radians_per_degree / 2);
  pixel_ = 2 * half_height / viewer.lines;
  half_cone_ = unit({1, half_height * length(Vec2{viewer.aspect, 1})});
  if (viewer.direction) viewer_.direction = normalized(*viewer.direction);
}

double Eye::coarseness(const Area& area, const Shape& shape) const {
  if (shape.range.empty()) return 0;
  const double low = to_metres(shape.range.low) - shape.error();
  const double high = to_metres(shape.range.high) + shape.error();
  const Vec2 gap = nearest_in(area, plan(viewer_.eye)) - plan(viewer_.eye);
  const double in_plan = std::max(length(gap), 1e-3);
  const double distance =
      length(Vec2{in_plan, std::clamp(viewer_.eye.z, low, high) - viewer_.eye.z});
  const Vec3 size{extent(area).x, extent(area).y, high - low};
  const double for_shading = viewer_.cell_pixels ? size.x / tile_cells / *viewer_.cell_pixels : 0;
  const double for_ground = std::max(shape.error() / viewer_.pixel_error, for_shading) / pixel_;
  // A tunnel may lie far under its ground, and a bridge far above.
  const double most = std::max(std::max(for_ground, shape.demands.instances_within) / distance,
                               shape.demands.structures_within / in_plan);
  const bool is_seen = !viewer_.frustum_only ||
                       sees(Vec3{area.min.x, area.min.y, low} + size * 0.5, length(size) / 2);
  return is_seen ? most : most / leniency_out_of_view;
}

bool Eye::sees(Vec3 middle, double radius) const {
  const Vec3 toward = middle - viewer_.eye;
  const double tangent_squared = dot(toward, toward) - radius * radius;
  // The right side is the distance times the cosine of the two half-angles' sum.
  return !viewer_.frustum_only || tangent_squared <= 0 ||
         dot(toward, viewer_.direction.value_or(toward)) >=
             half_cone_.x * std::sqrt(tangent_squared) - half_cone_.y * radius;
}

}  // namespace berm
