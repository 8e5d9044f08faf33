#include "world/edits/array_edits.hpp"

#include <algorithm>
#include <numeric>

#include "base/require.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "ground/paint.hpp"
#include "ground/windows.hpp"
#include "world/edits/reaching.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

constexpr std::int32_t max_cover_mm = 1'000'000;
constexpr int max_covers = 64;

Result<void> require_length(std::string_view what, std::size_t size, const Window& window) {
  if (size == 0 || size == window.size()) return {};
  return fail("{} has {} values, and the window has {} posts", what, size, window.size());
}

Result<void> require_paint(const std::vector<PaintMix>& paint, std::size_t layers) {
  for (std::size_t index = 0; index < paint.size(); ++index) {
    const PaintMix& mix = paint[index];
    if (const int sum = std::accumulate(mix.weights.begin(), mix.weights.end(), 0); sum != 255) {
      return fail("the paint at index {} has weights that sum to {}; they must sum to 255", index,
                  sum);
    }
    if (const std::size_t layer = std::ranges::max(mix.layers); layer >= layers) {
      return fail("the paint at index {} has layer {}, and the world has {} layers", index, layer,
                  layers);
    }
  }
  return {};
}

Result<void> validate(const Arrays& arrays, const Content& content) {
  const Window& window = arrays.window;
  BERM_TRY(require_window(window));
  if (window.level != 0)
    return fail("the window is of level {}; edits are made at level 0", window.level);
  if (window.size() == 0 || window.size() > limits::brush_posts) {
    return fail(window.size() > 0 ? ErrorCode::limit : ErrorCode::bad_input,
                "the window has {} posts; it needs 1 to {}", window.size(), limits::brush_posts);
  }
  BERM_TRY(require_position("the window", area_of(content.grid, box_of(window)).min));
  BERM_TRY(require_position("the window", area_of(content.grid, box_of(window)).max));
  BERM_TRY(require_length("heights_mm", arrays.heights_mm.size(), window));
  BERM_TRY(require_length("paint", arrays.paint.size(), window));
  BERM_TRY(require_length("classes", arrays.classes.size(), window));
  BERM_TRY(require_heights("heights_mm", arrays.heights_mm, -max_height_mm, max_height_mm));
  const auto is_unknown = [](GroundClass value) {
    return static_cast<int>(value) >= ground_class_count;
  };
  if (const auto unknown = std::ranges::find_if(arrays.classes, is_unknown);
      unknown != arrays.classes.end()) {
    return fail("classes has {} at index {}, which is no ground class", static_cast<int>(*unknown),
                unknown - arrays.classes.begin());
  }
  return require_paint(arrays.paint, content.paint_layers.size());
}

/// Writes an array over a window through `rewrite`, one of a draft's ways to rewrite tiles.
/// `put(given, stored)` is called for each post within the world, or with `of_cells` for each cell.
template <class Given, class Rewrite, class Put>
Result<void> overlay(const Window& window, const std::vector<Given>& given, bool of_cells,
                     const Content& content, Rewrite rewrite, Put put) {
  PostBox box = box_of(window);
  if (std::optional<PostBox> extent = content.base->extent()) {
    if (of_cells) extent->max = {extent->max.x - 1, extent->max.y - 1};
    box = shared(box, *extent);
  }
  if (given.empty() || is_empty(box)) return {};
  std::vector<TileKey> tiles(tiles_owning(box).count());
  for (std::int64_t index = 0; index < std::ssize(tiles); ++index)
    tiles[index] = tiles_owning(box)[index];
  return rewrite(tiles, [&](std::size_t index, auto& values) {
    const Window own = own_window_of(tiles[index]);
    const PostBox part = shared(box, box_of(own));
    for (std::int64_t y = part.min.y; y <= part.max.y; ++y) {
      for (std::int64_t x = part.min.x; x <= part.max.x; ++x) {
        put(given[(y - window.y) * window.width + x - window.x],
            values[(y - own.y) * tile_cells + x - own.x]);
      }
    }
    return Result<void>();
  });
}

void put_unless_absent(std::int32_t given, std::int32_t& stored) {
  if (given != no_data) stored = given;
}

void put_paint(const PaintMix& given, PaintMix& stored) {
  std::array<Coat, 4> coats;
  for (std::size_t i = 0; i < coats.size(); ++i)
    coats[i] = {given.layers[i], static_cast<double>(given.weights[i])};
  stored = mix_of(coats);
}

Result<void> write(const Arrays& arrays, Cause cause, Draft& draft) {
  const Window& window = arrays.window;
  const Content& content = draft.content;
  BERM_TRY(validate(arrays, content));
  draft.claims.push_back({box_of(window), cause});
  reach_area(area_of(content.grid, box_of(window)), draft);
  if (!arrays.paint.empty()) draft.reach.use(Reach::Subject::paint_layers);
  BERM_TRY(overlay(window, arrays.heights_mm, false, content,
                   std::bind_front(&Draft::rewrite_heights, &draft), put_unless_absent));
  BERM_TRY(overlay(window, arrays.paint, false, content,
                   std::bind_front(&Draft::rewrite_paint, &draft), put_paint));
  const ChannelKey cells{ChannelKey::Kind::cells};
  const auto put_class = [&](GroundClass given, std::int32_t& stored) {
    CellState cell{static_cast<std::uint8_t>(stored)};
    cell.set_class(as_stored(content, given));
    stored = cell.bits;
  };
  return overlay(window, arrays.classes, true, content,
                 std::bind_front(&Draft::rewrite_channel, &draft, cells), put_class);
}

}  // namespace

Result<void> perform(const HostImport& edit, Draft& draft) {
  return write(edit.arrays, Cause::host_import, draft);
}

std::string label(const Extension& extension) { return "extension " + quote(extension.name); }

Result<void> perform(const Extension& extension, Draft& draft) {
  BERM_TRY(require_name("its name", extension.name));
  BERM_TRY(write(extension.arrays, Cause::extension, draft));
  const Window& window = extension.arrays.window;
  BERM_TRY(require_length("cover_mm", extension.cover_mm.size(), window));
  BERM_TRY(require_heights("cover_mm", extension.cover_mm, 0, max_cover_mm));
  const ChannelKey cover{ChannelKey::Kind::cover, extension.name};
  BERM_TRY(overlay(window, extension.cover_mm, false, draft.content,
                   std::bind_front(&Draft::rewrite_channel, &draft, cover), put_unless_absent));
  const auto is_cover = [&](const auto& entry) { return entry.first.kind == cover.kind; };
  if (std::ranges::count_if(draft.content.channels, is_cover) <= max_covers) return {};
  return fail(ErrorCode::limit, "the world has {} cover layers, which is the limit", max_covers);
}

}  // namespace berm
