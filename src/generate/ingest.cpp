// Samples are asked for in bands from north to south, and stored a tile at a time, so the grid need
// not fit in memory. Each coarse level is then read from the base as it stands, until one fits in a
// tile.

#include "generate/ingest.hpp"

#include <algorithm>

#include <berm/limits.hpp>

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "ground/planes.hpp"

namespace berm {
namespace {

/// The most samples that are asked for at once.
constexpr int band_columns = 64 * tile_cells;
constexpr int band_rows = 4 * tile_cells;

/// The share of the work that reading the samples is; the rest is their coarse levels.
constexpr double reading_share = 0.85;

/// Stores the tiles of a box, each filled by `fill(window, plane)`, and lists those with data.
Result<void> store_tiles(Archive& archive, const Executor& executor, const TileBox& tiles,
                         const SampleReader& fill, std::vector<TileMap::Change>& stored,
                         const Progress& progress = {}) {
  std::vector<TileMap::Change> changes(tiles.count());
  const auto store = [&](std::size_t index) -> Result<void> {
    const TileKey key = tiles[static_cast<std::int64_t>(index)];
    const auto plane = std::make_unique_for_overwrite<Plane>();
    BERM_TRY(fill(own_window_of(key), *plane));
    const HeightRange range = range_of(*plane);
    if (range.empty()) return {};
    if (range.low < -max_height_mm || range.high > max_height_mm) {
      return fail(ErrorCode::limit, "a sample is {} m; heights must be within {} m of zero",
                  to_metres(range.high > max_height_mm ? range.high : range.low), limits::height);
    }
    const Result<Hash> hash = archive.put(*plane);
    BERM_TRY(hash);
    changes[index] = {key, PlaneRef{*hash, range}};
    return {};
  };
  BERM_TRY(parallel_for(executor, changes.size(), store, progress));
  std::ranges::copy_if(changes, std::back_inserter(stored),
                       [](const auto& change) { return change.plane.has_value(); });
  return {};
}

Result<TileMap> store_samples(Archive& archive, const SampledBase::Layout& layout,
                              const SampleReader& read, const Executor& executor,
                              const Progress& progress) {
  std::vector<TileMap::Change> stored;
  std::vector<std::int32_t> samples;
  for (std::int64_t y = (layout.rows - 1) / band_rows * band_rows; y >= 0; y -= band_rows) {
    for (std::int64_t x = 0; x < layout.columns; x += band_columns) {
      const Window band{x, y,
                        static_cast<int>(std::min<std::int64_t>(band_columns, layout.columns - x)),
                        static_cast<int>(std::min<std::int64_t>(band_rows, layout.rows - y))};
      const std::int64_t done = (layout.rows - y - band.height) * layout.columns + x * band.height;
      BERM_TRY(report(
          progress, static_cast<double>(done) / static_cast<double>(layout.rows * layout.columns)));
      samples.assign(band.size(), no_data);
      BERM_TRY(read(band, samples));
      const auto cut = [&](const Window& window, std::span<std::int32_t> plane) -> Result<void> {
        std::ranges::fill(plane, no_data);
        copy_shared(band, samples.data(), window, plane.data());
        return {};
      };
      BERM_TRY(store_tiles(archive, executor, tiles_owning(box_of(band)), cut, stored));
    }
  }
  if (stored.empty()) return fail("there are no heights: every sample is no-data");
  return TileMap::of(std::move(stored));
}

}  // namespace

Result<std::shared_ptr<const Base>> ingest(const std::shared_ptr<Archive>& archive,
                                           const SampledBase::Layout& layout,
                                           const SampleReader& read, const Executor& executor,
                                           const Progress& progress) {
  const Result<TileMap> samples =
      store_samples(*archive, layout, read, executor, part_of(progress, 0, reading_share));
  BERM_TRY(samples);

  // Each level is read from the base as it stands, and so from the level before.
  std::vector<TileMap> coarse;
  for (double left = 1 - reading_share;; left /= 4) {
    const SampledBase base(archive, layout, *samples, coarse);
    const TileBox tiles =
        tiles_owning(base.posts(), base.first_coarse_level() + static_cast<int>(coarse.size()));
    const auto fill = [&](const Window& window, std::span<std::int32_t> plane) {
      return base.read(window, plane);
    };
    std::vector<TileMap::Change> stored;
    BERM_TRY(store_tiles(*archive, executor, tiles, fill, stored,
                         part_of(progress, 1 - left, 1 - left / 4)));
    coarse.push_back(TileMap::of(std::move(stored)));
    if (tiles.count() == 1)
      return std::make_shared<SampledBase>(archive, layout, *samples, std::move(coarse));
  }
}

}  // namespace berm
