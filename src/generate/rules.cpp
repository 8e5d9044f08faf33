#include "generate/rules.hpp"

#include <algorithm>
#include <ranges>

#include "base/angles.hpp"
#include "ground/paint.hpp"

namespace berm {
namespace {

double gradient_at(double degrees) {
  if (degrees <= 0 || degrees >= 90) return degrees <= 0 ? degrees : degrees * 1e9;
  const Vec2 direction = direction_at(degrees * radians_per_degree);
  return direction.y / direction.x;
}

}  // namespace

RuleBook::RuleBook(std::span<const Rule> rules)
    : layers_(usual_paint_layers.begin(), usual_paint_layers.end()) {
  for (const Rule& rule : rules) {
    std::vector<Test> tests;
    const std::array bands{rule.height, rule.slope, rule.biome, rule.cluster, rule.room, rule.path};
    for (int value = 0; value < std::ssize(bands); ++value) {
      const std::optional<Band>& band = bands[value];
      if (!band) continue;
      Test& test = tests.emplace_back(
          Test{value, {band->from - band->edge, band->from, band->to, band->to + band->edge}});
      for (double& corner : test.corners) corner = value == 1 ? gradient_at(corner) : corner;
      needs_context_ = needs_context_ || value > 1;
    }
    if (rule.ground_class)
      classifying_.push_back({tests, static_cast<std::uint8_t>(*rule.ground_class)});
    if (rule.paint.empty()) continue;
    const auto layer = std::ranges::find(layers_, rule.paint) - layers_.begin();
    if (layer == std::ssize(layers_)) layers_.push_back(rule.paint);
    painting_.push_back({tests, static_cast<std::uint8_t>(layer)});
  }
}

double RuleBook::Entry::strength_at(const Place& place) const {
  const std::array values{place.height,          place.gradient,     place.context.biome,
                          place.context.cluster, place.context.room, place.context.path};
  double strength = 1;
  for (const Test& test : tests) {
    const double value = values[test.value];
    const auto [begins, from, to, ends] = test.corners;
    if (value >= from && value <= to) continue;
    if (value <= begins || value >= ends) return 0;
    strength *= value < from ? (value - begins) / (from - begins) : (ends - value) / (ends - to);
  }
  return strength;
}

PaintMix RuleBook::paint_at(const Place& place) const {
  PaintMix mix;
  for (const Entry& entry : painting_) {
    const double strength = entry.strength_at(place);
    if (strength > 0)
      mix = strength == 1 ? PaintMix{{entry.outcome}} : painted(mix, entry.outcome, strength);
  }
  return mix;
}

GroundClass RuleBook::class_at(const Place& place) const {
  for (const Entry& entry : std::views::reverse(classifying_)) {
    if (entry.strength_at(place) >= 0.5) return static_cast<GroundClass>(entry.outcome);
  }
  return GroundClass::soil;
}

}  // namespace berm
