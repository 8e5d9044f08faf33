#include <fmt/core.h>

#include "bench.hpp"

#ifdef BERM_HAS_STB
#define STB_PERLIN_IMPLEMENTATION
#include <stb/stb_perlin.h>
#endif

namespace berm::bench {
namespace {

constexpr int tiles_a_side = (Field::side - 1) / tile_cells;
constexpr double field_posts = double{Field::side} * Field::side;

/// Tile by tile, each with its shared border, into one buffer.
void generate_tiles(const Snapshot& ground, std::vector<std::int32_t>& out) {
  for (int index = 0; index < tiles_a_side * tiles_a_side; ++index) {
    const Window tile{std::int64_t{index % tiles_a_side} * tile_cells,
                      std::int64_t{index / tiles_a_side} * tile_cells, tile_cells + 1,
                      tile_cells + 1};
    ground.read_heights(tile, std::span(out).subspan(index * tile.size())).value();
  }
}

/// The same octaves, in one band of the field: enough to time, since every post costs the same.
/// Gives the number of posts.
double generate_with_stb([[maybe_unused]] std::vector<float>& out) {
#ifdef BERM_HAS_STB
  constexpr int rows = 256;
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < Field::side; ++x) {
      out[y * Field::side + x] = stb_perlin_fbm_noise3(static_cast<float>(x) / 1024,
                                                       static_cast<float>(y) / 1024, 0, 2, 0.5F, 8);
    }
  }
  return rows * Field::side;
#else
  return 0;
#endif
}

}  // namespace

void generation_rows(const Bench& bench) {
  std::vector<std::int32_t> posts(std::size_t{tiles_a_side} * tiles_a_side * (tile_cells + 1) *
                                  (tile_cells + 1));
  std::vector<float> noise(bench.field.metres.size());
  const Snapshot alpine = World::create({.recipe = preset("alpine")}).value().snapshot();
  double stb_posts = 0;
  const std::vector<double> seconds = bench.race({
      [&] { generate_tiles(bench.field.ground, posts); },
      [&] { stb_posts = generate_with_stb(noise); },
      [&] {
        World::create({.recipe = bench.field.recipe}).value().snapshot().load(Field::area).value();
      },
      [&] { generate_tiles(alpine, posts); },
      // Whole tiles: heights, paint, classes and the hierarchy for rays.
      [&] {
        World::create({.recipe = preset("alpine")})
            .value()
            .snapshot()
            .load({{0, 0}, {1024, 1024}})
            .value();
      },
  });
  const auto stb_rate = stb_posts > 0 ? std::optional(stb_posts / seconds[1]) : std::nullopt;
  bench.report(rate_row("generate", 40, "posts", field_posts / seconds[0], "stb_perlin", stb_rate));
  bench.report(
      rate_row("generate_resident", {}, "posts", field_posts / seconds[2], "stb_perlin", stb_rate));
  bench.report(rate_row("generate_alpine_heights", {}, "posts", field_posts / seconds[3],
                        "stb_perlin", stb_rate));
  bench.report(rate_row("generate_alpine", {}, "posts", field_posts / 4 / seconds[4], "stb_perlin",
                        stb_rate));
}

}  // namespace berm::bench
