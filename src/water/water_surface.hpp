#pragma once

#include <memory>

#include "features/feature_stack.hpp"

namespace berm {

/// All that has water in one state of a world. The stacks must outlive it.
class Waters {
 public:
  /// `bodies` are the sea and the lakes, in the order of their names.
  Waters(const FeatureStack& features, const FeatureStack& bodies, const Grid& grid)
      : features_(features), bodies_(bodies), grid_(grid) {}

  bool empty() const { return bodies_.empty() && features_.bounds().water.empty(); }

  /// Those that may flood a post of a cell that an area enters: the lakes, the sea, and then the
  /// features.
  Result<FeatureStack::Entries> near(const Area& area) const;

  /// Surface::water.
  std::unique_ptr<const SurfaceSource> surface() const;

  /// Holds every cell that has a post of a feature's water.
  static Area flooded_by(const FeatureBounds& bounds, const Grid& grid);

 private:
  class Source;

  /// Where to search for the waters that come near an area.
  Area around(const Area& area) const;

  const FeatureStack& features_;
  const FeatureStack& bodies_;
  Grid grid_;
};

}  // namespace berm
