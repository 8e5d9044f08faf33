#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <berm/export.hpp>

#include "base/parallel.hpp"
#include "base/try.hpp"

/// Where the pixels of an exported raster lie, and what the world has at each.

namespace berm {

struct RasterGrid {
  /// The centre of a pixel.
  Vec2 south_west{};
  double spacing = 1;
  int columns = 0;
  int rows = 0;
  bool is_south_first = false;
  /// Whether pixels beyond the world's data repeat its edge, for formats that have no "no data".
  bool repeats_edges = false;

  std::size_t size() const { return static_cast<std::size_t>(columns) * rows; }
  /// From the first pixel's centre to the last one's.
  Area area() const;
  /// A pixel for each square between four of these.
  RasterGrid cells() const;
  /// Some of its columns and rows, from the south-west.
  RasterGrid part(int column, int row, int width, int height) const;
};

/// The posts in an area, or pixels of the settings' spacing from its corner.
Result<RasterGrid> raster_grid_for(const Snapshot& ground, const Area& area,
                                   const ExportSettings& settings);

struct RasterTile {
  RasterGrid grid;
  /// From the west, and from the edge that has the first row.
  int x = 0;
  int y = 0;
};

/// They start at its south-west corner, and the last ones run on past it.
Result<std::vector<RasterTile>> cut_into_tiles(const RasterGrid& whole, std::array<int, 2> size,
                                               bool shares_edges = true);

/// Each gives a value for each pixel, from the south row. Heights are in millimetres, or `no_data`.
/// Heights and materials are blended between posts; the rest are those of the nearest post or cell.
Result<void> read_pixels(const Snapshot& ground, const RasterGrid& grid,
                         std::span<std::int32_t> heights);
Result<void> read_pixels(const Snapshot& ground, const RasterGrid& grid,
                         std::span<MaterialMix> materials);
Result<void> read_pixels(const Snapshot& ground, const RasterGrid& grid, std::span<PaintMix> paint);
Result<void> read_pixels(const Snapshot& ground, const RasterGrid& grid,
                         std::span<GroundClass> classes);
/// 1 for a hole.
Result<void> read_pixels(const Snapshot& ground, const RasterGrid& grid,
                         std::span<std::uint8_t> holes);

/// A raster's rows in the order of its file, read a band at a time.
template <class T>
class RasterRows {
 public:
  RasterRows(const Snapshot& ground, const RasterGrid& grid, Progress progress)
      : ground_(ground), grid_(grid), progress_(std::move(progress)) {}

  Result<std::span<const T>> row(int index) {
    const int y = grid_.is_south_first ? index : grid_.rows - 1 - index;
    if (y < first_ || y >= first_ + count_) {
      BERM_TRY(report(progress_, static_cast<double>(index) / grid_.rows));
      // A band takes in two rows of the world's tiles, or about as many pixels.
      const double cells = grid_.spacing / ground_.grid().spacing;
      const int band =
          static_cast<int>(std::clamp(2 * tile_cells / std::min(cells, 8.0), 1.0, 256.0));
      first_ = y / band * band;
      count_ = std::min(band, grid_.rows - first_);
      values_.resize(static_cast<std::size_t>(count_) * grid_.columns);
      BERM_TRY(
          read_pixels(ground_, grid_.part(0, first_, grid_.columns, count_), std::span(values_)));
    }
    return std::span(values_).subspan(static_cast<std::size_t>(y - first_) * grid_.columns,
                                      grid_.columns);
  }

  /// Calls `use(index, values)` for every row.
  template <class Use>
  Result<void> for_each(Use use) {
    for (int index = 0; index < grid_.rows; ++index) {
      const auto values = row(index);
      BERM_TRY(values);
      BERM_TRY(use(index, *values));
    }
    return {};
  }

 private:
  const Snapshot& ground_;
  RasterGrid grid_;
  Progress progress_;
  int first_ = 0;
  int count_ = 0;
  std::vector<T> values_;
};

}  // namespace berm
