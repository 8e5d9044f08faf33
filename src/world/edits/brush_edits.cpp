#include "world/edits/brush_edits.hpp"

#include <algorithm>

#include "base/require.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "generate/generated_base.hpp"
#include "ground/paint.hpp"
#include "ground/windows.hpp"
#include "sculpt/footprint.hpp"
#include "sculpt/shapes.hpp"
#include "world/edits/reaching.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

using Sites = Footprint::Sites;

constexpr double max_smoothing_reach = 16;

/// Checks a brush, and calls `rewrite(tiles, visit)`: one of the draft's ways to rewrite tiles.
/// That in turn calls `dab(key, weights, values)` for each tile that the brush reaches.
template <class Rewrite, class Dab>
Result<void> with_brush(const Brush& brush, Sites sites, Draft& draft, Rewrite rewrite, Dab dab) {
  const Result<Footprint> footprint =
      Footprint::make(brush, draft.content.grid, draft.content.base->extent(), sites);
  BERM_TRY(footprint);
  reach_brush(brush, 0, draft);
  const std::vector<Footprint::Touch>& touches = footprint->touches();
  std::vector<TileKey> tiles(touches.size());
  std::ranges::transform(touches, tiles.begin(), &Footprint::Touch::key);
  return rewrite(tiles, [&](std::size_t index, auto& values) -> Result<void> {
    const auto weights = std::make_unique_for_overwrite<Values>();
    return footprint->weigh(touches[index], *weights) ? dab(tiles[index], *weights, values)
                                                      : Result<void>();
  });
}

/// Gives, in millimetres, how far a brush at its full effect moves each post of a tile.
using Rises = std::function<Result<void>(TileKey key, const Plane& heights, Values& rises_mm)>;

Result<void> reshape(const Brush& brush, double strength, Draft& draft, const Rises& find_rises) {
  BERM_TRY(require_range("\"strength\"", strength, 0, 1));
  return with_brush(brush, Sites::posts, draft, std::bind_front(&Draft::rewrite_heights, &draft),
                    [&](TileKey key, const Values& weights, Plane& heights) -> Result<void> {
                      const auto rises = std::make_unique_for_overwrite<Values>();
                      BERM_TRY(find_rises(key, heights, *rises));
                      add_weighted(weights, strength, *rises, heights);
                      return {};
                    });
}

/// Turns the heights to arrive at into rises.
void subtract(const Plane& heights, Values& targets_mm) {
  for (std::size_t i = 0; i < heights.size(); ++i) targets_mm[i] -= heights[i];
}

template <class Change>
Result<void> mark_cells(const Brush& brush, Draft& draft, Change change) {
  const auto rewrite =
      std::bind_front(&Draft::rewrite_channel, &draft, ChannelKey{ChannelKey::Kind::cells});
  return with_brush(brush, Sites::cell_centres, draft, rewrite,
                    [&](TileKey /*key*/, const Values& weights, Plane& cells) {
                      for (std::size_t i = 0; i < cells.size(); ++i) {
                        CellState cell{static_cast<std::uint8_t>(cells[i])};
                        change(cell);
                        if (weights[i] > 0) cells[i] = cell.bits;
                      }
                      return Result<void>();
                    });
}

Result<void> stamp_with(const Noise& noise, const Stamp& stamp, Draft& draft) {
  const auto pattern = make_generated_base({.layers = {noise}}, stamp.seed, draft.content.grid);
  if (!pattern) return within("\"noise\"", pattern.error());
  return reshape(stamp.brush, 1, draft,
                 [&](TileKey key, const Plane& /*heights*/, Values& rises) -> Result<void> {
                   const auto values = std::make_unique_for_overwrite<Plane>();
                   BERM_TRY((*pattern)->read(own_window_of(key), *values));
                   std::ranges::copy(*values, rises.begin());
                   return {};
                 });
}

