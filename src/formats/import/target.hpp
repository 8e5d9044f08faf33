#pragma once

#include <span>

#include "formats/import/source.hpp"

namespace berm {

/// The grid of samples that a world will store: square cells, north up, in metres.
struct Target {
  Crs crs;
  /// The south-west sample.
  Vec2 origin;
  int columns = 0;
  int rows = 0;
  double sample_spacing = 1;
  /// Between the world's posts.
  double spacing = 1;
  /// False if the samples are the one source's own.
  bool resampled = false;
};

/// A source in some system: the box about its pixels' centres, and its cell size.
struct SourceExtent {
  Area area;
  double cell;
};

Result<SourceExtent> footprint_of(const Source& source, const Crs& crs);

/// The system for a new world: the one that is asked for, a source's own if that is true to scale,
/// or else one that is.
Result<Crs> choose_crs(std::span<const Source> sources, const ImportSettings& settings,
                       const Log& log);

/// Keeps a source's own grid where it can, and otherwise chooses one as fine as the finest source.
Result<Target> choose_target(std::span<const Source> sources, const Crs& crs,
                             const ImportSettings& settings, const Log& log);

}  // namespace berm
