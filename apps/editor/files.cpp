#include "editor/files.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>

#include <fmt/core.h>

#include <berm/import.hpp>
#include <berm/text.hpp>

namespace berm::editor {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_recent = 8;

fs::path list_of_recent() {
  // NOLINTBEGIN(concurrency-mt-unsafe): nothing sets the environment.
  const char* state = std::getenv("XDG_STATE_HOME");
  const char* home = std::getenv("HOME");
  // NOLINTEND(concurrency-mt-unsafe)
  if (state != nullptr && *state != '\0') return fs::path(state) / "berm/recent";
  return home != nullptr ? fs::path(home) / ".local/state/berm/recent" : fs::path();
}

Result<std::vector<Edit>> line_in(const fs::path& file, const Snapshot& ground) {
  Result<Corridor> line = read_line(file, ground, {.select = "longest"});
  if (!line) return line.error();
  line->name = free_name(file.stem().string(), ground.features());
  if (line->profile && line->spans.empty()) line->automatic_spans.emplace();
  return std::vector<Edit>{std::move(*line)};
}

Result<std::vector<Edit>> edits_in(const fs::path& file, const Snapshot& ground) {
  const Result<std::string> text = read_text(file);
  if (!text) return text.error();
  Result<std::vector<Edit>> edits = parse_edits(*text, {file.parent_path(), ground});
  if (!edits)
    return Error{fmt::format("{}: {}", file.string(), edits.error().message), edits.error().code};
  return edits;
}

Result<std::vector<Edit>> voxels_in(const fs::path& file, const Snapshot& ground, Vec3 at) {
  const BlockGrid& grid = ground.block_set().grid;
  const auto index = [&](double Vec3::* axis) {
    return static_cast<std::int32_t>(
        std::clamp(std::floor((at.*axis - grid.origin.*axis) / grid.size), -2e9, 2e9));
  };
  Result<PlaceBlocks> blocks = read_vox(file, {index(&Vec3::x), index(&Vec3::y), index(&Vec3::z)});
  if (!blocks) return blocks.error();
  return std::vector<Edit>{std::move(*blocks)};
}

}  // namespace

fs::path free_name(const fs::path& file) {
  fs::path tried = file;
  std::error_code ignored;
  for (int number = 2; fs::exists(tried, ignored); ++number) {
    tried.replace_filename(
        fmt::format("{}-{}{}", file.stem().string(), number, file.extension().string()));
  }
  return tried;
}

std::vector<fs::path> recent_files() {
  std::vector<fs::path> files;
  std::ifstream list(list_of_recent());
  std::error_code ignored;
  for (std::string line; files.size() < most_recent && std::getline(list, line);) {
    if (fs::exists(line, ignored)) files.emplace_back(line);
  }
  return files;
}

void note_recent(const fs::path& file) {
  std::error_code ignored;
  const fs::path newest = fs::weakly_canonical(file, ignored);
  std::vector<fs::path> files = recent_files();
  std::erase(files, newest);
  files.insert(files.begin(), newest);
  fs::create_directories(list_of_recent().parent_path(), ignored);
  std::ofstream list(list_of_recent());
  for (const fs::path& each : files) list << each.string() << '\n';
}

std::string extension_of(const fs::path& file) {
  std::string ending = file.extension().string();
  for (char& letter : ending)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return ending;
}

FileUse use_of(const fs::path& file) {
  const std::string ending = extension_of(file);
  const auto is_any = [&](std::initializer_list<std::string_view> endings) {
    return std::ranges::count(endings, ending) > 0;
  };
  if (is_any({".tif", ".tiff", ".hgt", ".asc", ".zip", ".png", ".r16", ".r32", ".raw", ".exr",
              ".ter", ".xyz", ".dt0", ".dt1", ".dt2"}))
    return FileUse::elevation;
  if (is_any({".geojson", ".gpx", ".xodr", ".xml", ".landxml", ".csv", ".osm", ".pbf", ".kml",
              ".kmz", ".shp", ".gpkg", ".dxf"}))
    return FileUse::line;
  if (is_any({".json", ".jsonc"})) return FileUse::edits;
  return ending == ".vox" ? FileUse::voxels : FileUse::world;
}

Plan plan_of_file(const fs::path& file, Vec3 at) {
  return [file, at](const Snapshot& ground) {
    if (use_of(file) == FileUse::voxels) return voxels_in(file, ground, at);
    return use_of(file) == FileUse::edits ? edits_in(file, ground) : line_in(file, ground);
  };
}

Result<fs::path> save_new(Result<World> world, const fs::path& file, const Progress& progress) {
  if (!world) return world.error();
  fs::path name = free_name(file);
  if (const Result<void> saved = world->save_as(name, {.progress = progress}); !saved)
    return saved.error();
  return name;
}

}  // namespace berm::editor
