// The six triangles about a post give it a third each of their area, which is one cell's. So the
// volume between two meshes is the sum of the differences at the posts, times that area. The sums
// are whole millimetres, and so the same in any order.

#include "world/queries/quantities.hpp"

#include <algorithm>
#include <atomic>

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "earthworks/canvas.hpp"
#include "earthworks/junctions/shared_ground.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

struct Sums {
  std::atomic<std::int64_t> cut_mm = 0;
  std::atomic<std::int64_t> fill_mm = 0;
};

/// The one that has a distance from the line's start.
std::size_t interval_at(std::span<const Interval> intervals, double distance) {
  return std::ranges::upper_bound(intervals.first(intervals.size() - 1), distance, {},
                                  &Interval::to) -
         intervals.begin();
}

}  // namespace

Result<Quantities> measure_quantities(const Content& content, const StackedFeature& stacked,
                                      std::span<Interval> intervals, const Executor& executor,
                                      const Progress& progress) {
  const Feature& feature = *stacked.feature;
  const auto natural = make_ground(content, 0);
  const std::optional<PostBox> extent = content.base->extent();
  const std::vector<TileKey> tiles = tiles_reached(
      feature, content.grid, extent ? area_of(content.grid, *extent) : feature.info().area);

  std::vector<Sums> sums(std::max<std::size_t>(1, intervals.size()));
  std::atomic<std::int64_t> hole_cells = 0;
  const auto measure = [&](std::size_t index) -> Result<void> {
    const Window window = window_of(tiles[index]);
    std::vector<std::int32_t> before(window.size());
    BERM_TRY(natural->read(window, before, nullptr));
    std::vector<std::int32_t> after = before;
    const auto features =
        bare_features_of(content.features.near(content.grid, window, stacked.label + 1));
    BERM_TRY(features);
    if (features->empty() || features->back() != &feature) return {};
    bake_together(std::span(*features).first(features->size() - 1), content.grid, window, before,
                  nullptr);
    bake_together(*features, content.grid, window, after, nullptr);
    Cells cells;
    if (const Earthwork* earthwork = feature.earthwork())
      earthwork->open_holes(content.grid, window, after, cells);
    hole_cells += std::ranges::count_if(cells, &CellState::hole);
    const std::function<double(Vec2)> distance_of =
        intervals.empty() ? nullptr : feature.distances_in(area_of(content.grid, box_of(window)));
    // The last row and column are the neighbours' own.
    for (int y = 0; y < tile_cells; ++y) {
      for (int x = 0; x < tile_cells; ++x) {
        const std::int32_t rise = after[y * tile_posts + x] - before[y * tile_posts + x];
        if (rise == 0) continue;
        const Vec2 post = position_in(content.grid, window, x, y);
        Sums& sum = sums[distance_of ? interval_at(intervals, distance_of(post)) : 0];
        (rise < 0 ? sum.cut_mm : sum.fill_mm) += std::abs(rise);
      }
    }
    return {};
  };
  BERM_TRY(parallel_for(executor, tiles.size(), measure, progress));

  const auto volume = [&](std::int64_t mm) {
    return to_metres(mm) * (content.grid.spacing * content.grid.spacing);
  };
  Sums all;
  for (std::size_t i = 0; i < sums.size(); ++i) {
    all.cut_mm += sums[i].cut_mm;
    all.fill_mm += sums[i].fill_mm;
    if (!intervals.empty()) {
      intervals[i] = {intervals[i].from, intervals[i].to, volume(sums[i].cut_mm),
                      volume(sums[i].fill_mm)};
    }
  }
  return Quantities{volume(all.cut_mm), volume(all.fill_mm), hole_cells};
}

}  // namespace berm
