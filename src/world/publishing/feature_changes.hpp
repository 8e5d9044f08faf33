#pragma once

#include <optional>
#include <vector>

#include "store/comparison.hpp"

namespace berm {

/// Where the feature stacks of two states differ.
struct FeatureChanges {
  struct Reached {
    TileKey key;
    /// False if the features do the same there in both.
    bool differs;
  };

  /// The tiles of level 0 that a feature which came, went or changed may shape.
  std::vector<Reached> tiles;
  /// Holds all of the ground that may differ. A tile may be kilometres across, so it has only the
  /// parts of those that the features come near.
  std::vector<Area> disturbed;
  /// Of a feature that took the place of another, if that is all that happened.
  std::optional<Area> replaced;
};

Result<FeatureChanges> compare_features(const Comparison& comparison);

}  // namespace berm
