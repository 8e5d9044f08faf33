// An export for an engine is a folder: each tile's heights and cover, the layers' textures, what
// stands on the ground, and a page of instructions.

#include <algorithm>
#include <set>

#include <berm/look.hpp>

#include "base/paths.hpp"
#include "base/spelling.hpp"
#include "base/vectors.hpp"
#include "formats/export/engines/engine.hpp"
#include "formats/export/raster_files.hpp"
#include "formats/export/writers.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view instructions_file = "import.txt";
constexpr std::array<std::string_view, 10> own_stems{
    "heights", "splat_",   "weight_",   "holes",      "control",
    "model_",  "texture_", "instances", "structures", instructions_file};

const Engine& engine_of(ExportSettings::Engine engine) {
  using enum ExportSettings::Engine;
  return engine == unity ? unity_engine() : engine == unreal ? unreal_engine() : terrain3d_engine();
}

Result<void> require_fit(const Snapshot& ground, const ExportSettings& settings) {
  if (!ground.has_ground()) return fail("a world of blocks has no ground; export a .glb");
  if (!settings.with_ground)
    return fail("an engine's importer needs the ground; for the rest alone, export a .glb");
  const std::string_view flag = settings.flip     ? "--flip"
                                : settings.origin ? "--origin"
                                : settings.viewer ? "--eye"
                                : settings.error  ? "--error"
                                : settings.channel != ExportSettings::Channel::heights
                                    ? "the channel"
                                    : "";
  if (flag.empty()) return {};
  return fail("--for writes all that the engine takes, as it takes it; leave out {}", flag);
}

Result<BytePlane> holes_of(const Snapshot& ground, RasterGrid posts) {
  posts.is_south_first = posts.repeats_edges = false;
  Result<BytePlane> holes = read_hole_plane(ground, posts.cells(), {});
  BERM_TRY(holes);
  const int columns = posts.columns - 1;
  const auto open_about = [&](int y, std::span<const std::int32_t> heights) {
    for (int x = 0; x < posts.columns; ++x) {
      for (int corner = 0; corner < 4 && heights[x] == no_data; ++corner) {
        const std::size_t row = std::clamp(y - corner / 2, 0, posts.rows - 2);
        (*holes)[row * columns + std::clamp(x - corner % 2, 0, columns - 1)] = 255;
      }
    }
    return Result<void>();
  };
  if (ground.bounds()) BERM_TRY(RasterRows<std::int32_t>(ground, posts, {}).for_each(open_about));
  return std::ranges::count(*holes, 255) > 0 ? std::move(*holes) : BytePlane();
}

/// Adds the files of each tile, and gives the materials that show in any.
Result<std::set<std::uint16_t>> add_tiles(EngineJob& job, const Engine& engine,
                                          const Progress& progress) {
  const auto weights_of = [&](const RasterTile& tile, const Progress& part) {
    RasterGrid grid = engine.weight_grid(tile.grid);
    grid.is_south_first = false;
    return read_weights(job.ground, grid, part);
  };
  // Every tile has the same layers, so those must be known before the first is written.
  std::set<std::uint16_t> shown;
  Result<std::map<std::uint16_t, BytePlane>> weights = std::map<std::uint16_t, BytePlane>();
  const double share = 1.0 / static_cast<double>(3 * job.tiles.size());
  double done = -share;
  const auto next_share = [&] {
    done += share;
    return part_of(progress, done, std::min(1.0, done + share));
  };
  for (const RasterTile& tile : job.tiles) {
    weights = weights_of(tile, next_share());
    BERM_TRY(weights);
    for (const auto& [material, plane] : *weights) shown.insert(material);
  }
  const std::vector<std::string> names = job.ground.ground_materials();
  for (const std::uint16_t material : shown)
    job.layers.push_back(file_name_for(names[material], job.layers));
  for (const RasterTile& tile : job.tiles) {
    const std::string file = engine.file_of(job, "heights", tile, engine.facts().heights_extension);
    BERM_TRY(
        add_heights(job.ground, tile.grid, job.scale, job.folder / file, job.output, next_share()));
    if (job.tiles.size() > 1) weights = weights_of(tile, next_share());
    BERM_TRY(weights);
    Result<BytePlane> holes = holes_of(job.ground, tile.grid);
    BERM_TRY(holes);
    TileCover cover{.holes = std::move(*holes)};
    for (const std::uint16_t material : shown) {
      cover.weights.emplace_back(std::move((*weights)[material]))
          .resize(engine.weight_grid(tile.grid).size());
    }
    BERM_TRY(engine.add_cover(job, tile, cover));
  }
  return shown;
}

