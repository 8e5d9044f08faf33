#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include <berm/image.hpp>
#include <berm/select.hpp>
#include <berm/snapshot.hpp>

/// Part of berm::formats. A file appears whole or not at all, and replaces any that was there.

namespace berm {

struct ExportSettings {
  /// By default Snapshot::content_area(). It is cut down to the world's bounds.
  std::optional<Area> area{};
  /// For a mesh: leaves out the detail that this viewer could not see.
  std::optional<Viewer> viewer{};
  Progress progress{};
};

/// What export_ground wrote.
struct Exported {
  /// The file, and its sidecar if it has one.
  std::vector<std::filesystem::path> files{};
  Area area{};
};

/// Writes a surface in the format that the file's extension names:
/// - `.tif`: a Float32 GeoTIFF, with a pixel centred on each post.
/// - `.png`, `.r16`: 16 bits a post, with the scale in a sidecar named `<file>.json`.
/// - `.glb`, `.obj`: triangles, with x east, y up and z south.
Result<Exported> export_ground(const Snapshot& ground, const std::filesystem::path& file,
                               const ExportSettings& settings = {});

Result<void> save_png(const Image& image, const std::filesystem::path& file);

}  // namespace berm
