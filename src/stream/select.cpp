// A quadtree of tiles, refined from the top while a tile's error would show. The error is measured
// against the next finer level, so choosing never reads full detail that it does not use.

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include <berm/limits.hpp>
#include <berm/select.hpp>

#include "base/parallel.hpp"
#include "base/require.hpp"
#include "base/try.hpp"
#include "ground/quad.hpp"
#include "ground/windows.hpp"
#include "world/surfaces.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

/// The finer levels' errors add to the first one's, and about halve each time.
constexpr double error_of_all_levels = 2;

/// Ground outside the picture still casts shadows into it, so it is coarser but not absent.
constexpr double leniency_out_of_view = 8;

/// Neighbours are kept this close in level, well within `max_stitch`, so that fans stay short.
constexpr int max_level_step = 2;

constexpr std::size_t max_tiles = 100'000;

constexpr std::array<std::array<int, 2>, 4> sides{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

using TileSet = std::unordered_set<TileKey, TileKeyHasher>;

struct Shape {
  HeightRange range;
  /// In metres.
  double error = 0;
};

/// How far a tile's triangles lie from the posts of the next finer level.
Result<Shape> measure(const View& view, TileKey key) {
  constexpr int side = 2 * tile_cells + 1;
  const Window tile = window_of(key);
  std::vector<std::int32_t> posts(std::size_t{side} * side);
  BERM_TRY(
      read_heights(view.source(), {}, {2 * tile.x, 2 * tile.y, side, side, key.level - 1}, posts));

  std::int64_t worst = 0;
  bool ragged = false;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      // An odd post is the middle of a coarse edge, or of the diagonal.
      const std::int32_t* post = &posts[y * side + x];
      const int half_edge = y % 2 * side + x % 2;
      if (std::min({post[-half_edge], *post, post[half_edge]}) == no_data) {
        ragged = true;
      } else {
        worst =
            std::max(worst, std::abs(2 * std::int64_t{*post} - post[-half_edge] - post[half_edge]));
      }
    }
  }
  // The rim of the data, and whatever was made by hand, can hide between the posts of any level.
  const bool may_hide = ragged || is_edited_in(view.content(), box_of(key));
  double hidden = may_hide ? 2 * spacing_at(view.content().grid, key.level) : 0;
  for (const auto& feature : view.content().features)
    hidden = std::max(hidden, feature->mouth_size(area_of(view.content().grid, box_of(key))));
  return Shape{range_of(posts), std::max(to_metres(worst) / 2 * error_of_all_levels, hidden)};
}

class Selector {
 public:
  Selector(const View& view, const Area& area, const Viewer& viewer)
      : view_(view),
        grid_(view.content().grid),
        posts_(posts_around(grid_, area)),
        viewer_(viewer),
        half_height_(std::tan(viewer.field_of_view * radians_per_degree / 2)) {}

  Result<std::vector<MeshTile>> run() {
    int top = 0;
    while (tiles_covering(posts_, top).count() > 4) ++top;
    std::vector<TileKey> open;
    const TileBox roots = tiles_covering(posts_, top);
    for (std::int64_t index = 0; index < roots.count(); ++index) add_if_wanted(roots[index], open);
    while (!open.empty()) {
      BERM_TRY(refine(open));
    }
    balance(top);

    std::vector<MeshTile> tiles;
    for (const TileKey key : chosen_) {
      MeshTile tile{key};
      for (std::size_t side = 0; side < sides.size(); ++side) {
        tile.coarser[side] = neighbour(key, side, top).value_or(key).level - key.level;
      }
      tiles.push_back(tile);
    }
    std::ranges::sort(tiles, {}, [](const MeshTile& tile) {
      return std::tuple(tile.key.level, tile.key.y, tile.key.x);
    });
    return tiles;
  }

 private:
  void add_if_wanted(TileKey key, std::vector<TileKey>& keys) const {
    const PostBox part = shared(box_of(key), posts_);
    const bool has_cells = part.min.x < part.max.x && part.min.y < part.max.y;
    if (has_cells && !view_.source().range(part).empty()) keys.push_back(key);
  }

  void split(TileKey key, std::vector<TileKey>& keys) const {
    for (int quadrant = 0; quadrant < 4; ++quadrant) add_if_wanted(child_of(key, quadrant), keys);
  }

