#pragma once

#include <optional>
#include <vector>

#include <berm/transaction.hpp>

#include "store/past.hpp"
#include "store/reach.hpp"

namespace berm {

/// A step that can be undone, as seen from the present.
struct PastStep {
  const Step* step;
  /// A revert that has been reverted counts for nothing, so its own step stands again.
  StepId reverted_by = 0;
  /// For the caller to read, if it is needed. A patch and a step of format 1 have none.
  std::optional<Reach> reach{};

  StepInfo info() const {
    return {step->sequence, step->label, step->author, step->reverts, reverted_by};
  }
};

/// From the newest back to `oldest`. With `with_reverted`, it goes on to the oldest that any of
/// those reverts. They last until the history changes.
Result<std::vector<PastStep>> steps_back_to(const Past& past, StepId oldest,
                                            bool with_reverted = false);

/// Its place in such a list, or an error that says why it has none.
Result<std::size_t> find_step(const Past& past, std::span<const PastStep> steps, StepId id);

/// Of the steps before `index` in such a list, those that stand and overlap the one there, and
/// perhaps those that overlap them in turn.
std::vector<StepInfo> steps_overlapping(std::span<const PastStep> steps, std::size_t index,
                                        bool with_theirs);

}  // namespace berm
