// A feature that comes back must lie where it would if it had never gone: over those that were laid
// before it, whichever of them are left, and under all that came later. So the steps' edits of the
// stack are played again on slots. A slot keeps its rank when its feature is removed, and a revert
// fills the very slots that its step had emptied.

#include "world/reverting/stack_places.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "store/parts/part.hpp"

namespace berm {
namespace {

class Slots {
 public:
  using Slot = std::size_t;
  /// The slots that a step touched, and whether each was filled before it.
  using Touched = std::map<Slot, bool>;

  explicit Slots(std::size_t size) : stack_(size), ranks_(size), top_(static_cast<double>(size)) {
    std::iota(stack_.begin(), stack_.end(), 0);
    std::iota(ranks_.begin(), ranks_.end(), 0);
  }

  /// The filled ones, from the bottom.
  const std::vector<Slot>& stack() const { return stack_; }

  /// False if it does not fit.
  bool play(const Reach::StackEdit& edit, Touched& touched) {
    if (edit.index > stack_.size() || edit.removed > stack_.size() - edit.index) return false;
    const auto first = stack_.begin() + static_cast<std::ptrdiff_t>(edit.index);
    const auto end = first + static_cast<std::ptrdiff_t>(edit.removed);
    for (const Slot slot : std::span(first, end)) touched.emplace(slot, true);
    const std::size_t kept = std::min(edit.removed, edit.added);
    auto next = stack_.erase(first + static_cast<std::ptrdiff_t>(kept), end);
    for (std::size_t left = edit.added - kept; left > 0; --left) {
      const double above = next == stack_.end() ? 0 : ranks_[*next];
      const double below = next == stack_.begin() ? above - 1 : ranks_[next[-1]];
      touched.emplace(ranks_.size(), false);
      ranks_.push_back(next == stack_.end() ? top_++ : (below + above) / 2);
      next = stack_.insert(next, ranks_.size() - 1) + 1;
    }
    return true;
  }

  /// Gives what that touches in turn.
  Touched take_back(const Touched& step) {
    Touched touched;
    std::erase_if(stack_, [&](Slot slot) {
      return step.contains(slot) && touched.emplace(slot, true).second;
    });
    const auto kept = static_cast<std::ptrdiff_t>(stack_.size());
    for (const auto& [slot, was_filled] : step) {
      touched.emplace(slot, false);
      if (was_filled) stack_.push_back(slot);
    }
    const auto rank_of = [&](Slot slot) { return ranks_[slot]; };
    std::ranges::stable_sort(stack_.begin() + kept, stack_.end(), {}, rank_of);
    std::ranges::inplace_merge(stack_, stack_.begin() + kept, {}, rank_of);
    return touched;
  }

 private:
  std::vector<Slot> stack_;
  std::vector<double> ranks_;
  double top_;
};

/// From one filling of the slots to another, which differ in the `touched` ones alone.
Result<std::vector<PlannedSplice>> splices_between(
    std::span<const Slots::Slot> now, std::span<const Slots::Slot> next,
    const Slots::Touched& touched, const std::map<Slots::Slot, std::size_t>& former_indices,
    const FeatureStack& before) {
  std::vector<PlannedSplice> splices;
  for (std::size_t i = 0, j = 0; i < now.size() || j < next.size(); ++i, ++j) {
    PlannedSplice splice{i};
    for (; i < now.size() && touched.contains(now[i]); ++i) ++splice.removed;
    for (; j < next.size() && touched.contains(next[j]); ++j) {
      const Result<FeatureStack::Entries> entry =
          before.entries(former_indices.find(next[j])->second, 1);
      BERM_TRY(entry);
      splice.added.push_back(*entry->front());
    }
    if (splice.removed > 0 || !splice.added.empty()) splices.push_back(std::move(splice));
  }
  return splices;
}

}  // namespace

Result<std::vector<PlannedSplice>> splices_to_revert(std::span<const PastStep> steps,
                                                     std::size_t index, const FeatureStack& before,
                                                     std::size_t size) {
  const auto edits_of = [](const PastStep& past) {
    return past.reach ? past.reach->stack_edits() : std::span<const Reach::StackEdit>();
  };
  std::size_t first_size = size;
  std::size_t most_added = size;
  for (const PastStep& past : steps) {
    for (const Reach::StackEdit& edit : edits_of(past)) {
      first_size += edit.removed - edit.added;
      most_added += edit.removed;
    }
  }
  if (first_size > most_added) return unsound_difference();

  Slots slots(first_size);
  std::map<StepId, Slots::Touched> touched_by;
  std::vector<Slots::Slot> former;
  for (std::size_t next = steps.size(); next-- > 0;) {
    if (next == index) former = slots.stack();
    const Step& step = *steps[next].step;
    if (edits_of(steps[next]).empty()) continue;
    const auto reverted = touched_by.find(step.reverts);
    const bool is_known = reverted != touched_by.end();
    Slots::Touched touched = is_known ? slots.take_back(reverted->second) : Slots::Touched();
    for (const Reach::StackEdit& edit : edits_of(steps[next])) {
      if (!is_known && !slots.play(edit, touched)) return unsound_difference();
    }
    touched_by[step.sequence] = std::move(touched);
  }
  if (former.size() != before.size() || slots.stack().size() != size) return unsound_difference();

  const Slots::Touched& touched = touched_by[steps[index].step->sequence];
  std::map<Slots::Slot, std::size_t> former_indices;
  for (std::size_t place = 0; place < former.size(); ++place) {
    if (touched.contains(former[place])) former_indices[former[place]] = place;
  }
  const std::vector<Slots::Slot> now = slots.stack();
  slots.take_back(touched);
  return splices_between(now, slots.stack(), touched, former_indices, before);
}

}  // namespace berm
