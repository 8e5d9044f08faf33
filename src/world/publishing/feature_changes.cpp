// Only the features that came, went or moved are looked at, and of one that replaces another, only
// the stretches that differ. On each tile that those reach, all of the features there describe
// themselves in both states, and the ground may differ only if the descriptions do.

#include "world/publishing/feature_changes.hpp"

#include <map>

#include "base/vectors.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

/// In metres.
constexpr double least_disturbed_side = 128;

/// The features that came, went or changed places.
Result<std::vector<StackedFeature>> features_involved(std::span<const Splice> splices) {
  FeatureStack::Entries involved = Turnover(splices).gone;
  for (const Splice& splice : splices)
    std::ranges::copy(splice.added, std::back_inserter(involved));
  return features_of(involved);
}

Result<bool> features_differ_at(const Comparison& comparison, TileKey key) {
  const PostBox box = box_of(key);
  if (has_features_in(comparison.before, box) != has_features_in(comparison.after, box))
    return true;
  ByteWriter was;
  ByteWriter now;
  BERM_TRY(describe_features(comparison.before, key, above_all, was));
  BERM_TRY(describe_features(comparison.after, key, above_all, now));
  return was.bytes() != now.bytes();
}

}  // namespace

Result<FeatureChanges> compare_features(const Comparison& comparison) {
  const Content& after = comparison.after;
  const std::span<const Splice> splices = comparison.splices_in(&Content::features);
  const auto found = features_involved(splices);
  BERM_TRY(found);
  const std::vector<StackedFeature>& involved = *found;
  const bool is_replacement = splices.size() == 1 && splices.front().removed.size() == 1 &&
                              splices.front().added.size() == 1;
  std::map<TileKey, std::vector<const Feature*>, TileKeyOrder> tiles;
  for (std::size_t index = 0; index < involved.size(); ++index) {
    const Feature* feature = involved[index].feature;
    const std::vector<Area> areas = is_replacement
                                        ? feature->areas_unlike(*involved[1 - index].feature)
                                        : std::vector{feature->info().area};
    for (const Area& area : areas) {
      for (const TileKey key :
           tiles_reached(*feature, after.grid, shared(area, whole_area(after)))) {
        std::vector<const Feature*>& here = tiles[key];
        if (here.empty() || here.back() != feature) here.push_back(feature);
      }
    }
  }
  FeatureChanges changes;
  if (is_replacement) changes.replaced = joined(involved[0]->info().area, involved[1]->info().area);
  for (const auto& [key, here] : tiles) {
    const Result<bool> differs = features_differ_at(comparison, key);
    BERM_TRY(differs);
    changes.tiles.push_back({key, *differs});
    if (*differs) {
      const double spacing = after.grid.spacing;
      std::ranges::copy(parts_reached(area_of(after.grid, box_of(key)), here, spacing,
                                      std::max(least_disturbed_side, spacing)),
                        std::back_inserter(changes.disturbed));
    }
  }
  return changes;
}

}  // namespace berm
