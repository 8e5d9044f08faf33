#include "generate/scenery.hpp"

#include "base/hash.hpp"
#include "base/try.hpp"
#include "generate/evaluate.hpp"

namespace berm {
namespace {

std::shared_ptr<const Program> biome_of(const Recipe& recipe, std::uint64_t seed, double spacing) {
  if (!recipe.biome) return nullptr;
  return std::make_shared<Program>(Program::compile(*recipe.biome, ~seed, spacing));
}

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
  SpotRow row{window.width};
  for (int y = 0; y < window.height; ++y) {
    measure_posts(&heights[(y + 1) * around.width + 1], around.width, per_mm, row);
    if (!contexts.empty()) row.set_contexts(std::span(contexts).subspan(y * window.width));
    rules_.paint(row, y * window.width, window.size(), paint);
  }
  if (std::ranges::all_of(paint, [](const PaintMix& mix) { return mix == PaintMix{}; }))
    paint.clear();
}

void Scenery::classify(const Window& window, std::span<const std::int32_t> heights,
                       Cells& cells) const {
  if (!rules_.classifies()) return;
  const std::vector<Context> contexts = contexts_for_rules(window);
  const double per_mm = 1 / (2 * spacing_at(grid_, window.level) * mm_per_metre);
  SpotRow row{window.width - 1};
  for (int y = 0; y + 1 < window.height && row.count > 0; ++y) {
    measure_cells(&heights[y * window.width], window.width, per_mm, row);
    if (!contexts.empty()) row.set_contexts(std::span(contexts).subspan(y * window.width));
    rules_.classify(row, y * row.count, row.count * (window.height - 1), cells);
  }
  for (CellState& cell : cells) {
    cell.set_class(cell.ground_class() == CellState::stored_soil ? GroundClass::soil
                                                                 : cell.ground_class());
  }
}

}  // namespace berm
