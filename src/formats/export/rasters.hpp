#pragma once

#include <map>

#include "formats/export/output_file.hpp"
#include "formats/export/raster_grid.hpp"

/// The rasters that an export writes, one tile at a time.

namespace berm {

/// Height = value * step + offset, in metres.
struct HeightScale {
  double step = 1;
  double offset = 0;
  /// Whether any post has no data. In 16 bits, those alone are then 0.
  bool has_voids = false;
};

/// One scale for some tiles, in files with an extension. It fails if a height is beyond `range`.
Result<HeightScale> fit_height_scale(const Snapshot& ground, std::span<const RasterTile> tiles,
                                     std::string_view extension,
                                     const std::optional<std::array<double, 2>>& range,
                                     const Progress& progress);

bool is_height_raster(std::string_view extension);

/// Adds the file, and its sidecar if it needs one.
Result<void> add_heights(const Snapshot& ground, const RasterGrid& grid, const HeightScale& scale,
                         const std::filesystem::path& file, OutputSet& output,
                         const Progress& progress);

/// One byte for each pixel, in the order of a file.
using BytePlane = std::vector<std::uint8_t>;

/// The weights of each material that shows anywhere, by its number.
Result<std::map<std::uint16_t, BytePlane>> read_weights(const Snapshot& ground,
                                                        const RasterGrid& grid,
                                                        const Progress& progress);
/// 255 for each pixel that is in a hole.
Result<BytePlane> read_hole_plane(const Snapshot& ground, const RasterGrid& grid,
                                  const Progress& progress);

/// Adds the class, the holes or the weights that the settings name, for a grid of posts.
Result<void> add_channel(const Snapshot& ground, const RasterGrid& posts,
                         const ExportSettings& settings, const std::filesystem::path& file,
                         OutputSet& output);

}  // namespace berm
