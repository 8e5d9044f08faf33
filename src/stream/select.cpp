// One view, all at once: a quadtree is split from the top for as long as a tile's error would show.

#include "stream/select.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "base/require.hpp"
#include "base/try.hpp"
#include "stream/lod_quadtree.hpp"
#include "world/surfaces.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

constexpr std::size_t max_tiles = 100'000;

class Selector {
 public:
  Selector(const View& view, const PostBox& posts, const Viewer& viewer, const SceneParts& parts)
      : view_(view), posts_(posts), eye_(viewer), parts_(parts), quadtree_(top_level_of(posts)) {}

  Result<std::vector<SelectedTile>> run() {
    std::vector<TileKey> open;
    const TileBox roots = tiles_covering(posts_, quadtree_.top());
    for (std::int64_t index = 0; index < roots.count(); ++index) {
      quadtree_.add_root(roots[index]);
      open.push_back(roots[index]);
    }
    while (!open.empty()) {
      BERM_TRY(refine(open));
    }
    std::vector<SelectedTile> tiles;
    quadtree_.walk([&](TileKey key) { return is_wanted(key); },
                   [&](TileKey key, LodQuadtree::State state) {
                     if (state == LodQuadtree::State::leaf)
                       tiles.push_back({quadtree_.stitched(key), range_about(key)});
                   });
    std::ranges::sort(tiles, TileKeyOrder(),
                      [](const SelectedTile& each) { return each.tile.key; });
    return tiles;
  }

 private:
  static int top_level_of(const PostBox& posts) {
    int top = 0;
    while (tiles_covering(posts, top).count() > 4) ++top;
    return top;
  }

  bool is_wanted(TileKey key) const {
    const PostBox part = shared(box_of(key), posts_);
    return part.min.x < part.max.x && part.min.y < part.max.y &&
           !view_.source().range(part).empty();
  }

  /// Leaves `shape` alone for a tile that cannot be split.
  Result<void> measure(TileKey key, Shape& shape) const {
    if (key.level == 0 || !is_wanted(key)) return {};
    std::vector<std::int32_t> heights(window_of(key).size());
    Cells cells;
    const bool is_walled = has_structures(view_.content().grid, key, parts_) &&
                           has_features_in(view_.content(), box_of(key));
    BERM_TRY(view_.source().read(window_of(key), heights, is_walled ? &cells : nullptr));
    shape =
        shape_of(view_.content().grid, key, view_.source().range(box_of(key)), heights, cells, 0);
    shape.demands = demands_of(view_.content(), key, parts_);
    return {};
  }

  /// That of the nearest tile above it that was measured.
  HeightRange range_about(TileKey key) const {
    for (TileKey above = key; above.level <= quadtree_.top();
         above = ancestor_of(above, above.level + 1)) {
      if (const auto found = ranges_.find(above); found != ranges_.end()) return found->second;
    }
    return view_.source().range(box_of(key));
  }

  /// Splits those of `open` that will not do, and replaces the list with their children.
  Result<void> refine(std::vector<TileKey>& open) {
    if (quadtree_.leaves() > max_tiles) {
      return fail(
          ErrorCode::limit,
          "the view needs more than {} tiles; allow more pixels of error, or a smaller area",
          max_tiles);
    }
    std::vector<Shape> shapes(open.size());
    BERM_TRY(parallel_for(view_.executor(), open.size(),
                          [&](std::size_t index) { return measure(open[index], shapes[index]); }));
    std::vector<TileKey> finer;
    for (std::size_t index = 0; index < open.size(); ++index) {
      const TileKey key = open[index];
      if (shapes[index].range.empty()) continue;
      ranges_[key] = shapes[index].range;
      if (eye_.coarseness(area_of(view_.content().grid, box_of(key)), shapes[index]) <= 1) continue;
      if (quadtree_.state(key) == LodQuadtree::State::leaf) quadtree_.split(key);
      for (int quadrant = 0; quadrant < 4; ++quadrant) finer.push_back(child_of(key, quadrant));
    }
    open = std::move(finer);
    return {};
  }

  const View& view_;
  PostBox posts_;
  Eye eye_;
  SceneParts parts_;
  LodQuadtree quadtree_;
  ByTile<HeightRange> ranges_;
};

}  // namespace

Result<std::vector<SelectedTile>> select_for(const Snapshot& ground, const Area& area,
                                             const Viewer& viewer, const SceneParts& parts) {
  BERM_TRY(require_area("the area", area));
  BERM_TRY(validate(viewer));
  return Selector(View::of(ground), posts_around(ground.grid(), area), viewer, parts).run();
}

Result<std::vector<MeshTile>> select_tiles(const Snapshot& ground, const Area& area,
                                           const Viewer& viewer) {
  const auto selected = select_for(ground, area, viewer, {});
  BERM_TRY(selected);
  std::vector<MeshTile> tiles(selected->size());
  std::ranges::transform(*selected, tiles.begin(), &SelectedTile::tile);
  return tiles;
}

}  // namespace berm