/// Gives the table of layers for the instructions.
Result<std::string> add_textures(const EngineJob& job, const std::set<std::uint16_t>& materials) {
  std::string table =
      "\nLayers, in order, with their textures. Normal maps have green up, as in OpenGL.\n";
  const std::vector<std::string> names = job.ground.ground_materials();
  for (std::size_t layer = 0; const std::uint16_t material : materials) {
    const Result<Textures> textures = shown_textures(job.ground, names[material]);
    BERM_TRY(textures);
    const std::string stem = "texture_" + job.layers[layer];
    table += fmt::format("  {}  {}_*.png, which repeat every {} m", layer++, stem,
                         textures->scale.value_or(1));
    const RgbaImage roughness = textures->roughness.value_or(RgbaImage{});
    table += roughness.rgba.size() == 4
                 ? fmt::format("; roughness {:.2f}\n", roughness.rgba[1] / 255.0)
                 : "\n";
    for (const auto& [part, image] : {std::pair("albedo", &textures->albedo),
                                      {"normal", &textures->normal},
                                      {"roughness", &textures->roughness}}) {
      if (!*image || (image == &textures->roughness && roughness.rgba.size() == 4)) continue;
      const Result<std::string> png = encode_picture(**image);
      BERM_TRY(png);
      BERM_TRY(
          job.output.add(job.folder / path_from_utf8(fmt::format("{}_{}.png", stem, part)), *png));
    }
  }
  return table;
}

/// The files of an earlier export in the folder.
std::vector<fs::path> former_files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code failed;
  if (!is_own_export(folder / instructions_file)) return files;
  for (fs::directory_iterator entry(folder, failed); !failed && entry != end(entry);
       entry.increment(failed)) {
    const std::string name = utf8_of(entry->path().filename());
    if (std::ranges::any_of(own_stems,
                            [&](std::string_view stem) { return name.starts_with(stem); }) &&
        is_own_export(entry->path()))
      files.push_back(entry->path());
  }
  return files;
}

Result<Exported> fill_folder(const Snapshot& ground, const fs::path& folder, const Area& area,
                             const ExportSettings& settings) {
  const Engine& engine = engine_of(settings.engine.value_or(ExportSettings::Engine::unity));
  const Engine::Facts facts = engine.facts();
  const auto named = [&](const Error& error) {
    return error.code == ErrorCode::cancelled ? error : within(folder.string(), error);
  };
  Result<RasterGrid> posts = raster_grid_for(ground, area, settings);
  if (!posts) return named(posts.error());
  posts->is_south_first = facts.is_south_first;
  posts->repeats_edges = true;
  const Result<std::array<int, 2>> size = engine.tile_size(*posts, settings.size);
  const auto tiles = size ? cut_into_tiles(*posts, *size, facts.shares_edges) : size.error();
  if (!tiles) return named(tiles.error());
  const auto scale = fit_height_scale(ground, *tiles, facts.heights_extension, settings.range,
                                      part_of(settings.progress, 0, 0.15));
  if (!scale) return named(scale.error());

  const std::vector<fs::path> former = former_files_in(folder);
  OutputSet output(settings.replace);
  EngineJob job{ground, folder, output, *tiles,
                joined(tiles->front().grid.area(), tiles->back().grid.area())};
  // An .exr for an engine is in metres, whatever the range.
  if (facts.heights_extension != ".exr") job.scale = *scale;
  const auto shown = add_tiles(job, engine, part_of(settings.progress, 0.15, 0.9));
  BERM_TRY(shown);
  const Result<std::string> layers = add_textures(job, *shown);
  BERM_TRY(layers);
  const Result<std::string> scenery = add_scenery(job, engine, settings);
  BERM_TRY(scenery);
  const Vec3 zero = engine.zero_of(job);
  BERM_TRY(output.add(
      folder / instructions_file,
      fmt::format("{}{}\n\nThe engine's zero is the world's point {}, {}, at height 0.\n\n{}{}{}",
                  signature::instructions, facts.name, zero.x, zero.y, engine.instructions(job),
                  *layers, *scenery)));
  Result<std::vector<fs::path>> files = output.commit(settings.progress);
  BERM_TRY(files);
  const std::set written(files->begin(), files->end());
  for (const fs::path& file : former) {
    if (std::error_code ignored; !written.contains(file)) fs::remove(file, ignored);
  }
  return Exported{std::move(*files), job.area, zero};
}

}  // namespace

