#pragma once

#include <cstdint>
#include <vector>

#include "formats/gdal/raster.hpp"

namespace berm {

/// The voids of a raster: samples with no data, joined by their sides. It is held as runs along the
/// rows, so its size follows the voids' outlines and not their area.
struct VoidMap {
  struct Run {
    int first;
    int end;
    /// An index into `voids`.
    std::size_t void_index;
  };

  struct Void {
    Pixels box;
    std::int64_t samples = 0;
    bool reaches_edge = false;
  };

  /// Reads the raster once through.
  static Result<VoidMap> find(const Raster& raster);

  /// From the left.
  std::span<const Run> runs_in(int row) const {
    return std::span(runs).subspan(row_starts[row], row_starts[row + 1] - row_starts[row]);
  }

  std::vector<Run> runs;
  std::vector<std::size_t> row_starts;
  std::vector<Void> voids;
};

}  // namespace berm