  /// Chooses those of `open` that will do, and replaces the list with the children of the rest.
  Result<void> refine(std::vector<TileKey>& open) {
    if (open.size() + chosen_.size() > max_tiles) {
      return fail(
          "the view needs more than {} tiles; allow more pixels of error, or a smaller area",
          max_tiles);
    }
    std::vector<char> too_coarse(open.size());
    BERM_TRY(parallel_for(view_.executor(), open.size(), [&](std::size_t index) -> Result<void> {
      if (open[index].level == 0) return {};
      const Result<Shape> shape = measure(view_, open[index]);
      BERM_TRY(shape);
      too_coarse[index] = static_cast<char>(shows(open[index], *shape));
      return {};
    }));
    std::vector<TileKey> finer;
    for (std::size_t index = 0; index < open.size(); ++index) {
      if (too_coarse[index] != 0) {
        split(open[index], finer);
      } else {
        chosen_.insert(open[index]);
      }
    }
    open = std::move(finer);
    return {};
  }

  bool shows(TileKey key, const Shape& shape) const {
    const Area area = area_of(grid_, box_of(key));
    const HeightRange range = shape.range.empty() ? view_.source().range(box_of(key)) : shape.range;
    const double low = to_metres(range.low) - shape.error;
    const double high = to_metres(range.high) + shape.error;
    const Vec2 nearest = nearest_in(area, plan(viewer_.eye));
    const double distance =
        length(Vec3{nearest.x, nearest.y, std::clamp(viewer_.eye.z, low, high)} - viewer_.eye);
    double metres_per_pixel = distance * 2 * half_height_ / viewer_.lines;
    const Vec3 size{extent(area).x, extent(area).y, high - low};
    if (!in_view(Vec3{area.min.x, area.min.y, low} + size * 0.5, length(size) / 2))
      metres_per_pixel *= leniency_out_of_view;
    if (viewer_.cell_pixels &&
        spacing_at(grid_, key.level) > *viewer_.cell_pixels * metres_per_pixel)
      return true;
    return shape.error > viewer_.pixel_error * metres_per_pixel;
  }

  bool in_view(Vec3 middle, double radius) const {
    const double distance = length(middle - viewer_.eye);
    if (!viewer_.direction || distance <= radius) return true;
    const double cosine = dot(middle - viewer_.eye, normalized(*viewer_.direction)) / distance;
    const double half_cone = std::atan(half_height_ * length(Vec2{viewer_.aspect, 1}));
    return std::acos(std::clamp(cosine, -1.0, 1.0)) <= half_cone + std::asin(radius / distance);
  }

  /// The chosen tile across one side, unless that is finer or there is none.
  std::optional<TileKey> neighbour(TileKey key, std::size_t side, int top) const {
    for (TileKey across{key.x + sides[side][0], key.y + sides[side][1], key.level};
         across.level <= top; across = {across.x >> 1, across.y >> 1, across.level + 1}) {
      if (chosen_.contains(across)) return across;
    }
    return std::nullopt;
  }

  /// Splits tiles that are far coarser than a neighbour. The outcome is the same in any order.
  void balance(int top) {
    std::vector<TileKey> unsettled(chosen_.begin(), chosen_.end());
    while (!unsettled.empty()) {
      const TileKey key = unsettled.back();
      unsettled.pop_back();
      for (std::size_t side = 0; side < sides.size() && chosen_.contains(key); ++side) {
        const std::optional<TileKey> coarse = neighbour(key, side, top);
        if (!coarse || coarse->level - key.level <= max_level_step) continue;
        chosen_.erase(*coarse);
        std::vector<TileKey> children;
        split(*coarse, children);
        chosen_.insert(children.begin(), children.end());
        unsettled.insert(unsettled.end(), children.begin(), children.end());
        unsettled.push_back(key);
      }
    }
  }

  const View& view_;
  Grid grid_;
  PostBox posts_;
  const Viewer& viewer_;
  double half_height_;
  TileSet chosen_;
};

}  // namespace

Result<std::vector<MeshTile>> select_tiles(const Snapshot& ground, const Area& area,
                                           const Viewer& viewer) {
  BERM_TRY(require_area("the area", area));
  BERM_TRY(require_position("the eye", plan(viewer.eye)));
  BERM_TRY(require_range("z of the eye", viewer.eye.z, -limits::coordinate, limits::coordinate));
  BERM_TRY(require_range("the field of view", viewer.field_of_view, 1, 170));
  BERM_TRY(require_range("the number of lines", viewer.lines, 1, 1e6));
  BERM_TRY(require_range("the pixel error", viewer.pixel_error, 0.01, 1e6));
  BERM_TRY(require_range("the pixels to a cell", viewer.cell_pixels.value_or(1), 0.01, 1e6));
  BERM_TRY(require_range("the length of the direction",
                         length(viewer.direction.value_or(Vec3{1, 0, 0})), 1e-9, 1e9));
  return Selector(View::of(ground), area, viewer).run();
}

}  // namespace berm
