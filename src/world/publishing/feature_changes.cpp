#include "world/publishing/feature_changes.hpp"

#include <map>
#include <set>

#include "base/vectors.hpp"
#include "store/comparison.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

/// The features that came, went or changed places.
std::vector<const Feature*> features_involved(const Splice<Feature>& splice) {
  std::vector<const Feature*> involved = splice.gone();
  std::ranges::copy(splice.come(), std::back_inserter(involved));
  const std::set<const Feature*> alone(involved.begin(), involved.end());
  const auto kept = [&](Splice<Feature>::Parts parts) {
    std::vector<const Feature*> features;
    for (const auto& part : parts) {
      if (!alone.contains(part.get())) features.push_back(part.get());
    }
    return features;
  };
  const std::vector<const Feature*> was = kept(splice.removed);
  if (!std::ranges::equal(was, kept(splice.added), {}, &Feature::hash, &Feature::hash))
    std::ranges::copy(was, std::back_inserter(involved));
  return involved;
}

Bytes features_at(const Content& content, TileKey key) {
  ByteWriter out;
  for (const auto& feature : content.features)
    feature->describe(area_of(content.grid, box_of(key)), out);
  return out.take();
}

/// Adds the parts of an area that come within a cell of any of some features.
void add_parts_reached(const Area& area, std::span<const Feature* const> features, double spacing,
                       std::vector<Area>& parts) {
  constexpr double least_side = 128;
  const auto reaches = [&](const Feature* feature) {
    return feature->reaches(grown(area, spacing));
  };
  if (std::ranges::none_of(features, reaches)) return;
  if (extent(area).x <= std::max(least_side, spacing)) {
    parts.push_back(area);
    return;
  }
  const Vec2 middle = centre(area);
  for (const Vec2 corner : {area.min, area.max, {area.min.x, area.max.y}, {area.max.x, area.min.y}})
    add_parts_reached(joined({corner, corner}, {middle, middle}), features, spacing, parts);
}

}  // namespace

FeatureChanges compare_features(const Content& before, const Content& after) {
  std::map<TileKey, std::vector<const Feature*>, TileKeyOrder> tiles;
  const Splice splice(before.features, after.features);
  const std::vector<const Feature*> involved = features_involved(splice);
  const bool is_replacement =
      splice.removed.size() == 1 && splice.added.size() == 1 && involved.size() == 2;
  for (const Feature* feature : involved) {
    const std::vector<Area> areas =
        is_replacement ? feature->areas_unlike(*involved[feature == involved[0] ? 1 : 0])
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
    const bool differs = features_at(before, key) != features_at(after, key);
    changes.tiles.push_back({key, differs});
    if (differs) {
      add_parts_reached(area_of(after.grid, box_of(key)), here, after.grid.spacing,
                        changes.disturbed);
    }
  }
  return changes;
}

}  // namespace berm
