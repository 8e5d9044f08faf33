#pragma once

#include <memory>
#include <optional>

#include "generate/rooms/carving.hpp"
#include "generate/rules.hpp"

namespace berm {

/// A recipe made ready for one world: its heights, and all that it says of the ground besides.
class Scenery {
 public:
  /// The recipe is valid.
  Scenery(const Recipe& recipe, std::uint64_t seed, const Grid& grid);

  const Recipe& recipe() const { return recipe_; }
  std::uint64_t seed() const { return seed_; }

  /// Of the recipe's layers.
  const Program& program() const { return program_; }
  /// Null if it has no rooms.
  const Carving* carving() const { return carving_ ? &*carving_ : nullptr; }
  const RuleBook& rules() const { return rules_; }
  bool has_biome() const { return biome_ != nullptr; }
  const std::vector<InstanceType>& instance_types() const { return recipe_.instance_types; }
  /// The world's seed is mixed into theirs.
  const std::vector<ScatterRule>& scatters() const { return scatters_; }

  /// `point` is within the limits.
  Context context_at(Vec2 point) const;
  /// As SurfaceSource::read_contexts.
  void read_contexts(const Window& window, std::vector<Context>& contexts) const;

  /// Each applies the rules to a base's ground, whose slopes are those between the posts of the
  /// window's own level. `paint` is left empty, and `cells` are left as they are, if it has none.
  Result<void> read_paint(const HeightSource& base, const Window& window,
                          std::vector<PaintMix>& paint) const;
  /// `heights` are the base's, with one more post all round.
  void find_paint(const Window& window, std::span<const std::int32_t> heights,
                  std::vector<PaintMix>& paint) const;
  /// The cells are as they are stored, and `heights` are the base's.
  void classify(const Window& window, std::span<const std::int32_t> heights, Cells& cells) const;

 private:
  std::vector<Context> contexts_for_rules(const Window& window) const;

  Recipe recipe_;
  std::uint64_t seed_;
  Grid grid_;
  std::shared_ptr<const Program> biome_;
  Program program_;
  std::optional<Carving> carving_;
  RuleBook rules_;

  std::vector<ScatterRule> scatters_;
};

}  // namespace berm
