#include "generate/rules.hpp"

#include <algorithm>

#include "ground/paint.hpp"

namespace berm {

RuleBook::RuleBook(std::span<const Rule> rules)
    : layers_(usual_paint_layers.begin(), usual_paint_layers.end()) {
  for (const Rule& rule : rules) {
    const Habitat habitat = Habitat::of(rule);
    needs_context_ = needs_context_ || habitat.needs_context();
    if (rule.ground_class)
      classifying_.push_back({habitat, static_cast<std::uint8_t>(*rule.ground_class)});
    if (rule.paint.empty()) continue;
    const auto layer = std::ranges::find(layers_, rule.paint) - layers_.begin();
    if (layer == std::ssize(layers_)) layers_.push_back(rule.paint);
    painting_.push_back({habitat, static_cast<std::uint8_t>(layer)});
  }
}

void RuleBook::paint(const SpotRow& row, std::size_t first, std::size_t total,
                     std::vector<PaintMix>& paint) const {
  RowValues strengths;
  for (const Entry& entry : painting_) {
    if ((paint.empty() && entry.outcome == 0) || !find_strengths(entry.habitat, row, strengths))
      continue;
    paint.resize(total);
    const PaintMix whole{{entry.outcome}};
    const std::span mixes = std::span(paint).subspan(first, row.count);
    for (std::size_t x = 0; x < mixes.size(); ++x) {
      if (strengths[x] > 0)
        mixes[x] = strengths[x] == 1 ? whole : painted(mixes[x], whole.layers[0], strengths[x]);
    }
  }
}

void RuleBook::classify(const SpotRow& row, std::size_t first, std::size_t total,
                        Cells& cells) const {
  RowValues strengths;
  std::array<std::uint8_t, max_block> found{};
  const int count = row.count;
  for (const Entry& entry : classifying_) {
    if (!find_strengths(entry.habitat, row, strengths)) continue;
    const std::uint8_t outcome = entry.outcome;
    for (int x = 0; x < count; ++x) {
      const bool holds = static_cast<int>(2 * strengths[x]) > 0;  // In integers, it is vectorised.
      found[x] = holds ? outcome : found[x];
    }
  }
  if (found == decltype(found){}) return;
  cells.resize(total);
  CellState* const states = &cells[first];
  for (int x = 0; x < count; ++x)
    states[x].bits |= states[x].ground_class() == GroundClass::soil ? found[x] : std::uint8_t{0};
}

}  // namespace berm
