// Unity's Terrain, by its manual: a square heightmap of 2^n + 1 posts in 16-bit RAW, whose first
// row is at z = 0; and splat maps of four layers each, whose first and last pixels lie on the
// terrain's edges.

#include <algorithm>

#include "formats/export/engines/engine.hpp"

namespace berm {
namespace {

constexpr std::array unity_sizes{33, 65, 129, 257, 513, 1025, 2049, 4097};

class Unity final : public Engine {
 public:
  Facts facts() const override {
    return {"Unity",
            ".raw",
            true,
            true,
            {{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}},
            {{{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}}},
            1};
  }

  Result<std::array<int, 2>> tile_size(const RasterGrid& posts,
                                       std::optional<std::array<int, 2>> asked) const override {
    const int usual = square_size_for(posts, unity_sizes);
    const auto [width, height] = asked.value_or(std::array{usual, usual});
    if (width == height && std::ranges::count(unity_sizes, width) > 0)
      return std::array{width, height};
    return fail(
        "--size is {} x {}; Unity takes a square of 33, 65, 129, 257, 513, 1025, 2049 or 4097",
        width, height);
  }

  /// As the batch mode of its Terrain Toolbox needs.
  std::string ending_of(const RasterTile& tile) const override {
    return fmt::format("_{}_{}", tile.x, tile.y);
  }

  RasterGrid weight_grid(const RasterGrid& posts) const override {
    RasterGrid grid = posts.part(0, 0, posts.columns - 1, posts.rows - 1);
    grid.spacing *= (posts.columns - 1.0) / (posts.columns - 2.0);
    return grid;
  }

  Result<void> add_cover(const EngineJob& job, const RasterTile& tile,
                         const TileCover& cover) const override {
    const RasterGrid grid = weight_grid(tile.grid);
    for (std::size_t first = 0; first < cover.weights.size(); first += 4) {
      BytePlane rgba(4 * grid.size());
      for (std::size_t layer = first; layer < std::min(first + 4, cover.weights.size()); ++layer) {
        for (std::size_t pixel = 0; pixel < grid.size(); ++pixel)
          rgba[4 * pixel + layer - first] = cover.weights[layer][pixel];
      }
      BERM_TRY(
          job.add_png(file_of(job, fmt::format("splat_{}", first / 4), tile, ".png"), rgba, grid));
    }
    if (cover.holes.empty()) return {};
    BytePlane solid(cover.holes.size());
    std::ranges::transform(cover.holes, solid.begin(),
                           [](std::uint8_t hole) { return static_cast<std::uint8_t>(~hole); });
    return job.add_png(file_of(job, "holes", tile, ".png"), solid, tile.grid.cells());
  }

  std::string instructions(const EngineJob& job) const override {
    const RasterGrid& grid = job.tiles.front().grid;
    const double side = (grid.columns - 1) * grid.spacing;
    std::string text = fmt::format(
        "X is east, Y up and Z north. For each heights file, add a Terrain, and in its settings "
        "choose\n"
        "Import Raw:\n"
        "  Depth            Bit 16\n"
        "  Resolution       {0}\n"
        "  Byte Order       Windows\n"
        "  Flip Vertically  off\n"
        "  Terrain Size     X {1:.10g}, Y {2:.10g}, Z {1:.10g}\n"
        "Then set its position:\n",
        grid.columns, side, job.scale.step * 65535);
    for (const RasterTile& tile : job.tiles) {
      text += fmt::format("  {}  X {:.10g}, Y {:.10g}, Z {:.10g}\n",
                          file_of(job, "heights", tile, ".raw"), tile.x * side, job.scale.offset,
                          tile.y * side);
    }
    return text + fmt::format(
                      "\nSet its Control Texture Resolution to {}, and add the layers below. "
                      "Import the splat maps with the\n"
                      "Terrain Toolbox of the Terrain Tools package. splat_0 has layers 0 to 3 as "
                      "red, green, blue and alpha,\n"
                      "splat_1 the next four, and so on. For each, turn sRGB and compression off "
                      "and Read/Write on, and\n"
                      "raise Max Size. A holes file, if there is one, is black where "
                      "TerrainData.SetHoles is to get false.\n",
                      grid.columns - 1);
  }
};

}  // namespace

const Engine& unity_engine() {
  static const Unity engine;
  return engine;
}

}  // namespace berm
