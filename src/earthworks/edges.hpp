#pragma once

#include <span>

#include "earthworks/element.hpp"
#include "features/feature.hpp"

/// Classes say which cells are formation and batter, and so have stepped edges. These measure the
/// edges themselves at each post, so that a picture can draw them straight.

namespace berm {

/// How far from the edge of a formation its distance is kept, in cells.
inline constexpr double edge_cells = 2;

/// Earthwork::measure_formation for a line.
void measure_formation(std::span<const Element* const> elements, const Grid& grid,
                       const Window& window, std::span<double> inside_mm);

/// A tile with one more post all round, as it is before and after its features are baked.
struct GroundStage {
  std::span<const std::int32_t> heights;
  const Cells& cells;
};

EarthworkEdges edges_of_earthworks(std::span<const Feature* const> features, const Grid& grid,
                                   TileKey key, const GroundStage& natural,
                                   const GroundStage& modified);

}  // namespace berm
