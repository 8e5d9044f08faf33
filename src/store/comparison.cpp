#include "store/comparison.hpp"

#include "store/parts/part.hpp"

namespace berm {

std::span<const Splice> Comparison::splices_in(FeatureStack Content::* stack) const {
  for (const auto& [which, splices] : stacks) {
    if (which == stack) return splices;
  }
  return {};
}

std::span<const TileKey> Comparison::tiles_in(const RecordMapKey& record_map) const {
  const auto found = std::ranges::find(record_maps, record_map, &RecordMapDifference::key);
  return found != record_maps.end() ? found->tiles : std::span<const TileKey>();
}

Result<Comparison> compare(const Content& before, const Content& after, const Executor& executor,
                           Zstd* zstd) {
  Comparison comparison{before, after};
  for (const Part* part : all_parts()) BERM_TRY(part->compare(comparison, executor, zstd));
  return comparison;
}

}  // namespace berm
