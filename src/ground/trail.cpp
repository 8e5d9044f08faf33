#include "ground/trail.hpp"

#include <cmath>

#include "base/try.hpp"
#include "ground/quad.hpp"

namespace berm {
namespace {

/// The most posts along a side of one window, and in all of it.
constexpr std::int64_t trail_side = 64;
constexpr std::size_t trail_posts = 256;

Cell cell_at(Vec2 at) { return {floor_to_int(at.x), floor_to_int(at.y)}; }

}  // namespace

double height_among(const std::int32_t* first, int stride, Vec2 at, Cell cell) {
  const Quad quad = Quad::at(first + cell.y * stride + cell.x, stride);
  if (!quad.whole()) return NAN;
  return to_metres(
      quad.height_mm(at.x - static_cast<double>(cell.x), at.y - static_cast<double>(cell.y)));
}

Result<void> read_trail(const SurfaceSource& source, const Grid& grid, int level,
                        std::span<const Vec2> points, std::span<double> heights) {
  const auto in_cells = [&](std::size_t i) {
    return (points[i] - grid.origin) * (1 / spacing_at(grid, level));
  };
  const auto posts_of = [&](std::size_t i) {
    const auto [x, y] = cell_at(in_cells(i));
    return PostBox{{x, y}, {x + 1, y + 1}};
  };
  std::ranges::fill(heights, NAN);
  std::array<std::int32_t, trail_posts> posts{};
  for (std::size_t next = 0; next < points.size();) {
    const std::size_t first = next++;
    if (std::isnan(points[first].x)) continue;
    PostBox box = posts_of(first);
    for (; next < points.size() && !std::isnan(points[next].x); ++next) {
      const PostBox larger = joined(box, posts_of(next));
      if (std::max(larger.max.x - larger.min.x, larger.max.y - larger.min.y) >= trail_side ||
          window_of(larger).size() > trail_posts)
        break;
      box = larger;
    }
    Window window = window_of(box);
    window.level = level;
    BERM_TRY(source.read(window, std::span(posts).first(window.size()), nullptr));
    for (std::size_t i = first; i < next; ++i) {
      const Vec2 at =
          in_cells(i) - Vec2{static_cast<double>(window.x), static_cast<double>(window.y)};
      const Post own = posts_of(i).min;
      heights[i] =
          height_among(posts.data(), window.width, at, {own.x - window.x, own.y - window.y});
    }
  }
  return {};
}

Result<void> BlockMemo::read(std::span<const Vec2> points, std::span<double> heights) {
  if (points.size() <= few_points && blocks_.empty())
    return read_trail(source_, grid_, level_, points, heights);
  for (std::size_t i = 0; i < points.size(); ++i) {
    heights[i] = NAN;
    if (std::isnan(points[i].x)) continue;
    const Vec2 at = (points[i] - grid_.origin) * (1 / spacing_at(grid_, level_));
    const auto [x, y] = cell_at(at * (1.0 / block_cells));
    const Window window{x * block_cells, y * block_cells, block_cells + 1, block_cells + 1, level_};
    if (blocks_.size() > most_blocks) blocks_.clear();
    std::vector<std::int32_t>& posts = blocks_[{x, y}];
    if (posts.empty()) {
      std::vector<std::int32_t> read(window.size());
      BERM_TRY(source_.read(window, read, nullptr));
      posts = std::move(read);
    }
    const auto [column, row] = cell_at(at);
    heights[i] =
        height_among(posts.data(), window.width,
                     at - Vec2{static_cast<double>(window.x), static_cast<double>(window.y)},
                     {column - window.x, row - window.y});
  }
  return {};
}

}  // namespace berm
