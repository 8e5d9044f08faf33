#include "generate/rules.hpp"

#include <algorithm>
#include <ranges>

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

PaintMix RuleBook::paint_at(const Habitat::Spot& spot) const {
  PaintMix mix;
  for (const Entry& entry : painting_) {
    const double strength = entry.habitat.strength_at(spot);
    if (strength > 0)
      mix = strength == 1 ? PaintMix{{entry.outcome}} : painted(mix, entry.outcome, strength);
  }
  return mix;
}

GroundClass RuleBook::class_at(const Habitat::Spot& spot) const {
  for (const Entry& entry : std::views::reverse(classifying_)) {
    if (entry.habitat.strength_at(spot) >= 0.5) return static_cast<GroundClass>(entry.outcome);
  }
  return GroundClass::soil;
}

}  // namespace berm
