#include "sculpt/shapes.hpp"

#include <algorithm>

#include "base/coordinates.hpp"
#include "base/require.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "ground/height_range.hpp"

namespace berm {
namespace {

/// The columns and rows of a tile's posts, in metres from a point.
SiteLines lines_from(Vec2 point, const Grid& grid, TileKey key) {
  const Window window = own_window_of(key);
  SiteLines lines;
  for (int i = 0; i < tile_cells; ++i) {
    const Vec2 offset = position_of(grid, {window.x + i, window.y + i}) - point;
    lines.x[i] = offset.x;
    lines.y[i] = offset.y;
  }
  return lines;
}

/// A sample, and the way from it to the next.
struct Between {
  std::size_t index;
  double share;
};

Between between(double share_of_all, int samples) {
  const double place = std::clamp(share_of_all, 0.0, 1.0) * (samples - 1);
  const int index = std::min(static_cast<int>(place), samples - 2);
  return {static_cast<std::size_t>(index), place - index};
}

}  // namespace

void ramp_heights(const Ramp& ramp, const Grid& grid, TileKey key, Values& heights_mm) {
  const SiteLines lines = lines_from(plan(ramp.from), grid, key);
  const Vec3 run = ramp.to - ramp.from;
  const Vec2 gradient = plan(run) * (1 / dot(plan(run), plan(run)));
  for (int y = 0; y < tile_cells; ++y) {
    for (int x = 0; x < tile_cells; ++x) {
      const double along = std::min(1.0, std::max(0.0, dot({lines.x[x], lines.y[y]}, gradient)));
      heights_mm[y * tile_cells + x] = (ramp.from.z + run.z * along) * mm_per_metre;
    }
  }
}

Result<void> validate(const Heightmap& heightmap) {
  const auto& [columns, rows, heights] = heightmap;
  if (columns < 2 || rows < 2)
    return fail("the heightmap is {} x {}; it needs at least 2 x 2", columns, rows);
  if (std::ssize(heights) != std::int64_t{columns} * rows)
    return fail("the heightmap is {} x {}, and has {} heights", columns, rows, heights.size());
  return require_heights("the heightmap", heights, -max_height_mm, max_height_mm);
}

void heightmap_heights(const Heightmap& heightmap, const Area& area, const Grid& grid, TileKey key,
                       Values& heights_mm) {
  const SiteLines lines = lines_from(area.min, grid, key);
  // An area can be too small for its coordinates to tell its sides apart.
  const Vec2 size = extent(area) + Vec2{1e-12, 1e-12};
  for (int y = 0; y < tile_cells; ++y) {
    const Between row = between(lines.y[y] / size.y, heightmap.rows);
    for (int x = 0; x < tile_cells; ++x) {
      const Between column = between(lines.x[x] / size.x, heightmap.columns);
      const auto along = [&](std::size_t line) {
        const std::int32_t* pair = &heightmap.heights_mm[line * heightmap.columns + column.index];
        const double west = pair[0] == no_data ? 0 : pair[0];
        return west + ((pair[1] == no_data ? 0 : pair[1]) - west) * column.share;
      };
      const double south = along(row.index);
      heights_mm[y * tile_cells + x] = south + (along(row.index + 1) - south) * row.share;
    }
  }
}

}  // namespace berm
