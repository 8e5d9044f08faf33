#include "world/extent.hpp"

#include "base/vectors.hpp"
#include "instances/plot.hpp"
#include "water/water_body.hpp"
#include "world/chunks.hpp"
#include "world/surfaces.hpp"

namespace berm {

Result<std::optional<Area>> edited_area(const Content& content) {
  std::optional<Area> all;
  const auto add = [&](const Area& area) { all = joined(all.value_or(area), area); };
  const auto add_tiles = [&](const TileMap& map, const auto& area_of_tile) -> Result<void> {
    const Result<std::optional<TileBox>> extent = map.extent();
    BERM_TRY(extent);
    if (const std::optional<TileBox>& box = *extent)
      add(joined(area_of_tile(box->min), area_of_tile(box->max)));
    return {};
  };
  if (!content.features.empty()) add(content.features.bounds().area);
  BERM_TRY(content.waters.by_place().walk([&](const FeatureTree::Branch& branch, std::uint64_t) {
    const bool has_sea = branch.bounds.area == grown(Area{}, limits::coordinate);
    if (!has_sea) add(Waters::flooded_by(branch.bounds, content.grid));
    return has_sea;
  }));
  for (const auto& [key, channel] : content.channels) {
    BERM_TRY(add_tiles(channel->tiles(),
                       [&](TileKey tile) { return area_of(content.grid, box_of(tile)); }));
  }
  BERM_TRY(add_tiles(content.record_map({RecordMapKey::Kind::plots}).tiles(),
                     [&](TileKey plot) { return plot_area(content.grid, plot); }));
  for (const auto& [key, columns] : storeys_of(content)) {
    BERM_TRY(add_tiles(
        columns, [&](TileKey column) { return column_area(content.block_set().grid, column); }));
  }
  return all;
}

bool has_lakes_in(const Content& content, const Area& area) {
  const auto waters = content.all_water().near(area);
  return !waters || (!waters->empty() && waters->front()->name != sea_name);
}

bool has_stored_instances_in(const Content& content, const Area& area) {
  const auto plots = content.record_maps.find({RecordMapKey::Kind::plots});
  return plots != content.record_maps.end() &&
         plots->second.range(plots_in(content.grid, area)).high > 0;
}

bool is_hand_made(const Content& content, const Area& area) {
  return is_written_in(content, posts_around(content.grid, area)) ||
         has_stored_instances_in(content, area) || has_lakes_in(content, area);
}

Result<Area> content_area_of(const Content& content) {
  const Grid& grid = content.grid;
  if (content.base->extent()) return whole_area(content);
  const Result<std::optional<Area>> found = edited_area(content);
  BERM_TRY(found);
  std::optional<Area> edited = *found;
  if (const Zones* zones = zones_of(content);
      !edited && zones != nullptr && !is_empty(zones->area()))
    edited = zones->area();
  if (!edited) return area_of(grid, grown(PostBox{}, 8 * std::int64_t{tile_cells}));
  if (content.base == Base::none()) return shared(*edited, whole_area(content));
  const Area surroundings =
      grown(*edited, std::max(extent(*edited).x, extent(*edited).y) / 8 + grid.spacing);
  return shared(area_of(grid, posts_around(grid, surroundings)), whole_area(content));
}

}  // namespace berm
