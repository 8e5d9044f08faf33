// To find the ground that each feature takes, a tile is baked again from the natural ground, a
// feature at a time, and the cells that each one classifies are kept as rows of bits.

#include "world/edits/clearing.hpp"

#include "base/try.hpp"
#include "base/vectors.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

static_assert(tile_cells == 64, "a row of cells is one word");

/// Whether a disc touches a marked cell of a tile. Lengths are in cells from the tile's corner.
bool touches(const std::array<std::uint64_t, tile_cells>& rows, Vec2 middle, double radius) {
  const auto cell_at = [](double along) {
    return std::clamp<std::int64_t>(floor_to_int(along), -1, tile_cells);
  };
  const std::int64_t north = std::min<std::int64_t>(cell_at(middle.y + radius), tile_cells - 1);
  for (std::int64_t y = std::max<std::int64_t>(cell_at(middle.y - radius), 0); y <= north; ++y) {
    if (rows[y] == 0) continue;
    const auto south = static_cast<double>(y);
    const double gap = std::max({0.0, south - middle.y, middle.y - south - 1});
    const double reach = std::sqrt(std::max(0.0, radius * radius - gap * gap));
    const std::int64_t west = std::max<std::int64_t>(cell_at(middle.x - reach), 0);
    const std::int64_t east = std::min<std::int64_t>(cell_at(middle.x + reach), tile_cells - 1);
    if (west <= east && rows[y] >> west << (tile_cells - 1 - (east - west)) != 0) return true;
  }
  return false;
}

}  // namespace

Result<std::vector<StackedFeature>> Clearing::features_near(const Area& area, double margin) const {
  // A cell is a batter as soon as one of its posts is.
  const Area around = grown(area, margin + content_.grid.spacing);
  Result<std::vector<StackedFeature>> near = features_of(content_.features.near(around));
  BERM_TRY(near);
  std::erase_if(*near, [&](const StackedFeature& feature) { return !feature->reaches(around); });
  return near;
}

Result<bool> Clearing::covers(const StackedFeature& feature, const Vec3& top, double margin) const {
  const Grid& grid = content_.grid;
  const Vec2 middle = (plan(top) - grid.origin) * (1 / grid.spacing);
  const double radius = margin / grid.spacing;
  const TileBox tiles =
      tiles_owning({{floor_to_int(middle.x - radius), floor_to_int(middle.y - radius)},
                    {floor_to_int(middle.x + radius), floor_to_int(middle.y + radius)}});
  for (std::int64_t index = 0; index < tiles.count(); ++index) {
    const TileKey key = tiles[index];
    const auto taken = taken_in(key);
    BERM_TRY(taken);
    const auto own = (*taken)->find(feature.label);
    const Vec2 corner = Vec2{static_cast<double>(key.x), static_cast<double>(key.y)} * tile_cells;
    if (own != (*taken)->end() && touches(own->second, middle - corner, radius)) return true;
  }
  // A formation may pass between the centres of coarse cells, and a bridge takes none.
  return feature->runs_over(top, margin);
}

Result<const Clearing::TakenByFeature*> Clearing::taken_in(TileKey key) const {
  std::unique_lock lock(mutex_);
  if (const auto found = tiles_.find(key); found != tiles_.end()) return &found->second;
  lock.unlock();
  Result<TakenByFeature> baked = bake(key);
  BERM_TRY(baked);
  lock.lock();
  return &tiles_.try_emplace(key, std::move(*baked)).first->second;
}

Result<Clearing::TakenByFeature> Clearing::bake(TileKey key) const {
  TakenByFeature taken;
  if (!has_features_in(content_, box_of(key))) return taken;
  const Window window = window_of(key);
  std::vector<std::int32_t> heights(window.size());
  BERM_TRY(make_ground(content_, 0)->read(window, heights, nullptr));
  const auto features = features_of(content_.features.near(area_of(content_.grid, box_of(key))));
  BERM_TRY(features);
  for (const StackedFeature& feature : *features) {
    Cells cells;
    feature->bake(content_.grid, window, heights, &cells);
    if (cells.empty()) continue;
    Taken& rows = taken[feature.label];
    for (std::size_t cell = 0; cell < cells.size(); ++cell)
      rows[cell / tile_cells] |= std::uint64_t{cells[cell].bits != 0} << cell % tile_cells;
  }
  return taken;
}

}  // namespace berm
