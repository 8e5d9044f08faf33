// To find the ground that each feature takes, a tile is baked again from the natural ground, a
// feature at a time, and the cells that each one classifies are kept as rows of bits. The natural
// tile is mostly resident, and that bake mostly gives the finished ground as well.

#include "world/clearing.hpp"

#include <cstring>

#include "base/try.hpp"
#include "base/vectors.hpp"
#include "earthworks/junctions/shared_ground.hpp"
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

std::array<std::uint64_t, tile_cells> rows_of(const Cells& cells) {
  std::array<std::uint64_t, tile_cells> rows{};
  for (std::size_t first = 0; first < cells.size(); first += 8) {
    // Each byte that is not zero becomes its top bit, and one product gathers the eight.
    constexpr std::uint64_t low_bits = 0x7F7F7F7F7F7F7F7F;
    std::uint64_t eight = 0;
    std::memcpy(&eight, &cells[first], sizeof eight);
    const std::uint64_t tops = (((eight & low_bits) + low_bits) | eight) & ~low_bits;
    rows[first / tile_cells] |= tops * 0x0002040810204081 >> 56U << first % tile_cells;
  }
  return rows;
}

void overlay_cells(const Cells& own, Cells& cells) {
  if (cells.empty()) {
    cells = own;
    return;
  }
  for (std::size_t index = 0; index < own.size(); ++index) {
    if (own[index].ground_class() != GroundClass::soil)
      cells[index].set_class(own[index].ground_class());
    if (own[index].hole()) cells[index].set_hole(true);
  }
}

}  // namespace

Result<void> Clearing::bake_under(Vec2 point) const {
  const Vec2 posts = (point - content_.grid.origin) * (1 / content_.grid.spacing);
  BERM_TRY(taken_in(tile_of(Cell{floor_to_int(posts.x), floor_to_int(posts.y)})));
  return {};
}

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
  const Grid& grid = content_.grid;
  const Area area = area_of(grid, box_of(key));
  Result<std::vector<StackedFeature>> near = features_of(content_.features.near(area));
  BERM_TRY(near);
  std::erase_if(*near, [&](const StackedFeature& feature) { return !feature->reaches(area); });
  if (near->empty()) return taken;
  const auto& natural_surface = natural_.made(
      [&] { return std::make_unique<const OwnedSurface>(content_, Surface::natural, cache_); });
  const Result<std::shared_ptr<const Tile>> natural = natural_surface->resident.fetch(key);
  BERM_TRY(natural);

  const auto tile = std::make_shared<Tile>();
  tile->posts = (*natural)->posts;
  std::vector<const Feature*> features;
  Cells own;
  for (const StackedFeature& feature : *near) {
    features.push_back(feature.feature);
    own.clear();
    feature->bake(grid, window_of(key), tile->posts, &own);
    if (!own.empty()) taken[feature.label] = rows_of(own);
  }
  if (ground_ == nullptr) return taken;

  const bool is_finished =
      features.front()->earthwork() != nullptr && !may_need_settling(features, area);
  if (is_finished && taken.empty() && tile->posts == (*natural)->posts) {
    ground_->adopt(key, *natural);
    return taken;
  }
  tile->cells = (*natural)->cells;
  tile->paint = (*natural)->paint;
  if (is_finished) {
    overlay_cells(own, tile->cells);
  } else {
    tile->posts = (*natural)->posts;
    bake_together(features, grid, window_of(key), tile->posts, &tile->cells);
  }
  tile->measure();
  ground_->adopt(key, tile);
  return taken;
}

}  // namespace berm
