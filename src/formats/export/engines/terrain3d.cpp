// Godot's Terrain3D, by its manual: heights in metres as an RGB EXR, which it cuts into regions
// that do not share their edges; and a control map, whose floats are 32 bits of numbers each.

#include <algorithm>
#include <bit>

#include "formats/export/engines/engine.hpp"
#include "formats/export/raster_files.hpp"

namespace berm {
namespace {

constexpr std::size_t most_textures = 32;
constexpr int usual_region = 256;
/// Godot's images are no larger.
constexpr int most_image_side = 16384;

/// From zero, a terrain reaches 16 regions each way.
int region_size_for(int side) {
  return std::max(usual_region, static_cast<int>(std::bit_ceil((side + 15U) / 16)));
}

std::uint32_t control_at(const TileCover& cover, std::size_t pixel, bool is_hole) {
  std::array<std::pair<std::uint32_t, std::uint32_t>, 2> strongest{};
  for (std::uint32_t layer = 0; layer < cover.weights.size(); ++layer) {
    const std::pair<std::uint32_t, std::uint32_t> own(cover.weights[layer][pixel], layer);
    if (own.first > strongest[1].first) strongest[1] = own;
    if (strongest[1].first > strongest[0].first) std::swap(strongest[0], strongest[1]);
  }
  const auto [base_weight, base] = strongest[0];
  const auto [overlay_weight, overlay] = strongest[1];
  const std::uint32_t blend = 255 * overlay_weight / std::max(base_weight + overlay_weight, 1U);
  return base << 27U | (blend > 0 ? overlay : base) << 22U | blend << 14U | (is_hole ? 4U : 0U);
}

/// Terrain3D drops every triangle that has a hole at a corner. So the posts that are amid holes
/// become holes; and then one corner of each hole that is too thin to have such a post.
BytePlane posts_to_drop(const BytePlane& cells, const RasterGrid& posts) {
  BytePlane holes = holes_at_posts(cells, posts);
  const std::size_t columns = posts.columns;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const std::size_t first = cell + cell / (columns - 1);
    const bool is_dropped = std::max({holes[first], holes[first + 1], holes[first + columns],
                                      holes[first + columns + 1]}) == 255;
    if (cells[cell] == 255 && !is_dropped) holes[first + columns + 1] = 255;
  }
  return holes;
}

class Terrain3d final : public Engine {
 public:
  Facts facts() const override {
    constexpr Axes axes{{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}};
    return {"Terrain3D", ".exr", false, false, axes, axes, 1};
  }

  Result<std::array<int, 2>> tile_size(const RasterGrid& posts,
                                       std::optional<std::array<int, 2>> asked) const override {
    const int longer = std::max(posts.columns, posts.rows);
    if (posts.spacing < 0.25 || posts.spacing > 100) {
      return fail("the posts are {} m apart, and Terrain3D takes 0.25 to 100; give --spacing",
                  posts.spacing);
    }
    if (longer > most_image_side) {
      return fail(ErrorCode::limit,
                  "would be {} posts across, and the limit for Terrain3D is {}; choose a smaller "
                  "--area, or a wider --spacing",
                  longer, most_image_side);
    }
    const int region = region_size_for(longer);
    const auto whole = [&](int count) { return (count + region - 1) / region * region; };
    const auto [width, height] =
        asked.value_or(std::array{whole(posts.columns), whole(posts.rows)});
    if (width % region == 0 && height % region == 0 && std::max(width, height) <= most_image_side)
      return std::array{width, height};
    return fail(
        "--size is {} x {}; for Terrain3D's regions here it must be a multiple of {}, up to {}",
        width, height, region, most_image_side);
  }

  Result<void> add_cover(const EngineJob& job, const RasterTile& tile,
                         const TileCover& cover) const override {
    const std::filesystem::path file = job.folder / file_of(job, "control", tile, ".exr");
    if (cover.weights.size() > most_textures) {
      return fail(
          ErrorCode::limit,
          "{}: {} materials show in the area, and Terrain3D takes {}; choose a smaller --area",
          file.string(), cover.weights.size(), most_textures);
    }
    const Result<std::filesystem::path> path = job.output.stage(file);
    BERM_TRY(path);
    const BytePlane holes = posts_to_drop(cover.holes, tile.grid);
    return write_exr(tile.grid, *path, file.string(), [&](int row, std::span<float> values) {
      for (std::size_t pixel = row * values.size(); float& value : values) {
        value = std::bit_cast<float>(control_at(cover, pixel, holes[pixel] == 255));
        ++pixel;
      }
      return Result<void>();
    });
  }

  std::string instructions(const EngineJob& job) const override {
    const RasterGrid& grid = job.tiles.front().grid;
    const RasterTile& last = job.tiles.back();
    const int longer = std::max((last.x + 1) * grid.columns, (last.y + 1) * grid.rows);
    std::string text = fmt::format(
        "X is east, Y up and Z south. Open addons/terrain_3d/tools/importer.tscn, select Importer, "
        "and set:\n"
        "  Regions / Region Size  {}\n"
        "  Mesh / Vertex Spacing  {:.10g}\n"
        "  Import Scale           1\n"
        "  Height Offset          0\n"
        "For each pair of files, set these and choose Run Import. Then give it a Data Directory, "
        "and save.\n",
        region_size_for(longer), grid.spacing);
    for (const RasterTile& tile : job.tiles) {
      text += fmt::format(
          "  Height File Name {}, Control File Name {}, Import Position {:.10g}, {:.10g}\n",
          file_of(job, "heights", tile, ".exr"), file_of(job, "control", tile, ".exr"),
          tile.x * grid.columns * grid.spacing, tile.y * grid.rows * grid.spacing);
    }
    return text +
           "\nThe control map has the holes, and the two strongest layers at each post. Add a "
           "texture asset for\n"
           "each layer below, with its number as its id and one over its metres as its UV Scale.\n";
  }
};

}  // namespace

const Engine& terrain3d_engine() {
  static const Terrain3d engine;
  return engine;
}

}  // namespace berm
