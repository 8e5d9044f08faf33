// One view, all at once: a quadtree is split from the top for as long as a tile's error would show.

#include <algorithm>

#include <berm/stream.hpp>

#include "base/parallel.hpp"
#include "base/require.hpp"
#include "base/try.hpp"
#include "stream/detail.hpp"
#include "stream/lod_quadtree.hpp"

namespace berm {
namespace {

constexpr std::size_t max_tiles = 100'000;

/// Meshes that wait to be handed over.
constexpr std::size_t tiles_at_once = 32;

class Selector {
 public:
  Selector(const View& view, const PostBox& posts, const Viewer& viewer)
      : view_(view), posts_(posts), eye_(viewer), quadtree_(top_level_of(posts)) {}

  Result<std::vector<MeshTile>> run() {
    std::vector<TileKey> open;
    const TileBox roots = tiles_covering(posts_, quadtree_.top());
    for (std::int64_t index = 0; index < roots.count(); ++index) {
      quadtree_.add_root(roots[index]);
      open.push_back(roots[index]);
    }
    while (!open.empty()) {
      BERM_TRY(refine(open));
    }
    std::vector<MeshTile> tiles;
    quadtree_.walk([&](TileKey key) { return is_wanted(key); },
                   [&](TileKey key, LodQuadtree::State state) {
                     if (state == LodQuadtree::State::leaf)
                       tiles.push_back(quadtree_.stitched(key));
                   });
    std::ranges::sort(tiles, TileKeyOrder(), &MeshTile::key);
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

  /// Splits those of `open` that will not do, and replaces the list with their children.
  Result<void> refine(std::vector<TileKey>& open) {
    if (quadtree_.leaves() > max_tiles) {
      return fail(
          ErrorCode::limit,
          "the view needs more than {} tiles; allow more pixels of error, or a smaller area",
          max_tiles);
    }
    std::vector<double> coarseness(open.size());
    BERM_TRY(parallel_for(view_.executor(), open.size(), [&](std::size_t index) -> Result<void> {
      if (open[index].level == 0 || !is_wanted(open[index])) return {};
      const Result<Shape> shape = measure(view_, open[index]);
      BERM_TRY(shape);
      coarseness[index] =
          eye_.coarseness(area_of(view_.content().grid, box_of(open[index])), *shape);
      return {};
    }));
    std::vector<TileKey> finer;
    for (std::size_t index = 0; index < open.size(); ++index) {
      if (coarseness[index] <= 1) continue;
      if (quadtree_.state(open[index]) == LodQuadtree::State::leaf) quadtree_.split(open[index]);
      for (int quadrant = 0; quadrant < 4; ++quadrant)
        finer.push_back(child_of(open[index], quadrant));
    }
    open = std::move(finer);
    return {};
  }

  const View& view_;
  PostBox posts_;
  Eye eye_;
  LodQuadtree quadtree_;
};

}  // namespace

Result<std::vector<MeshTile>> select_tiles(const Snapshot& ground, const Area& area,
                                           const Viewer& viewer) {
  BERM_TRY(require_area("the area", area));
  BERM_TRY(validate(viewer));
  return Selector(View::of(ground), posts_around(ground.grid(), area), viewer).run();
}

Result<void> stream_tiles(const Snapshot& ground, std::span<const MeshTile> tiles, MeshHost& host,
                          const Progress& progress) {
  // Each mesh is freed by the thread that makes the next in its place, so the heap stays as it is.
  std::vector<StreamedTile> made;
  for (std::size_t first = 0; first < tiles.size(); first += tiles_at_once) {
    made.resize(std::min(tiles_at_once, tiles.size() - first));
    BERM_TRY(parallel_for(
        View::of(ground).executor(), made.size(), [&](std::size_t index) -> Result<void> {
          const MeshTile& tile = tiles[first + index];
          made[index] = {};
          Result<Mesh> mesh = ground.mesh(tile);
          BERM_TRY(mesh);
          made[index] = {tile.key, area_of(ground.grid(), box_of(tile.key)), std::move(*mesh)};
          return {};
        }));
    for (std::size_t index = 0; index < made.size(); ++index) {
      BERM_TRY(
          report(progress, static_cast<double>(first + index) / static_cast<double>(tiles.size())));
      BERM_TRY(host.create(made[index]));
    }
  }
  return {};
}

}  // namespace berm
