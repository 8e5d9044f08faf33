#include "generate/scenery.hpp"

#include "base/hash.hpp"
#include "base/try.hpp"
#include "generate/evaluate.hpp"
#include "ground/quad.hpp"

namespace berm {
namespace {

std::shared_ptr<const Program> biome_of(const Recipe& recipe, std::uint64_t seed, double spacing) {
  if (!recipe.biome) return nullptr;
  return std::make_shared<Program>(Program::compile(*recipe.biome, ~seed, spacing));
}

constexpr Context no_context;

}  // namespace

Scenery::Scenery(const Recipe& recipe, std::uint64_t seed, const Grid& grid)
    : recipe_(recipe),
      seed_(seed),
      grid_(grid),
      biome_(biome_of(recipe, seed, grid.spacing)),
      program_(Program::compile({recipe.height, recipe.layers}, seed, grid.spacing, biome_)),
      rules_(recipe.rules),
      scatters_(recipe.scatters) {
  for (ScatterRule& rule : scatters_) rule.seed ^= scramble(seed);
  if (recipe.rooms) carving_.emplace(*recipe.rooms, seed, grid, biome_);
}

Context Scenery::context_at(Vec2 point) const {
  Context context;
  if (carving_) carving_->add_context(point, context);
  if (biome_) context.biome = std::clamp(evaluate_at(*biome_, grid_, point), 0.0, 1.0);
  return context;
}

void Scenery::read_contexts(const Window& window, std::vector<Context>& contexts) const {
  if (!carving_ && !biome_) return;
  contexts.assign(window.size(), {});
  if (carving_) carving_->add_contexts(window, contexts);
  if (!biome_) return;
  std::vector<std::int32_t> thousandths(window.size());
  evaluate(*biome_, window, thousandths);
  for (std::size_t i = 0; i < contexts.size(); ++i)
    contexts[i].biome = to_metres(std::clamp(thousandths[i], 0, 1000));
}

std::vector<Context> Scenery::contexts_for_rules(const Window& window) const {
  std::vector<Context> contexts;
  if (rules_.needs_context()) read_contexts(window, contexts);
  return contexts;
}

Result<void> Scenery::read_paint(const HeightSource& base, const Window& window,
                                 std::vector<PaintMix>& paint) const {
  if (!rules_.paints() || window.size() == 0) return {};
  const Window around = grown(window, 1);
  std::vector<std::int32_t> heights(around.size());
  BERM_TRY(base.read(around, heights));
  find_paint(window, heights, paint);
  return {};
}

void Scenery::find_paint(const Window& window, std::span<const std::int32_t> heights,
                         std::vector<PaintMix>& paint) const {
  const Window around = grown(window, 1);
  const std::vector<Context> contexts = contexts_for_rules(window);
  const double per_mm = 1 / (2 * spacing_at(grid_, window.level) * mm_per_metre);
  for (int y = 0, index = 0; y < window.height; ++y) {
    for (int x = 0; x < window.width; ++x, ++index) {
      const std::int32_t* post = &heights[(y + 1) * around.width + x + 1];
      if (*post == no_data) continue;
      // Over two cells; beside a void, twice that over one.
      const auto rise = [&](int offset) {
        const bool has_ahead = post[offset] != no_data;
        const bool has_behind = post[-offset] != no_data;
        return static_cast<double>((has_ahead ? post[offset] : *post) -
                                   (has_behind ? post[-offset] : *post)) *
               (has_ahead && has_behind ? 1 : 2);
      };
      const double gradient = length(Vec2{rise(1), rise(around.width)}) * per_mm;
      const PaintMix mix = rules_.paint_at(
          {to_metres(*post), gradient, contexts.empty() ? no_context : contexts[index]});
      if (mix == PaintMix{}) continue;
      paint.resize(window.size());
      paint[index] = mix;
    }
  }
}

void Scenery::classify(const Window& window, std::span<const std::int32_t> heights,
                       Cells& cells) const {
  if (!rules_.classifies()) return;
  const std::vector<Context> contexts = contexts_for_rules(window);
  const double per_mm = 1 / (2 * spacing_at(grid_, window.level) * mm_per_metre);
  for (int y = 0, index = 0; y + 1 < window.height; ++y) {
    for (int x = 0; x + 1 < window.width; ++x, ++index) {
      const GroundClass stored = cells.empty() ? GroundClass::soil : cells[index].ground_class();
      if (stored == CellState::stored_soil) cells[index].set_class(GroundClass::soil);
      const int corner = y * window.width + x;
      const Quad quad = Quad::at(&heights[corner], window.width);
      if (stored != GroundClass::soil || !quad.whole()) continue;
      const double rising = quad.north_east - quad.south_west;
      const double falling = quad.south_east - quad.north_west;
      const GroundClass found =
          rules_.class_at({to_metres(quad.south_west + rising / 2),
                           length(Vec2{rising + falling, rising - falling}) * per_mm,
                           contexts.empty() ? no_context : contexts[corner]});
      if (found == GroundClass::soil) continue;
      cells.resize(static_cast<std::size_t>(window.width - 1) * (window.height - 1));
      cells[index].set_class(found);
    }
  }
}

}  // namespace berm
