#pragma once

#include <utility>
#include <vector>

#include <berm/region.hpp>
#include <berm/result.hpp>

#include "base/coordinates.hpp"
#include "sculpt/kernels.hpp"

namespace berm {

/// Where a Region lies among the tiles of a grid. The region must outlive it.
class Coverage {
 public:
  /// Checks the region. It fails if that reaches more than `most_tiles` within `limit`.
  static Result<Coverage> make(const Region& region, const Grid& grid, const Area& limit,
                               std::size_t most_tiles);

  /// In the order of a Window.
  const std::vector<TileKey>& tiles() const { return tiles_; }

  /// From 0 to 1, at a point of `tiles()[index]`.
  double share_at(std::size_t index, Vec2 point) const;
  /// The same for each post of that tile, where an edge gives a post the share of it that is
  /// inside.
  void weigh(std::size_t index, Values& weights) const;

 private:
  /// In cells from the grid's origin, and from south to north.
  struct Side {
    Vec2 south;
    Vec2 north;
    /// What crossing it eastward adds to the number of polygons that a point is in.
    int winding;

    double x_at(double y) const {
      return south.x + (north.x - south.x) * ((y - south.y) / (north.y - south.y));
    }
  };

  /// A side, and the first and last columns that it touches in one row of tiles.
  struct Passage {
    std::int64_t first;
    std::int64_t last;
    Side side;
  };

  struct Outline {
    /// All that the sides west of the tile add to the winding: so much more from each y northward.
    std::vector<std::pair<double, int>> steps;
    std::vector<Side> sides;

    int winding_west_at(double y) const;
  };

  Coverage(const Region& region, const Grid& grid, const Area& limit);

  Result<void> trace_polygons(std::size_t most_tiles);
  void sweep_row(std::int32_t row, std::vector<Passage> passages, std::size_t most_tiles);
  double mask_at(Vec2 point) const;
  void count_inside(std::size_t index, int row, std::span<double> counts) const;

  const Region* region_;
  Grid grid_;
  PostBox posts_;
  std::vector<TileKey> tiles_;
  /// One for each tile, unless the region is a mask.
  std::vector<Outline> outlines_;
};

}  // namespace berm
