#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <berm/geometry.hpp>

#include "ground/archive.hpp"

/// The inner loops of brushes, in SIMD. They give the same bits with any instruction set.

namespace berm {

/// One real number for each post that a tile owns, in the order of a Window.
using Values = std::array<double, std::size_t{tile_cells} * tile_cells>;

/// The positions of a tile's columns and rows of sites.
struct SiteLines {
  std::array<double, tile_cells> x;
  std::array<double, tile_cells> y;
};

/// Columns and rows of a tile, the ends left out.
struct TilePart {
  int first_column;
  int first_row;
  int end_column;
  int end_row;
};

/// Raises weights to those of a segment that runs from zero: 1 up to `hard_radius` from it, easing
/// to 0 at `radius`. It may look at more than `part`. False if the segment reaches no site.
bool add_weights(const SiteLines& lines, const TilePart& part, Vec2 run, double hard_radius,
                 double radius, Values& weights);

/// Adds `weight * strength * rise` to each height that is not `no_data`. Halves round to even, so
/// that lowering takes back exactly what raising gave. A height that passes the limit stops just
/// beyond it.
void add_weighted(const Values& weights, double strength, const Values& rises_mm, Plane& heights);

/// How far each post of a tile lies below the tent-weighted mean of those within `reach` posts,
/// which `heights` has as a margin. A post counts only with the one opposite it, so that a slope
/// stays as it is at the rim of the data.
void rises_to_mean(std::span<const std::int32_t> heights, int reach, Values& rises_mm);

}  // namespace berm