Result<void> stamp_with(const Heightmap& heightmap, const Stamp& stamp, Draft& draft) {
  BERM_TRY(validate(heightmap));
  Area area{{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
  for (const Vec2 point : stamp.brush.path)
    area = joined(area, grown({point, point}, stamp.brush.radius));
  return reshape(stamp.brush, 1, draft, [&](TileKey key, const Plane& /*heights*/, Values& rises) {
    heightmap_heights(heightmap, area, draft.content.grid, key, rises);
    return Result<void>();
  });
}

}  // namespace

Result<void> perform(const Raise& raise, Draft& draft) {
  BERM_TRY(require_height("\"amount\"", raise.amount));
  return reshape(raise.brush, 1, draft,
                 [&](TileKey /*key*/, const Plane& /*heights*/, Values& rises) {
                   rises.fill(raise.amount * mm_per_metre);
                   return Result<void>();
                 });
}

Result<void> perform(const Smooth& smooth, Draft& draft) {
  const auto natural = make_surface(draft.content, Surface::natural);
  const double spacing = draft.content.grid.spacing;
  const auto reach = [&] {
    return static_cast<int>(
        std::clamp(smooth.brush.radius / spacing / 4, 1.0, max_smoothing_reach));
  };
  BERM_TRY(reshape(smooth.brush, smooth.strength, draft,
                   [&](TileKey key, const Plane& /*heights*/, Values& rises) -> Result<void> {
                     const Window window = grown(own_window_of(key), reach());
                     std::vector<std::int32_t> around(window.size());
                     BERM_TRY(read_heights(*natural, {}, window, around));
                     rises_to_mean(around, reach(), rises);
                     return {};
                   }));
  reach_brush(smooth.brush, reach() * spacing, draft);
  return {};
}

Result<void> perform(const Flatten& flatten, Draft& draft) {
  BERM_TRY(require_height("\"height\"", flatten.height));
  return reshape(flatten.brush, flatten.strength, draft,
                 [&](TileKey /*key*/, const Plane& heights, Values& rises) {
                   rises.fill(static_cast<double>(to_mm(flatten.height)));
                   subtract(heights, rises);
                   return Result<void>();
                 });
}

Result<void> perform(const Ramp& ramp, Draft& draft) {
  BERM_TRY(require_position("\"from\"", ramp.from));
  BERM_TRY(require_position("\"to\"", ramp.to));
  if (length(plan(ramp.to - ramp.from)) < to_metres(1))
    return fail("\"from\" and \"to\" are the same place in plan; move one");
  const Brush brush{{plan(ramp.from), plan(ramp.to)}, ramp.radius, ramp.hardness};
  return reshape(brush, ramp.strength, draft,
                 [&](TileKey key, const Plane& heights, Values& rises) {
                   ramp_heights(ramp, draft.content.grid, key, rises);
                   subtract(heights, rises);
                   return Result<void>();
                 });
}

Result<void> perform(const Stamp& stamp, Draft& draft) {
  return std::visit([&](const auto& pattern) { return stamp_with(pattern, stamp, draft); },
                    stamp.pattern);
}

Result<void> perform(const Paint& paint, Draft& draft) {
  BERM_TRY(require_range("\"strength\"", paint.strength, 0, 1));
  const Result<std::size_t> named =
      find_name("paint layer", paint.layer, draft.content.paint_layers);
  BERM_TRY(named);
  draft.reach.use(Reach::Subject::paint_layer, paint.layer);
  const auto layer = static_cast<std::uint8_t>(*named);
  const auto lay = [&](TileKey /*key*/, const Values& weights, Draft::PaintPlane& posts) {
    for (std::size_t i = 0; i < posts.size(); ++i) {
      const double share = weights[i] * paint.strength;
      if (share > 0) posts[i] = painted(posts[i], layer, share);
    }
    return Result<void>();
  };
  if (!paint.region) {
    return with_brush(paint.brush, Sites::posts, draft,
                      std::bind_front(&Draft::rewrite_paint, &draft), lay);
  }
  if (!paint.brush.path.empty()) return fail("it has both a brush and a region; give one");
  const Result<Coverage> coverage =
      reach_region(*paint.region, draft.content.grid, whole_area(draft.content),
                   limits::brush_posts / std::tuple_size_v<Values>, draft);
  BERM_TRY(coverage);
  return draft.rewrite_paint(coverage->tiles(), [&](std::size_t index, Draft::PaintPlane& posts) {
    const auto weights = std::make_unique_for_overwrite<Values>();
    coverage->weigh(index, *weights);
    return lay({}, *weights, posts);
  });
}

Result<void> perform(const Classify& classify, Draft& draft) {
  if (name_of(classify.ground_class).empty())
    return fail("{} is no ground class", static_cast<int>(classify.ground_class));
  return mark_cells(classify.brush, draft, [&](CellState& cell) {
    cell.set_class(as_stored(draft.content, classify.ground_class));
  });
}

Result<void> perform(const Hole& hole, Draft& draft) {
  return mark_cells(hole.brush, draft, [&](CellState& cell) { cell.set_hole(hole.open); });
}

}  // namespace berm
