#pragma once

#include <span>
#include <string>
#include <vector>

#include <berm/recipe.hpp>

#include "generate/spot_rows.hpp"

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

  /// Each applies the rules to a row, whose first value is at `first` among a window's `total`. An
  /// empty window is filled out once there is something to put in it.
  void paint(const SpotRow& row, std::size_t first, std::size_t total,
             std::vector<PaintMix>& paint) const;
  /// It changes only cells of soil.
  void classify(const SpotRow& row, std::size_t first, std::size_t total, Cells& cells) const;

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
