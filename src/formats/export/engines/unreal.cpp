// Unreal's Landscape, by its technical guide: a 16-bit PNG that is a whole number of components,
// where 32,768 is the actor's own height and 128 steps are one unit of its Z scale; and an 8-bit
// PNG for each layer.

#include <algorithm>

#include "formats/export/engines/engine.hpp"

namespace berm {
namespace {

constexpr std::array recommended_sizes{127, 253, 505, 1009, 2017, 4033, 8129};
constexpr int most_components = 32;

/// The quads along a section, and the sections along a component; zeros if no such pair fits.
std::array<int, 2> sections_for(int width, int height) {
  for (const int quads : {63, 127, 255, 31, 15, 7}) {
    for (const int sections : {2, 1}) {
      const auto fits = [&](int posts) {
        return (posts - 1) % (quads * sections) == 0 &&
               (posts - 1) / (quads * sections) <= most_components;
      };
      if (fits(width) && fits(height)) return {quads, sections};
    }
  }
  return {};
}

class Unreal final : public Engine {
 public:
  Facts facts() const override {
    constexpr Axes axes{{{1, 0, 0}, {0, -1, 0}, {0, 0, 1}}};
    return {"Unreal Engine", ".png", false, true, axes, axes, 100};
  }

  Result<std::array<int, 2>> tile_size(const RasterGrid& posts,
                                       std::optional<std::array<int, 2>> asked) const override {
    const int usual = square_size_for(posts, recommended_sizes);
    const auto [width, height] = asked.value_or(std::array{usual, usual});
    if (std::min(width, height) > 1 && sections_for(width, height)[0] > 0)
      return std::array{width, height};
    return fail(
        "--size is {} x {}, which is no whole number of Unreal's components; take 127, 253, 505, "
        "1009, 2017, 4033 or 8129",
        width, height);
  }

  Result<void> add_cover(const EngineJob& job, const RasterTile& tile,
                         const TileCover& cover) const override {
    for (std::size_t layer = 0; layer < job.layers.size(); ++layer) {
      BERM_TRY(job.add_png(file_of(job, "weight_" + job.layers[layer], tile, ".png"),
                           cover.weights[layer], tile.grid));
    }
    if (cover.holes.empty()) return {};
    return job.add_png(file_of(job, "holes", tile, ".png"), holes_at_posts(cover.holes, tile.grid),
                       tile.grid);
  }

  std::string instructions(const EngineJob& job) const override {
    const RasterGrid& grid = job.tiles.front().grid;
    const auto [quads, sections] = sections_for(grid.columns, grid.rows);
    std::string text = fmt::format(
        "X is east, Y south and Z up, in centimetres. For each heights file, choose Landscape "
        "Mode, New,\n"
        "Import from File; if it offers to load them as one tiled image, decline.\n"
        "  Flip Y Axis             off\n"
        "  Scale                   X {0:.10g}, Y {0:.10g}, Z {1:.10g}\n"
        "  Section Size            {2} x {2} Quads\n"
        "  Sections Per Component  {3} x {3}\n"
        "  Number of Components    {4} x {5}\n"
        "  Overall Resolution      {6} x {7}\n"
        "The dialog centres a Landscape on its Location. Afterwards, set the actor's own:\n",
        grid.spacing * 100, job.scale.step * 128 * 100, quads, sections,
        (grid.columns - 1) / (quads * sections), (grid.rows - 1) / (quads * sections), grid.columns,
        grid.rows);
    for (const RasterTile& tile : job.tiles) {
      text += fmt::format("  {}  X {:.10g}, Y {:.10g}, Z {:.10g}\n",
                          file_of(job, "heights", tile, ".png"),
                          tile.x * (grid.columns - 1) * grid.spacing * 100,
                          tile.y * (grid.rows - 1) * grid.spacing * 100,
                          (job.scale.offset + 32768 * job.scale.step) * 100);
    }
    return text +
           "\nGive it a material with a weight-blended layer for each of those below, and import "
           "each one's\n"
           "weight file. A holes file, if there is one, is for the Visibility layer. On each "
           "normal map, turn\n"
           "Flip Green Channel on.\n";
  }
};

}  // namespace

const Engine& unreal_engine() {
  static const Unreal engine;
  return engine;
}

}  // namespace berm
