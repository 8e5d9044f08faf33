#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <berm/world.hpp>

/// Part of berm::formats.

namespace berm {

/// Errors and guesses name these settings by their flags on the command line: `--z-scale`, say.
struct ImportSettings {
  enum class Fill : std::uint8_t {
    none,
    interior,  ///< Voids that do not reach the edge of the data.
    all,
  };
  enum class ByteOrder : std::uint8_t { little, big };
  enum class Encoding : std::uint8_t { terrain_rgb, terrarium };
  enum class SampleType : std::uint8_t {
    uint8,
    uint16,
    int16,
    uint24,
    int24,
    uint32,
    int32,
    float32,
    float64,
  };
  /// The enumerators' names, in their order.
  static constexpr std::array<std::string_view, 9> sample_type_names{
      "uint8", "uint16", "int16", "uint24", "int24", "uint32", "int32", "float32", "float64"};
  enum class TileOrder : std::uint8_t { north_first, south_first };

  /// Between posts, in metres. By default the source's own; 1 for a heightmap.
  std::optional<double> spacing{};
  /// The world's coordinate system, such as "EPSG:32632". By default it is the source's, or the
  /// local UTM zone if that is in degrees or far from true to scale. For a file that has none, it
  /// says what the file is in; "local" is metres.
  std::string crs{};
  /// Height = value * z_scale + z_offset, after any scale and unit that the file declares.
  std::optional<double> z_scale{};
  std::optional<double> z_offset{};
  /// A stored value that means no data, besides any that the file declares and any that is plainly
  /// no height. NaN says that there is no other, so that none is looked for.
  std::optional<double> nodata{};
  /// By default the interior voids of a new world are filled, and none of an edit's.
  std::optional<Fill> fill{};
  /// Columns and rows of a RAW file; by default it is square.
  std::optional<std::array<int, 2>> size{};
  /// Of a RAW file; by default the one that gives the smoother ground.
  std::optional<ByteOrder> byte_order{};
  /// How a colour image holds heights.
  std::optional<Encoding> encoding{};
  /// As in SampleSettings: detail, and rules.
  std::optional<Recipe> recipe{};
  std::uint64_t seed = 0;
  Progress progress{};
  /// Of a RAW file; by default it is recognised, or else the file is refused.
  std::optional<SampleType> sample_type{};
  /// Whether a heightmap's rows are the other way up than is usual for its format, as in the RAW
  /// files that Unity writes.
  bool flip = false;
  /// Of tiles named like `isle_x0_y0`: which row is y0. By default the tiles' edges tell.
  std::optional<TileOrder> tile_order{};
  /// Which of a file's surfaces, bands or channels, or of an archive's rasters. Without it, a file
  /// that has several is refused with a list of them. For an archive, `*` stands for any text.
  std::string select{};
  /// Whether files that name different vertical datums are joined as they are.
  bool same_datum = false;
};

/// Makes a world from elevation files, which form one mosaic; where they overlap, the later wins.
/// Every guess goes to Host::log. Reading never touches the network.
Result<World> import_elevation(const std::vector<std::filesystem::path>& files,
                               const ImportSettings& settings = {}, const Host& host = {});

/// Reads elevation files onto the posts of a world, in its coordinate system, as an edit that
/// replaces the ground wherever they have data. `corner` moves their south-west sample, for a
/// heightmap that has no place.
Result<HostImport> read_host_import(const std::vector<std::filesystem::path>& files,
                                    const Snapshot& ground, const ImportSettings& settings = {},
                                    const Host& host = {}, std::optional<Vec2> corner = {});

struct LineSettings {
  /// Which of a file's lines: its name, "longest", and its id where lines have ids or else its
  /// number from 1. A file with one needs none.
  std::string select{};
  /// Hears of each guess.
  Log log{};
  /// As in Corridor. Rounding shortens a line, and the stations of its spans allow for that.
  double curve_radius = 0;
  double transition = 0;
  /// What the file is in, in place of what it says; "local" is the world's own coordinates.
  std::string crs{};
  /// The unit of length that a DXF drawing is in, such as "mm", in place of what it says.
  std::string unit{};
  /// The metres in one unit of its heights, in place of what the file says.
  std::optional<double> z_scale{};
  /// Which of a LandXML alignment's profiles, by name or number. One that has only one needs none.
  std::string profile{};
  /// If not, the file's heights are passed over, and the line gets a Profile.
  bool with_heights = true;
};

/// Reads a line from LandXML, OpenDRIVE, OpenStreetMap, GPX, CSV or any vector file that GDAL
/// reads, in a world's coordinate system: its points, stations, cant and spans. One that has no
/// heights gets a Profile.
Result<Corridor> read_line(const std::filesystem::path& file, const Snapshot& ground,
                           const LineSettings& settings = {});

struct NetworkSettings {
  /// Lines are cut to it, and to the world's data.
  std::optional<Area> area{};
  /// If there are any, only the ways that have one of these tags are read, paths and steps too.
  /// Each is "key=value", or "key" for any value.
  std::vector<std::string> tags{};
  /// Ways that have one of these tags are left out.
  std::vector<std::string> without{};
  /// What runs on a way whose tags do not say.
  Corridor::Running running = Corridor::Running::road;
  /// As in LineSettings.
  Log log{};
  std::string crs{};
  std::string unit{};
  std::optional<double> z_scale{};
  bool with_heights = true;
  /// Whether rivers, streams and canals are read too. They also are if `tags` chooses them.
  bool waterways = false;
};

/// Reads every road and railway of any file that read_line takes. Widths, grades, layers, bridges
/// and tunnels come from its tags, or from OpenDRIVE's lanes. The name is left to the caller.
Result<Network> read_network(const std::filesystem::path& file, const Snapshot& ground,
                             const NetworkSettings& settings = {});

/// Turns longitudes and latitudes of WGS 84, as x and y, into the coordinates of a Snapshot::crs().
Result<void> project_degrees(std::span<Vec2> points, const std::string& crs);

/// Reads an elevation file for a Stamp, scaled so that its lowest sample is 0 and its highest
/// `amount` metres.
Result<Heightmap> read_heightmap(const std::filesystem::path& file, double amount,
                                 const ImportSettings& settings = {});

/// A MagicaVoxel scene, with a type for each of its colours. `at` is for the corner of the box that
/// holds its voxels, with the least i, j and k.
Result<PlaceBlocks> read_vox(const std::filesystem::path& file, BlockIndex at = {});

/// The pixels of a picture, such as a PNG. The rest of the Atlas is left to the caller.
Result<Atlas> read_atlas(const std::filesystem::path& file);

/// A texture: PNG, JPEG, TIFF, WebP or BMP.
Result<RgbaImage> read_image(const std::filesystem::path& file);

/// Reads a .glb or a .gltf, and nothing outside its folder. Levels of detail are given as up to
/// four files, or as nodes whose names end in LOD0 to LOD3; those that are not given are made.
/// `log` hears of what is left out.
Result<TexturedModel> read_model(const std::vector<std::filesystem::path>& files,
                                 const Log& log = {});

struct RegionSettings {
  /// Polygons that do not touch it, or the world's data, are left out. A mask that has no place on
  /// the map is stretched over it, or else over the world's data.
  std::optional<Area> area{};
  /// As in NetworkSettings.
  std::vector<std::string> tags{};
  std::vector<std::string> without{};
  Log log{};
  std::string crs{};
};

/// The polygons and closed lines of OpenStreetMap or any vector file that GDAL reads.
Result<Region> read_polygons(const std::filesystem::path& file, const Snapshot& ground,
                             const RegionSettings& settings = {});

/// A picture or a GIS raster as a mask: white has the full effect, and black, clear or no data
/// none. In a raster that has nothing above 1, that is white.
Result<Region> read_mask(const std::filesystem::path& file, const Snapshot& ground,
                         const RegionSettings& settings = {});

}  // namespace berm