Result<void> EngineJob::add_png(const std::string& name, const BytePlane& pixels,
                                const RasterGrid& grid) const {
  const Result<std::string> png = encode_picture(pixels, grid.columns, grid.rows);
  BERM_TRY(png);
  return output.add(folder / path_from_utf8(name), *png);
}

int square_size_for(const RasterGrid& posts, std::span<const int> sizes) {
  const auto [shorter, longer] = std::minmax(posts.columns, posts.rows);
  const int wanted = longer <= sizes.back() ? longer : std::clamp(shorter, 1000, sizes.back());
  return *std::ranges::lower_bound(sizes, wanted);
}

BytePlane holes_at_posts(const BytePlane& cells, const RasterGrid& posts) {
  BytePlane holes(posts.size());
  const auto cell = [&](int x, int y) {
    return cells[static_cast<std::size_t>(std::clamp(y, 0, posts.rows - 2)) * (posts.columns - 1) +
                 std::clamp(x, 0, posts.columns - 2)];
  };
  for (std::size_t post = 0; post < holes.size() && !cells.empty(); ++post) {
    const auto x = static_cast<int>(post % posts.columns);
    const auto y = static_cast<int>(post / posts.columns);
    holes[post] = static_cast<std::uint8_t>(
        (cell(x, y) + cell(x - 1, y) + cell(x, y - 1) + cell(x - 1, y - 1)) / 4);
  }
  return holes;
}

std::string file_name_for(std::string_view text, std::span<const std::string> taken) {
  std::string name = lowercase(text.substr(0, 60));
  std::ranges::replace_if(
      name,
      [](char letter) {
        return !((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9'));
      },
      '_');
  std::string free = name;
  for (int number = 2; std::ranges::count(taken, free) > 0; ++number)
    free = fmt::format("{}_{}", name, number);
  return free;
}

Result<Exported> export_for_engine(const Snapshot& ground, const fs::path& folder,
                                   const ExportSettings& settings) {
  if (const Result<void> fits = require_fit(ground, settings); !fits)
    return within(folder.string(), fits.error());
  const Result<Area> area = area_to_export(ground, settings);
  BERM_TRY(area);
  std::error_code failed;
  if (fs::exists(folder, failed) && !fs::is_directory(folder, failed)) {
    return fail(ErrorCode::already_exists,
                "{}: is a file, and --for writes a folder; choose another name", folder.string());
  }
  const bool is_new = fs::create_directory(folder, failed);
  if (failed) return cannot_write(folder, failed);
  Result<Exported> exported = fill_folder(ground, folder, *area, for_surface(ground, settings));
  if (!exported && is_new) fs::remove(folder, failed);
  return exported;
}

}  // namespace berm
