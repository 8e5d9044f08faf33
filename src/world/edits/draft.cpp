#include "world/edits/draft.hpp"

#include "base/try.hpp"
#include "generate/scenery.hpp"
#include "ground/paint.hpp"
#include "ground/planes.hpp"
#include "sculpt/offsets.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

using Kind = ChannelKey::Kind;
using Made = Result<std::optional<TileMap::Change>>;

}  // namespace

Catalogue& Draft::catalogue() {
  if (!own_catalogue)
    content.catalogue = own_catalogue = std::make_shared<Catalogue>(*content.catalogue);
  return *own_catalogue;
}

Result<void> Draft::rewrite_heights(std::span<const TileKey> tiles, const Rewrite<Plane>& rewrite) {
  const std::shared_ptr<const Channel> sculpt = content.channel({Kind::sculpt});
  const auto natural = make_surface(content, Surface::natural);
  const auto make = [&](std::size_t index) -> Made {
    const auto old = sculpt->plane(tiles[index]);
    BERM_TRY(old);
    const auto base = std::make_unique_for_overwrite<Plane>();
    const std::shared_ptr<Plane> values = std::make_unique_for_overwrite<Plane>();
    // Generating the base would take longer than all the rest.
    const auto resident =
        cache.holds(tiles[index]) ? cache.find(natural->cache_key(tiles[index])) : nullptr;
    if (resident && resident->is_whole()) {
      copy_shared(window_of(tiles[index]), resident->posts.data(), own_window_of(tiles[index]),
                  values->data());
      *base = *values;
      subtract_offsets(**old, *base);
    } else {
      BERM_TRY(content.base->read(own_window_of(tiles[index]), *base));
      *values = *base;
      add_offsets(**old, *values);
    }
    BERM_TRY(rewrite(index, *values));
    const HeightRange range = range_of(*values);
    if (range.low < -max_height_mm || range.high > max_height_mm) {
      return fail(ErrorCode::limit,
                  "it would take the ground more than {} m from zero, which is the limit",
                  limits::height);
    }
    subtract_base(*base, *values);
    if (*values == **old) return std::nullopt;
    return sculpt->change(tiles[index], values, range);
  };
  auto changes = changes_of(executor, tiles.size(), make, progress);
  BERM_TRY(changes);
  return content.change_channel({Kind::sculpt}, std::move(*changes), executor);
}

Result<void> Draft::rewrite_paint(std::span<const TileKey> tiles,
                                  const Rewrite<PaintPlane>& rewrite) {
  const std::shared_ptr<const Channel> layers = content.channel({Kind::paint_layers});
  const std::shared_ptr<const Channel> weights = content.channel({Kind::paint_weights});
  std::vector<std::optional<TileMap::Change>> weight_changes(tiles.size());
  const auto make = [&](std::size_t index) -> Made {
    const auto old_layers = layers->plane(tiles[index]);
    BERM_TRY(old_layers);
    const auto old_weights = weights->plane(tiles[index]);
    BERM_TRY(old_weights);
    std::vector<PaintMix> ruled;
    if (const Scenery* scenery = content.base->scenery()) {
      BERM_TRY(scenery->read_paint(*content.base, own_window_of(tiles[index]), ruled));
    }
    const auto paint = std::make_unique<PaintPlane>();
    ruled.resize(paint->size());
    for (std::size_t i = 0; i < ruled.size(); ++i) {
      const bool is_stored = (**old_layers)[i] != 0 || (**old_weights)[i] != 0;
      (*paint)[i] = is_stored ? unpacked((**old_layers)[i], (**old_weights)[i]) : ruled[i];
    }
    BERM_TRY(rewrite(index, *paint));

    const auto repack = [&](const Channel& channel, const Plane& old, auto pack) -> Made {
      const std::shared_ptr<Plane> values = std::make_unique_for_overwrite<Plane>();
      std::ranges::transform(*paint, ruled, values->begin(),
                             [&](const PaintMix& mix, const PaintMix& by_rule) {
                               return mix == by_rule ? 0 : pack(mix);
                             });
      return *values == old ? std::nullopt : channel.change(tiles[index], values);
    };
    const Made weighed = repack(*weights, **old_weights, [](const PaintMix& mix) {
      return mix == PaintMix{} ? packed_bare : packed_weights(mix);
    });
    BERM_TRY(weighed);
    weight_changes[index] = *weighed;
    return repack(*layers, **old_layers, packed_layers);
  };
  auto changes = changes_of(executor, tiles.size(), make, progress);
  BERM_TRY(changes);
  BERM_TRY(content.change_channel({Kind::paint_layers}, std::move(*changes), executor));
  return content.change_channel({Kind::paint_weights}, those_made(std::move(weight_changes)),
                                executor);
}

Result<void> Draft::rewrite_channel(const ChannelKey& key, std::span<const TileKey> tiles,
                                    const Rewrite<Plane>& rewrite) {
  const std::shared_ptr<const Channel> channel = content.channel(key);
  const auto make = [&](std::size_t index) -> Made {
    const auto old = channel->plane(tiles[index]);
    BERM_TRY(old);
    const auto values = std::make_shared<Plane>(**old);
    BERM_TRY(rewrite(index, *values));
    if (*values == **old) return std::nullopt;
    return channel->change(tiles[index], values, range_of(*values));
  };
  auto changes = changes_of(executor, tiles.size(), make, progress);
  BERM_TRY(changes);
  return content.change_channel(key, std::move(*changes), executor);
}

}  // namespace berm
