#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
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

  /// Between posts, in metres. By default the source's own; 1 for a heightmap.
  std::optional<double> spacing{};
  /// The world's coordinate system, such as "EPSG:32632": by default the source's, or for degrees
  /// the local UTM zone. For a file that has none, it says what the file is in; "local" is metres.
  std::string crs{};
  /// Height = value * z_scale + z_offset, after any scale and unit that the file declares.
  std::optional<double> z_scale{};
  std::optional<double> z_offset{};
  /// A stored value that means no data, besides any that the file declares.
  std::optional<double> nodata{};
  Fill fill = Fill::interior;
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
};

/// Makes a world from elevation files, which form one mosaic; where they overlap, the later wins.
/// Every guess goes to Host::log. Reading never touches the network.
Result<World> import_elevation(const std::vector<std::filesystem::path>& files,
                               const ImportSettings& settings = {}, const Host& host = {});

/// Reads elevation files onto the posts of a world, in its coordinate system, as an edit that
/// replaces the ground there. `corner` moves their south-west sample, for a heightmap that has no
/// place.
Result<HostImport> read_host_import(const std::vector<std::filesystem::path>& files,
                                    const Snapshot& ground, const ImportSettings& settings = {},
                                    const Host& host = {}, std::optional<Vec2> corner = {});

struct LineSettings {
  /// Which of a file's lines: its name, its number from 1, or "longest". A file with one needs
  /// none.
  std::string select{};
  /// Hears of each guess.
  Log log{};
  /// As in Corridor. Rounding shortens a line, and the stations of its spans allow for that.
  double curve_radius = 0;
  double transition = 0;
};

/// Reads a line from LandXML, OpenDRIVE, GeoJSON, GPX or CSV, in a world's coordinate system: its
/// points, stations, cant and spans. One that has no heights gets a Profile.
Result<Corridor> read_line(const std::filesystem::path& file, const Snapshot& ground,
                           const LineSettings& settings = {});

/// Reads an elevation file for a Stamp, scaled so that its lowest sample is 0 and its highest
/// `amount` metres.
Result<Heightmap> read_heightmap(const std::filesystem::path& file, double amount,
                                 const ImportSettings& settings = {});

/// A MagicaVoxel scene, with a type for each of its colours. `at` is for the corner of the box that
/// holds its voxels, with the least i, j and k.
Result<PlaceBlocks> read_vox(const std::filesystem::path& file, BlockIndex at = {});

/// The pixels of a picture, such as a PNG. The rest of the Atlas is left to the caller.
Result<Atlas> read_atlas(const std::filesystem::path& file);

}  // namespace berm
