// A tile's error is judged from its own posts, so it costs no further read. Each odd post says how
// far the next coarser level strays there, and every other even post says the same of the level
// after that. From one to the other the error falls by a factor, which is a quarter on smooth
// ground and nearly one on rubble. It is taken to fall by as much again to the tile's own level.
// The means are of fourth powers, which follow the worst few posts in a hundred.

#include "stream/detail.hpp"

#include <algorithm>
#include <cmath>

#include "base/require.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "ground/planes.hpp"
#include "world/extent.hpp"
#include "world/population.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

/// From such a mean to the error that 99 posts in 100 are within. It fits the presets and real
/// ground alike, to within a fifth at most levels.
constexpr double error_per_mean = 1.4;
constexpr double least_fall = 0.3;

/// In cells: the error of a tile that is edited all over, or that a lake enters.
constexpr double crowded_error = 0.5;

/// A tile has the scenery that suits a viewer this many of its widths away.
constexpr double scenery_widths = 3;

using TileHeights = std::array<std::int32_t, std::size_t{tile_posts} * tile_posts>;

/// The step at a wall is as high at every level, but the wall hides it. So where that is drawn,
/// earthworks count by their cells alone, as a demand.
void leave_out_earthworks(std::span<const CellState> cells, int margin, TileHeights& posts) {
  for (int y = 0; y < tile_cells && !cells.empty(); ++y) {
    for (int x = 0; x < tile_cells; ++x) {
      if (cells[(y + margin) * (tile_cells + 2 * margin) + x + margin].ground_class() <
          GroundClass::formation)
        continue;
      for (const int corner : {0, 1, tile_posts, tile_posts + 1})
        posts[y * tile_posts + x + corner] = no_data;
    }
  }
}

/// In millimetres, of how far the posts at every `step` lie from the triangles of every second one.
double mean_deviation(const TileHeights& posts, int step) {
  double sum = 0;
  int count = 0;
  for (int y = 0; y < tile_posts; y += step) {
    const bool is_odd_row = (y & step) != 0;
    for (int x = is_odd_row ? 0 : step; x < tile_posts; x += is_odd_row ? step : 2 * step) {
      // An odd post is the middle of a coarse edge, or of the diagonal.
      const std::int32_t* post = &posts[y * tile_posts + x];
      const int half_edge = (y & step) * tile_posts + (x & step);
      if (std::min({post[-half_edge], *post, post[half_edge]}) == no_data) continue;
      const double twice = 2 * *post - post[-half_edge] - post[half_edge];
      sum += twice * twice * (twice * twice);
      ++count;
    }
  }
  return count > 0 ? std::sqrt(std::sqrt(sum / count)) / 2 : 0;
}

/// The error that a tile's edits count for, in cells. A lone line can slip between its posts, and
/// counts for a whole one. Edits that are all over it are sampled by its posts like any other
/// ground.
double cells_hidden_in(const Content& content, TileKey key) {
  const auto is_edited = [&](const PostBox& box) {
    return has_features_in(content, box) || is_written_in(content, box);
  };
  const PostBox whole = box_of(key);
  if (!is_edited(whole)) return 0;
  constexpr int parts_a_side = 4;
  const std::int64_t side = (whole.max.x - whole.min.x) / parts_a_side;
  int edited = 0;
  for (int part = 0; part < parts_a_side * parts_a_side; ++part) {
    const Post first{whole.min.x + part % parts_a_side * side,
                     whole.min.y + part / parts_a_side * side};
    edited += is_edited({first, {first.x + side - 1, first.y + side - 1}}) ? 1 : 0;
  }
  // A line crosses up to half of the parts.
  return std::lerp(1, crowded_error,
                   std::max(0.0, 2.0 * edited / (parts_a_side * parts_a_side) - 1));
}

double scenery_distance_of(const Grid& grid, TileKey key) {
  return scenery_widths * tile_cells * spacing_at(grid, key.level);
}

}  // namespace

Shape shape_of(const Grid& grid, TileKey key, HeightRange bounds,
               std::span<const std::int32_t> heights, std::span<const CellState> walled,
               int margin) {
  TileHeights posts;
  copy_shared(grown(window_of(key), margin), heights.data(), window_of(key), posts.data());
  Shape shape{range_of(posts)};
  if (shape.range.empty()) shape.range = bounds;
  if (key.level == 0) return shape;
  const bool is_ragged = has_no_data(posts);
  leave_out_earthworks(walled, margin, posts);
  const double next = mean_deviation(posts, 1);
  const double after_next = mean_deviation(posts, 2);
  const double fall = next >= after_next ? 1 : std::max(next / after_next, least_fall);
  // The rim of the data can lie anywhere between two posts.
  const double rim = is_ragged ? spacing_at(grid, key.level) : 0;
  shape.roughness = std::max(to_metres(next * fall * error_per_mean), rim);
  return shape;
}

Demands demands_of(const Content& content, TileKey key, const SceneParts& parts) {
  Demands demands;
  if (key.level == 0) return demands;
  const PostBox box = box_of(key);
  const Area area = shared(area_of(content.grid, box), whole_area(content));
  if (is_empty(area)) return demands;
  const bool has_features = has_features_in(content, box);
  if (parts.ground != GroundForm::none) {
    // Only full detail has the hole of a tunnel's mouth.
    demands.hidden_error =
        std::max(cells_hidden_in(content, key) * spacing_at(content.grid, key.level),
                 content.features.mouth_size(area));
  }
  if (parts.water && has_lakes_in(content, area)) {
    demands.hidden_error =
        std::max(demands.hidden_error, crowded_error * spacing_at(content.grid, key.level));
  }
  const double suited = scenery_distance_of(content.grid, key);
  if (parts.instances && (is_sown(content) || has_stored_instances_in(content, area)))
    demands.instances_within = std::min(suited, parts.instances->distance);
  if (parts.structure_distance && has_features)
    demands.structures_within = std::min(suited, *parts.structure_distance);
  return demands;
}

bool has_structures(const Grid& grid, TileKey key, const SceneParts& parts) {
  return parts.structure_distance &&
         (key.level == 0 || scenery_distance_of(grid, key) < *parts.structure_distance);
}

double instance_share_of(const Grid& grid, TileKey key, const SceneParts& parts, int thickening) {
  const double suited = std::ldexp(scenery_distance_of(grid, key), -thickening);
  return parts.instances && suited < parts.instances->distance ? parts.instances->share_at(suited)
                                                               : 0;
}

int thickening_for(const Grid& grid, TileKey key, const SceneParts& parts, double distance) {
  int thickening = 0;
  if (key.level > 0 || !parts.instances || distance >= parts.instances->distance) return thickening;
  while (instance_share_of(grid, key, parts, thickening) < parts.instances->share_at(distance))
    ++thickening;
  return thickening;
}

Result<void> validate(const SceneParts& parts) {
  constexpr double furthest = 100e3;
  // A recipe's are sown before they are thinned, so their cost grows with the square of this.
  constexpr double furthest_instances = 20e3;
  BERM_TRY(require_range("the form of the ground", static_cast<int>(parts.ground), 0,
                         static_cast<int>(GroundForm::none)));
  const InstanceRange range = parts.instances.value_or(InstanceRange{});
  BERM_TRY(require_within_limit("the instances' full distance", range.full_distance, 1, furthest));
  BERM_TRY(require_within_limit("the instances' distance", range.distance, 1, furthest_instances));
  return require_within_limit("the structures' distance", parts.structure_distance.value_or(1), 1,
                              furthest);
}

}  // namespace berm
