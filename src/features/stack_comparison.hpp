#pragma once

#include <optional>
#include <vector>

#include "features/feature_stack.hpp"

/// How two stacks of features differ. Finding out costs only the difference.

namespace berm {

/// A stretch of one stack that the other replaces. A feature that moves goes in one and comes in
/// another.
struct Splice {
  /// Where it starts in the one stack and in the other.
  std::size_t from = 0;
  std::size_t to = 0;
  FeatureStack::Entries removed;
  FeatureStack::Entries added;
};

/// From the bottom up. The entries are those of the two stacks.
Result<std::vector<Splice>> compare_stacks(const FeatureStack& before, const FeatureStack& after);

/// The entries that some splices take out for good, and those that they bring in anew.
struct Turnover {
  explicit Turnover(std::span<const Splice> splices);

  FeatureStack::Entries gone;
  FeatureStack::Entries come;
};

/// A splice that is still to be made.
struct PlannedSplice {
  /// In the stack as it is before any splice.
  std::size_t from = 0;
  std::size_t removed = 0;
  std::vector<FeatureEntry> added;
};

/// The splices are from the bottom up. It fails if they overlap or do not fit.
Result<FeatureStack> with_splices(FeatureStack stack, std::vector<PlannedSplice> splices);

/// Finds the branches of another stack, which may be in another program, in this one.
class StackMatcher {
 public:
  /// The stack must outlive it.
  explicit StackMatcher(const FeatureStack& own);

  /// A branch of the other stack.
  struct Theirs {
    Hash digest;
    std::size_t index = 0;
    std::size_t count = 0;
  };

  /// Gives back those of some branches that this stack lacks. They are all of one height, which is
  /// lower with each call.
  Result<std::vector<Theirs>> match(std::span<const Theirs> branches, int height);
  /// Whether all of this stack has been matched.
  bool is_spent() const { return unmatched_.empty(); }

  /// At the end: what differs from the other stack, which has `size` features. The entries are
  /// given as counts.
  struct Stretch {
    std::size_t from = 0;
    std::size_t removed = 0;
    std::size_t to = 0;
    std::size_t added = 0;
  };
  std::vector<Stretch> stretches(std::size_t size) const;

  /// Features that both stacks have in a row, at `from` in this one and at `to` in the other.
  struct Run {
    std::size_t from;
    std::size_t to;
    std::size_t count;
  };
  /// In the other stack's order.
  std::vector<Run> runs() const;

 private:
  struct Own {
    const FeatureTree::Branch* branch;
    std::size_t index;
  };

  Result<void> open_down_to(int height);

  std::size_t size_;
  std::vector<Own> unmatched_;
  std::vector<Run> runs_;
};

}  // namespace berm
