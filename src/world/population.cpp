#include "world/population.hpp"

#include <algorithm>

#include "base/try.hpp"
#include "base/vectors.hpp"
#include "generate/scenery.hpp"
#include "instances/plot_codec.hpp"

namespace berm {
namespace {

/// Of a recipe's, in one edit or query.
constexpr std::int64_t max_sown_plots = std::int64_t{1} << 22;

std::span<const ScatterRule> scatters_of(const Content& content) {
  const Scenery* scenery = content.base->scenery();
  return scenery != nullptr ? scenery->scatters() : std::span<const ScatterRule>();
}

/// The plots of each area that reaches the world.
std::vector<TileBox> plot_boxes(const Content& content, std::span<const Area> areas) {
  std::vector<TileBox> boxes;
  const Area world = grown(whole_area(content), to_metres(1));
  for (const Area& area : areas) {
    if (overlap(area, world)) boxes.push_back(plots_in(content.grid, shared(area, world)));
  }
  return boxes;
}

}  // namespace

bool is_populated(const Content& content) {
  return content.record_maps.contains(plots_key) || is_sown(content);
}

bool is_sown(const Content& content) { return !scatters_of(content).empty(); }

Sower sower_for(const Content& content, const ScatterRule& rule, const InstanceType& type,
                std::size_t index, std::array<double, 2> heights) {
  Sower::Setting setting{content.grid, type, static_cast<std::uint16_t>(index)};
  setting.heights = heights;
  if (!rule.paint.empty()) {
    const std::vector<std::string>& layers = content.paint_layers;
    setting.paint_layer =
        static_cast<std::uint8_t>(std::ranges::find(layers, rule.paint) - layers.begin());
  }
  setting.context_at = [scenery = content.base->scenery()](Vec2 at) {
    return scenery->context_at(at);
  };
  return {rule, std::move(setting)};
}

Population::Population(const Content& content, TileCache& cache, SownPlots* recent)
    : content_(content),
      recent_(recent),
      record_map_(content.record_map(plots_key)),
      ground_(std::make_unique<OwnedSurface>(content, Surface::modified, cache)),
      flooding_(content, cache),
      untouched_{.grid = content.grid, .base = content.base, .catalogue = content.catalogue} {
  if (!is_sown(content)) return;
  const HeightRange range = content.base->range(posts_around(content.grid, whole_area(content)));
  for (const ScatterRule& rule : scatters_of(content)) {
    // What grows depends on the recipe's own types, which no edit changes.
    const std::vector<InstanceType>& types = content.base->scenery()->instance_types();
    const auto type = std::ranges::find(types, rule.type, &InstanceType::name);
    const auto index = static_cast<std::size_t>(type - types.begin());
    if (index < content.instance_types().size()) {
      sowers_.push_back(
          sower_for(content, rule, *type, index, {to_metres(range.low), to_metres(range.high)}));
    }
  }
  if (!sowers_.empty())
    base_ = std::make_unique<OwnedSurface>(untouched_, Surface::modified, cache);
}

Result<std::vector<TileKey>> Population::plots_in(std::span<const Area> areas) const {
  if (sowers_.empty()) return stored_plots_in(areas);
  std::vector<TileKey> plots;
  for (const TileBox& box : plot_boxes(content_, areas)) {
    if (std::ssize(plots) + box.count() > max_sown_plots) {
      return fail(
          ErrorCode::limit,
          "it reaches more than {} plots of 64 m on which the recipe scatters; take a smaller area",
          max_sown_plots);
    }
    for (std::int64_t index = 0; index < box.count(); ++index) plots.push_back(box[index]);
  }
  sort_tiles(plots);
  return plots;
}

Result<std::vector<TileKey>> Population::stored_plots_in(std::span<const Area> areas) const {
  std::vector<TileKey> plots;
  for (const TileBox& box : plot_boxes(content_, areas)) {
    BERM_TRY(record_map_.tiles().for_each(
        box, [&](TileKey plot, const PlaneRef& /*tile_record*/) { plots.push_back(plot); }));
  }
  sort_tiles(plots);
  return plots;
}

Result<Plot> Population::sown(TileKey plot, int level, const Portion& portion) const {
  Plot items;
  if (!base_ || !overlap(plot_area(content_.grid, plot), whole_area(content_))) return items;
  FootingReader ground(base_->resident, level);
  std::uint32_t serial = 0;
  for (const Sower& sower : sowers_) sower.sow(plot, ground, portion, serial, items);
  BERM_TRY(ground.status());
  return items;
}

Result<Plot> Population::sown(TileKey plot) const {
  if (!base_ || recent_ == nullptr) return sown(plot, 0, {});
  if (std::optional<Plot> known = recent_->find(plot)) return std::move(*known);
  Result<Plot> items = sown(plot, 0, {});
  if (items) recent_->keep(plot, *items);
  return items;
}

Result<Plot> Population::stored(TileKey plot) const {
  const Result<TileRecord> tile_record = record_map_.tile_record(plot);
  BERM_TRY(tile_record);
  if ((*tile_record)->payload.empty()) return Plot();
  std::optional<Plot> items = decode_plot((*tile_record)->payload);
  const auto has_type = [&](const Item& item) {
    return item.type < content_.instance_types().size();
  };
  if (!items || !std::ranges::all_of(*items, has_type))
    return malformed("plot of instances", hash_of(**tile_record));
  return std::move(*items);
}

Result<Plot> Population::items(TileKey plot) const {
  Result<Plot> grown = sown(plot);
  BERM_TRY(grown);
  const Result<Plot> kept = stored(plot);
  BERM_TRY(kept);
  return overlaid(std::move(*grown), *kept);
}

Result<Plot> Population::shown(TileKey plot) const {
  Result<Plot> all = items(plot);
  BERM_TRY(all);
  FootingReader reader(ground());
  BERM_TRY(drown(plot, *all, reader));
  BERM_TRY(reader.status());
  return all;
}

Result<void> Population::drown(TileKey plot, Plot& items, FootingReader& ground) const {
  Flooding::Gauge water = flooding_.in(plot);
  if (!water.has_water()) return {};
  for (Item& item : items) {
    const InstanceType& type = type_of(item);
    if (item.is_placed() || type.mode == InstanceType::Mode::fixed ||
        type.kind == InstanceType::Kind::actor)
      continue;
    const Vec2 at = position_of(content_.grid, plot, item);
    item.set(Unfit::water, water.covers(item, type, at, ground.at(at).value_or(Footing{})));
  }
  return water.status();
}

Result<std::vector<TileMap::Change>> Population::rewritten(std::span<const TileKey> plots,
                                                           const Rewrite& rewrite,
                                                           const Executor& executor,
                                                           const Progress& progress) const {
  const auto change = [&](std::size_t index) -> Result<std::optional<TileMap::Change>> {
    const Result<Plot> grown = sown(plots[index]);
    BERM_TRY(grown);
    const Result<Plot> kept = stored(plots[index]);
    BERM_TRY(kept);
    Plot plot = overlaid(*grown, *kept);
    BERM_TRY(rewrite(index, plot));
    plot = to_store(std::move(plot), *grown);
    return plot == *kept ? std::nullopt : record_map_.change(plots[index], encode_plot(plot));
  };
  return changes_of(executor, plots.size(), change, progress);
}

}  // namespace berm
