#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <berm/edit.hpp>
#include <berm/ground.hpp>
#include <berm/host.hpp>
#include <berm/import.hpp>
#include <berm/recipe.hpp>
#include <berm/snapshot.hpp>

/// Part of berm::formats: the files that people type. Text is UTF-8, or UTF-16 with a byte-order
/// mark. An error names the line or the key, and leaves the file to the caller.

namespace berm {

/// All of a file, up to 1 GiB.
Result<std::string> read_text(const std::filesystem::path& file);

/// For the edits that name a file.
struct EditFileSettings {
  /// What their paths are relative to.
  std::filesystem::path folder{};
  /// The world that they are for, onto whose grid an "import" is read.
  std::optional<Snapshot> ground{};
  Host host{};
};

/// JSON with comments: one edit, or an array of them. Ranges are checked by World::apply.
Result<std::vector<Edit>> parse_edits(std::string_view json, const EditFileSettings& settings = {});

/// What reads the files that edits name, other than .vox scenes and rows. Each does the job of its
/// namesake in import.hpp. An edit that needs an empty one is refused, as ErrorCode::unavailable.
struct FileReaders {
  std::function<decltype(read_line)> line{};
  std::function<decltype(read_heightmap)> heightmap{};
  std::function<decltype(read_host_import)> host_import{};
  std::function<decltype(read_atlas)> atlas{};
  std::function<decltype(berm::project_degrees)> project_degrees{};
  std::function<decltype(read_network)> network{};
  std::function<decltype(read_image)> image{};
  std::function<decltype(read_model)> model{};
  std::function<decltype(read_polygons)> polygons{};
  std::function<decltype(read_mask)> mask{};
};

/// Berm's own readers, which need GDAL. parse_edits uses these.
FileReaders all_file_readers();
/// The same as parse_edits, with readers of the caller's choice.
Result<std::vector<Edit>> parse_edits_with(const FileReaders& readers, std::string_view json,
                                           const EditFileSettings& settings = {});

/// One line of JSON, which parse_edits reads back as the same edit. Only what has no effect is
/// lost: the order of a corridor's bends and pinned points, and the z of a fitted line's other
/// points. It refuses the edits that hold arrays of values: HostImport, Extension, Atlas,
/// PlaceBlocks, and any with a Heightmap, a mask, an image or a model. It also refuses a corridor
/// that has both spans and automatic spans.
Result<std::string> format_edit(const Edit& edit);

/// The JSON Schema of edit files, with each key's description, default and range.
std::string edit_schema();

/// JSON with comments. Ranges are checked by World::create.
Result<Recipe> parse_recipe(std::string_view json);
/// What parse_recipe reads back as the same recipe.
std::string format_recipe(const Recipe& recipe);

/// Rows of x and y, as spreadsheets and people write them. `log` hears of each guess. Under a
/// header of latitude and longitude, they are projected into `crs`, which is a Snapshot::crs().
Result<std::vector<Vec2>> parse_points(std::string_view rows, const Log& log = {},
                                       const std::string& crs = {});
/// The same, with any of the columns `type`, `offset`, `heading`, `pitch`, `roll` and `scale`, as a
/// header names them. What a row lacks is taken from `usual`.
Result<std::vector<Placement>> parse_placements(std::string_view rows, const Placement& usual = {},
                                                const Log& log = {}, const std::string& crs = {});
/// Rows of x, y, z, dx, dy, dz and, if wanted, max_distance.
Result<std::vector<Ray>> parse_rays(std::string_view rows, const Log& log = {},
                                    const std::string& crs = {});

}  // namespace berm
