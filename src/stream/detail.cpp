#include "stream/detail.hpp"

#include <algorithm>
#include <cmath>

#include <berm/limits.hpp>

#include "base/require.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "ground/windows.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

/// The finer levels' errors add to the first one's, and about halve each time.
constexpr double error_of_all_levels = 2;

/// Ground outside the picture still casts shadows into it, so it is coarser but not absent.
constexpr double leniency_out_of_view = 8;

}  // namespace

Result<Shape> measure(const View& view, TileKey key) {
  const HeightRange bounds = view.source().range(box_of(key));
  if (key.level == 0 || bounds.empty()) return Shape{bounds};
  constexpr int side = 2 * tile_cells + 1;
  const Window tile = window_of(key);
  std::vector<std::int32_t> posts(std::size_t{side} * side);
  BERM_TRY(
      read_heights(view.source(), {}, {2 * tile.x, 2 * tile.y, side, side, key.level - 1}, posts));

  std::int64_t worst = 0;
  bool ragged = false;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      // An odd post is the middle of a coarse edge, or of the diagonal.
      const std::int32_t* post = &posts[y * side + x];
      const int half_edge = y % 2 * side + x % 2;
      if (std::min({post[-half_edge], *post, post[half_edge]}) == no_data) {
        ragged = true;
      } else {
        worst =
            std::max(worst, std::abs(2 * std::int64_t{*post} - post[-half_edge] - post[half_edge]));
      }
    }
  }
  const HeightRange range = range_of(posts);
  // The rim of the data can lie anywhere between two posts.
  const double rim = ragged ? 2 * spacing_at(view.content().grid, key.level) : 0;
  return Shape{range.empty() ? bounds : range, std::max({to_metres(worst) / 2 * error_of_all_levels,
                                                         rim, hidden_error(view.content(), key)})};
}

double hidden_error(const Content& content, TileKey key) {
  if (!is_edited_in(content, box_of(key))) return 0;
  return std::max(2 * spacing_at(content.grid, key.level),
                  content.features.mouth_size(area_of(content.grid, box_of(key))));
}

Result<void> validate(const Viewer& viewer) {
  BERM_TRY(require_range("x of the eye", viewer.eye.x, -limits::coordinate, limits::coordinate));
  BERM_TRY(require_range("y of the eye", viewer.eye.y, -limits::coordinate, limits::coordinate));
  BERM_TRY(require_range("z of the eye", viewer.eye.z, -limits::coordinate, limits::coordinate));
  BERM_TRY(require_range("the field of view", viewer.field_of_view, 1, 170));
  BERM_TRY(require_range("the aspect", viewer.aspect, 0.001, 1000));
  BERM_TRY(require_range("the number of lines", viewer.lines, 1, 1e6));
  BERM_TRY(require_range("the pixel error", viewer.pixel_error, 0.01, 1e6));
  BERM_TRY(require_range("the pixels to a cell", viewer.cell_pixels.value_or(1), 0.01, 1e6));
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
  const double low = to_metres(shape.range.low) - shape.error;
  const double high = to_metres(shape.range.high) + shape.error;
  const Vec2 nearest = nearest_in(area, plan(viewer_.eye));
  const double distance =
      length(Vec3{nearest.x, nearest.y, std::clamp(viewer_.eye.z, low, high)} - viewer_.eye);
  double metres_per_pixel = std::max(distance, 1e-6) * pixel_;
  const Vec3 size{extent(area).x, extent(area).y, high - low};
  if (viewer_.direction && !sees(Vec3{area.min.x, area.min.y, low} + size * 0.5, length(size) / 2))
    metres_per_pixel *= leniency_out_of_view;
  const double for_shading = viewer_.cell_pixels ? size.x / tile_cells / *viewer_.cell_pixels : 0;
  return std::max(shape.error / viewer_.pixel_error, for_shading) / metres_per_pixel;
}

bool Eye::sees(Vec3 middle, double radius) const {
  const Vec3 toward = middle - viewer_.eye;
  const double tangent_squared = dot(toward, toward) - radius * radius;
  // The right side is the distance times the cosine of the two half-angles' sum.
  return tangent_squared <= 0 ||
         dot(toward, viewer_.direction.value_or(toward)) >=
             half_cone_.x * std::sqrt(tangent_squared) - half_cone_.y * radius;
}

}  // namespace berm
