// The six triangles about a post give it a third each of their area, which is one cell's. So the
// volume between two meshes is the sum of the differences at the posts, times that area. The sums
// are whole millimetres, and so the same in any order.

#include "world/quantities.hpp"

#include <algorithm>
#include <atomic>

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "world/feature_edits.hpp"
#include "world/surfaces.hpp"

namespace berm {

Result<Quantities> measure_quantities(const Content& content, std::string_view name,
                                      const Executor& executor, const Progress& progress) {
  const Result<std::size_t> place = find_feature(content.features, name);
  BERM_TRY(place);
  const Feature& feature = *content.features[*place];
  const auto below = make_ground(content, *place);
  const std::optional<PostBox> extent = content.base->extent();
  const std::vector<TileKey> tiles = tiles_reached(
      feature, content.grid, extent ? area_of(content.grid, *extent) : feature.info().area);

  std::atomic<std::int64_t> cut_mm = 0;
  std::atomic<std::int64_t> fill_mm = 0;
  std::atomic<std::int64_t> hole_cells = 0;
  const auto measure = [&](std::size_t index) -> Result<void> {
    const Window window = window_of(tiles[index]);
    std::vector<std::int32_t> before(window.size());
    BERM_TRY(below->read(window, before, nullptr));
    std::vector<std::int32_t> after = before;
    Cells cells;
    feature.bake(content.grid, window, after, feature.info().spans.empty() ? nullptr : &cells);
    hole_cells += std::ranges::count_if(cells, &CellState::hole);
    std::int64_t down = 0;
    std::int64_t up = 0;
    // The last row and column are the neighbours' own.
    for (int y = 0; y < tile_cells; ++y) {
      for (int i = y * tile_posts; i < y * tile_posts + tile_cells; ++i) {
        down += std::max(before[i] - after[i], 0);
        up += std::max(after[i] - before[i], 0);
      }
    }
    cut_mm += down;
    fill_mm += up;
    return {};
  };
  BERM_TRY(parallel_for(executor, tiles.size(), measure, progress));
  const double cell_area = content.grid.spacing * content.grid.spacing;
  return Quantities{to_metres(cut_mm.load()) * cell_area, to_metres(fill_mm.load()) * cell_area,
                    hole_cells};
}

}  // namespace berm
