#pragma once

#include <bit>
#include <cmath>
#include <limits>
#include <optional>
#include <span>

#include <berm/ground.hpp>
#include <berm/host.hpp>
#include <berm/limits.hpp>
#include <berm/result.hpp>

#include "ground/quad.hpp"
#include "ground/resident_surface.hpp"

/// Heights and samples at points. Where they fail, their outputs say that there is no data.

namespace berm {

/// A point, as a cell and the way across it.
struct Location {
  Cell cell;
  double x;
  double y;

  int column() const { return static_cast<int>(cell.x & (tile_cells - 1)); }
  int row() const { return static_cast<int>(cell.y & (tile_cells - 1)); }
};

/// False also for NaN.
inline bool within_limits(Vec2 point) {
  return std::abs(point.x) <= limits::coordinate && std::abs(point.y) <= limits::coordinate;
}

/// As `locate`, for a compiler without vector types.
inline Location locate_by_axis(const ResidentSurface& surface, Vec2 point) {
  const Vec2 origin = surface.grid().origin;
  const double x = (point.x - origin.x) * surface.posts_per_metre();
  const double y = (point.y - origin.y) * surface.posts_per_metre();
  const auto column = static_cast<std::int64_t>(std::floor(x));
  const auto row = static_cast<std::int64_t>(std::floor(y));
  return {{column, row}, x - static_cast<double>(column), y - static_cast<double>(row)};
}

/// `point` is within the limits.
inline Location locate(const ResidentSurface& surface, Vec2 point) {
#ifdef __GNUC__
  // Both axes at once, and with no conversions: the fewer instructions a query has, the more of
  // them the processor overlaps while it waits for memory.
  using Reals [[gnu::vector_size(16)]] = double;
  using Wholes [[gnu::vector_size(16)]] = std::int64_t;
  // Adding this leaves no bits for a fraction, and the whole number in the lowest.
  constexpr Reals rounder{0x1.8p52, 0x1.8p52};
  const Reals posts = (Reals{point.x, point.y} - std::bit_cast<Reals>(surface.grid().origin)) *
                      surface.posts_per_metre();
  const Reals nearest = posts + rounder;
  const Wholes floor = std::bit_cast<Wholes>(nearest) + (nearest - rounder > posts);
  const Wholes cell = floor - std::bit_cast<Wholes>(rounder);
  const Reals across = posts - (std::bit_cast<Reals>(floor) - rounder);
  return {{cell[0], cell[1]}, across[0], across[1]};
#else
  return locate_by_axis(surface, point);
#endif
}

/// The usual case of a height query: a whole cell of a tile in the flat table. Any other is left to
/// `otherwise(point)`.
template <class Otherwise>
double quick_height(const ResidentSurface& surface, Vec2 point, Otherwise otherwise) {
  if (!within_limits(point)) [[unlikely]]
    return otherwise(point);
  const Location at = locate(surface, point);
  const Tile* tile = surface.peek(tile_of(at.cell));
  if (tile == nullptr) [[unlikely]]
    return otherwise(point);
  const Quad quad = Quad::at(tile->post(at.column(), at.row()));
  if (!quad.whole()) [[unlikely]]
    return otherwise(point);
  return to_metres(quad.height_mm(at.x, at.y));
}

Result<std::optional<Sample>> sample_at(const ResidentSurface& surface, Vec2 point);

/// See Snapshot::estimate.
Estimate estimate_at(const ResidentSurface& surface, Vec2 point);

/// Tiles that are not resident are built once each, in parallel.
Result<void> samples_at(const ResidentSurface& surface, const Executor& executor,
                        std::span<const Vec2> points, std::span<std::optional<Sample>> out);

Result<void> heights_at(const ResidentSurface& surface, const Executor& executor,
                        std::span<const Vec2> points, std::span<double> out);

}  // namespace berm
