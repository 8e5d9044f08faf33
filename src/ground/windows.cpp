#include "ground/windows.hpp"

#include <algorithm>

#include <berm/limits.hpp>

#include "base/parallel.hpp"
#include "base/require.hpp"
#include "base/try.hpp"
#include "ground/planes.hpp"

namespace berm {
namespace {

/// Calls `read(block)` for the parts of a window that the tiles of its level own.
template <class Read>
Result<void> for_each_block(const Executor& executor, const Window& window, std::size_t room,
                            Read read) {
  BERM_TRY(require_window(window, room));
  if (window.size() == 0) return {};
  // Cells and paint each read a little beyond a block.
  if (std::max(window.width, window.height) <= max_block - 2) return read(window);
  const TileBox tiles = tiles_owning(box_of(window), window.level);
  return parallel_for(executor, tiles.count(), [&](std::size_t index) {
    const Window tile = own_window_of(tiles[static_cast<std::int64_t>(index)]);
    const std::int64_t x = std::max(tile.x, window.x);
    const std::int64_t y = std::max(tile.y, window.y);
    return read(
        Window{x, y, static_cast<int>(std::min(tile.x + tile.width, window.x + window.width) - x),
               static_cast<int>(std::min(tile.y + tile.height, window.y + window.height) - y),
               window.level});
  });
}

template <class T, class Property>
Result<void> read_cells(const SurfaceSource& source, const Executor& executor, const Window& window,
                        std::span<T> out, Property property) {
  return for_each_block(executor, window, out.size(), [&](const Window& block) -> Result<void> {
    const auto heights = std::make_unique_for_overwrite<BlockHeights>();
    Cells cells;
    BERM_TRY(source.read({block.x, block.y, block.width + 1, block.height + 1, block.level},
                         *heights, &cells));
    std::vector<T> part(block.size());
    std::ranges::transform(cells, part.begin(), std::mem_fn(property));
    copy_shared(block, part.data(), window, out.data());
    return {};
  });
}

}  // namespace

Result<void> require_window(const Window& window, std::size_t room) {
  BERM_TRY(require_range("the level", window.level, 0, limits::level));
  if (window.width < 0 || window.height < 0) {
    return fail("the window is {} x {} posts; neither may be negative", window.width,
                window.height);
  }
  // Room for the coarsest tiles about the origin, and for any world within the limits.
  const std::int64_t farthest = std::int64_t{1} << (36 - window.level);
  const bool inside = window.x >= -farthest && window.y >= -farthest &&
                      window.x <= farthest - window.width && window.y <= farthest - window.height;
  if (!inside) {
    return fail(ErrorCode::limit,
                "the window at post ({}, {}) of level {} lies beyond the limits of any world",
                window.x, window.y, window.level);
  }
  if (room < window.size())
    return fail("the window has {} posts, and there is room for {}", window.size(), room);
  return {};
}

Result<void> read_heights(const SurfaceSource& source, const Executor& executor,
                          const Window& window, std::span<std::int32_t> heights) {
  return for_each_block(executor, window, heights.size(), [&](const Window& block) -> Result<void> {
    if (block == window) return source.read(window, heights, nullptr);
    const auto part = std::make_unique_for_overwrite<BlockHeights>();
    BERM_TRY(source.read(block, *part, nullptr));
    copy_shared(block, part->data(), window, heights.data());
    return {};
  });
}

Result<void> read_classes(const SurfaceSource& source, const Executor& executor,
                          const Window& window, std::span<GroundClass> classes) {
  return read_cells(source, executor, window, classes, &CellState::ground_class);
}

Result<void> read_holes(const SurfaceSource& source, const Executor& executor, const Window& window,
                        std::span<std::uint8_t> holes) {
  return read_cells(source, executor, window, holes, &CellState::hole);
}

Result<void> read_paint(const SurfaceSource& source, const Executor& executor, const Window& window,
                        std::span<PaintMix> paint) {
  return for_each_block(executor, window, paint.size(), [&](const Window& block) -> Result<void> {
    std::vector<PaintMix> part;
    BERM_TRY(source.read_paint(block, part));
    part.resize(block.size());
    copy_shared(block, part.data(), window, paint.data());
    return {};
  });
}

}  // namespace berm
