#include <fmt/core.h>

#include "bench.hpp"

namespace berm::bench {
namespace {

constexpr int tiles_a_side = (Field::side - 1) / tile_cells;
constexpr double field_posts = double{Field::side} * Field::side;

/// FastNoise2 is in no package, so the rows are held against Berm's own gradient noise. Each aims
/// at 1.2 times FastNoise2, whose rate is given as a share of that noise's; see
/// docs/performance.md.
constexpr double aim_for(double peers_share) { return 1.2 * peers_share; }

/// Tile by tile, each with its shared border, into one buffer.
void generate_tiles(const Snapshot& ground, std::vector<std::int32_t>& out) {
  for (int index = 0; index < tiles_a_side * tiles_a_side; ++index) {
    const Window tile{std::int64_t{index % tiles_a_side} * tile_cells,
                      std::int64_t{index / tiles_a_side} * tile_cells, tile_cells + 1,
                      tile_cells + 1};
    ground.read_heights(tile, std::span(out).subspan(index * tile.size())).value();
  }
}

Snapshot ground_of(const Result<Recipe>& recipe) {
  return World::create({.recipe = recipe}).value().snapshot();
}

}  // namespace

void generation_rows(const Bench& bench) {
  std::vector<std::int32_t> posts(std::size_t{tiles_a_side} * tiles_a_side * (tile_cells + 1) *
                                  (tile_cells + 1));
  const auto heights_of = [&](const Result<Recipe>& recipe) {
    return [&posts, ground = ground_of(recipe)] { generate_tiles(ground, posts); };
  };
  const auto field_of = [&](Noise::Basis basis, std::optional<Warp> warp) {
    Recipe recipe = bench.field.recipe;
    auto& noise = std::get<Noise>(recipe.layers.front());
    noise.basis = basis;
    noise.warp = warp;
    return heights_of(recipe);
  };
  const std::vector<double> seconds = bench.race({
      heights_of(bench.field.recipe),
      field_of(Noise::Basis::simplex, {}),
      field_of(Noise::Basis::cellular, {}),
      field_of(Noise::Basis::gradient, Warp{512, 100}),
      heights_of(preset("alpine")),
      // Whole tiles: heights, paint, classes and the hierarchy for rays.
      [&] { ground_of(preset("alpine")).load(Field::area).value(); },
  });
  const auto report = [&](const std::string& name, std::size_t job, double target) {
    bench.report(rate_row(name, target, "posts", field_posts / seconds[job], "gradient noise",
                          field_posts / seconds[0]));
  };
  bench.report(rate_row("generate", {}, "posts", field_posts / seconds[0], "FastNoise2", {}));
  report("generate_simplex", 1, aim_for(0.194));
  report("generate_cellular", 2, aim_for(0.054));
  report("generate_warped", 3, aim_for(0.193));
  report("generate_alpine_heights", 4, 1.0 / 12);
  bench.report({"generate_alpine_tiles", seconds[5] / seconds[4], 1.25, Row::Aim::at_most,
                fmt::format("{:.3g} M posts/s; its heights alone {:.3g}",
                            field_posts / seconds[5] / 1e6, field_posts / seconds[4] / 1e6)});
}

}  // namespace berm::bench
