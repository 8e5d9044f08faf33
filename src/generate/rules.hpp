#pragma once

#include <span>
#include <string>
#include <vector>

#include <berm/recipe.hpp>

#include "ground/source.hpp"

namespace berm {

/// A recipe's rules, made ready.
class RuleBook {
 public:
  explicit RuleBook(std::span<const Rule> rules);

  /// What rules know of a place. The gradient is rise over run.
  struct Place {
    double height;
    double gradient;
    const Context& context;
  };

  bool paints() const { return !painting_.empty(); }
  bool classifies() const { return !classifying_.empty(); }
  bool needs_context() const { return needs_context_; }
  /// Those of a new world.
  const std::vector<std::string>& paint_layers() const { return layers_; }

  PaintMix paint_at(const Place& place) const;
  GroundClass class_at(const Place& place) const;

 private:
  /// A Band of one of a place's values, by where its effect begins, is whole, and ends.
  struct Test {
    int value;
    std::array<double, 4> corners;
  };
  struct Entry {
    std::vector<Test> tests;
    /// A paint layer, or a class.
    std::uint8_t outcome;

    double strength_at(const Place& place) const;
  };

  std::vector<Entry> painting_;
  std::vector<Entry> classifying_;
  std::vector<std::string> layers_;
  bool needs_context_ = false;
};

}  // namespace berm
