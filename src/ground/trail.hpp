#pragma once

#include <map>
#include <span>

#include "ground/source.hpp"

namespace berm {

/// In metres, or NaN if its cell lacks data. `at` and `cell` are in cells from the post `first`.
double height_among(const std::int32_t* first, int stride, Vec2 at, Cell cell);

/// The heights of one level at points that mostly follow each other closely, such as those along a
/// wall. They are read in small windows, and no whole tile is made. A point that is NaN, or has no
/// data, gets NaN.
Result<void> read_trail(const SurfaceSource& source, const Grid& grid, int level,
                        std::span<const Vec2> points, std::span<double> heights);

/// As read_trail, for one thread that asks about the same ground many times. It keeps the blocks
/// of posts that it has read.
class BlockMemo {
 public:
  /// The source must outlive it.
  BlockMemo(const SurfaceSource& source, const Grid& grid, int level)
      : source_(source), grid_(grid), level_(level) {}

  Result<void> read(std::span<const Vec2> points, std::span<double> heights);

 private:
  static constexpr int block_cells = 32;
  static constexpr std::size_t most_blocks = 1024;
  /// So few are not worth a block.
  static constexpr std::size_t few_points = 4;

  const SurfaceSource& source_;
  Grid grid_;
  int level_;
  std::map<std::pair<std::int64_t, std::int64_t>, std::vector<std::int32_t>> blocks_;
};

}  // namespace berm
