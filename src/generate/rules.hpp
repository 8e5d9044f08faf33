#pragma once

#include <span>
#include <string>
#include <vector>

#include <berm/recipe.hpp>

#include "ground/habitat.hpp"
#include "ground/source.hpp"

namespace berm {

/// A recipe's rules, made ready.
class RuleBook {
 public:
  explicit RuleBook(std::span<const Rule> rules);

  bool paints() const { return !painting_.empty(); }
  bool classifies() const { return !classifying_.empty(); }
  bool needs_context() const { return needs_context_; }
  /// Those of a new world.
  const std::vector<std::string>& paint_layers() const { return layers_; }

  PaintMix paint_at(const Habitat::Spot& spot) const;
  GroundClass class_at(const Habitat::Spot& spot) const;

 private:
  struct Entry {
    Habitat habitat;
    /// A paint layer, or a class.
    std::uint8_t outcome;
  };

  std::vector<Entry> painting_;
  std::vector<Entry> classifying_;
  std::vector<std::string> layers_;
  bool needs_context_ = false;
};

}  // namespace berm
