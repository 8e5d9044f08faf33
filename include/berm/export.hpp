#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <berm/file.hpp>
#include <berm/image.hpp>
#include <berm/select.hpp>
#include <berm/snapshot.hpp>

/// Part of berm::formats. A file appears whole or not at all. It replaces one that Berm exported,
/// and any other only if `replace` is set; a world, never. It keeps the old file's permissions, and
/// the old file's overviews and statistics are removed.

namespace berm {

struct ExportSettings {
  /// What a .tif or .png holds. All but heights have 8 bits a pixel.
  enum class Channel : std::uint8_t {
    heights,
    ground_class,  ///< A pixel for each cell: the number of its GroundClass.
    holes,         ///< A pixel for each cell: 255 for a hole.
    paint,    ///< A pixel for each post: how much of `layer`, any ground material, shows there.
    painted,  ///< The same for a paint layer as it was laid, whatever the slope and the class.
  };
  enum class Engine : std::uint8_t { unity, unreal, terrain3d };

  /// By default Snapshot::content_area(). It is cut down to the world's bounds.
  std::optional<Area> area{};
  /// For a mesh: leaves out the detail that this viewer could not see.
  std::optional<Viewer> viewer{};
  /// For a .csv: gives a corridor a row for each so many metres, in place of one.
  std::optional<double> step{};
  /// What a mesh holds. With the natural surface or the water, it holds nothing else.
  bool with_ground = true;
  bool with_structures = true;
  /// As their models, and with a viewer only those within 2 km. An .obj cannot repeat a
  /// model, so it has them only if it has no ground.
  bool with_instances = true;
  /// Those whose centres are in the area; all of them if none is given. An .obj gets an .mtl and a
  /// .png for each tile, beside it.
  bool with_blocks = true;
  Mesher mesher = Mesher::greedy;
  /// Of their animations.
  std::uint64_t phase = 0;
  Channel channel = Channel::heights;
  std::string layer{};
  Progress progress{};
  /// Whether a file that Berm did not write may be replaced, and a tileset's folder that is from
  /// another export.
  bool replace = false;
  /// For a .glb or an .obj: the point of the world that is zero in the file, which records it. By
  /// default that is the world's own zero. If the area reaches more than 10 km from that, it is the
  /// area's middle to the nearest kilometre, since most programs hold positions as floats.
  std::optional<Vec3> origin{};

  /// For a raster: the heights, in metres, that its least and its greatest value stand for; 0 and 1
  /// in a .r32 or an .exr. The export fails if any ground is beyond them.
  std::optional<std::array<double, 2>> range{};
  /// For a raster: the metres between its pixels, from the area's south-west corner. By default its
  /// pixels are the world's posts.
  std::optional<double> spacing{};
  /// For a raster: whether its first row is the south one.
  bool flip = false;
  /// For a raster: cuts it into tiles of so many posts across and up, which share their edges and
  /// one range. The last ones run on past the area. Several are named like `ground_x0_y0.png`.
  std::optional<std::array<int, 2>> size{};
  /// For a .glb or an .obj: it has few triangles, and is everywhere within so many metres of the
  /// ground (0.001 to 1,000).
  std::optional<double> error{};
  /// For a .glb or a tileset: whether it has the sea and the lakes.
  bool with_water = true;
  /// Without it, each instance is a node of its own, for programs that lack
  /// EXT_mesh_gpu_instancing.
  bool instancing = true;
  /// The file is then a folder, which gets all that this engine's importer takes.
  std::optional<Engine> engine{};
};

/// What export_ground wrote.
struct Exported {
  /// The file, and any that go with it.
  std::vector<std::filesystem::path> files{};
  Area area{};
  /// Of a .glb or an .obj; see ExportSettings::origin.
  std::optional<Vec3> origin{};
  /// Of the ground in such a file.
  std::int64_t triangles = 0;
};

/// Writes a surface in the format that the file's extension names:
/// - `.tif`: a Float32 GeoTIFF, with a pixel centred on each post.
/// - `.png`, `.r16`, `.raw`: 16 bits a post, with the scale in a sidecar named `<file>.json`.
/// - `.r32`, `.exr`: a float for each post, with such a sidecar.
/// - `.glb`, `.obj`: triangles, with x east, y up and z south.
/// - `.geojson`, `.csv`: the features that touch the area, whole, with their walls or their
/// quantities.
/// - `.json`: a Tileset, for an area of any size.
Result<Exported> export_ground(const Snapshot& ground, const std::filesystem::path& file,
                               const ExportSettings& settings = {});

Result<void> save_png(const Image& image, const std::filesystem::path& file,
                      const SaveSettings& settings = {});

/// Draws the ground, the profile and the spans of what Snapshot::stations gave, as SVG.
Result<void> save_long_section(std::span<const Station> stations, const std::filesystem::path& file,
                               const SaveSettings& settings = {});

/// Writes what World::patch_since gave.
Result<void> save_patch(std::span<const std::byte> patch, const std::filesystem::path& file,
                        const SaveSettings& settings = {});

}  // namespace berm
