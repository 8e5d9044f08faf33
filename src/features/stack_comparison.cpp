// Equal stretches of two stacks make equal branches, so the two trees are opened from the top, a
// height at a time, and the branches whose digests are found in both are left shut. Those are the
// runs that the stacks share. Some may have changed places: the heaviest chain of runs that is in
// the same order in both stays, and all else is spliced.

#include "features/stack_comparison.hpp"

#include <algorithm>
#include <map>

namespace berm {
namespace {

FeatureStack::Entries only_in(std::span<const Splice> splices, FeatureStack::Entries Splice::* side,
                              FeatureStack::Entries Splice::* other) {
  std::vector<Hash> others;
  for (const Splice& splice : splices)
    std::ranges::transform(splice.*other, std::back_inserter(others), &FeatureEntry::hash);
  std::ranges::sort(others);
  FeatureStack::Entries only;
  for (const Splice& splice : splices) {
    std::ranges::copy_if(splice.*side, std::back_inserter(only), [&](const FeatureEntry* entry) {
      return !std::ranges::binary_search(others, entry->hash);
    });
  }
  return only;
}

}  // namespace

StackMatcher::StackMatcher(const FeatureStack& own) : size_(own.size()) {
  if (!own.empty()) unmatched_.push_back({own.by_label().root(), 0});
}

Result<void> StackMatcher::open_down_to(int height) {
  while (!unmatched_.empty() && unmatched_.front().branch->height > height) {
    std::vector<Own> below;
    for (auto [branch, index] : unmatched_) {
      const auto children = branch->children();
      BERM_TRY(children);
      for (const FeatureTree::Branch& child : *children)
        below.push_back({&child, std::exchange(index, index + child.count)});
    }
    unmatched_ = std::move(below);
  }
  return {};
}

Result<std::vector<StackMatcher::Theirs>> StackMatcher::match(std::span<const Theirs> branches,
                                                              int height) {
  BERM_TRY(open_down_to(height));
  const auto digest_of = [](const Own& own) -> const Hash& { return own.branch->digest; };
  const auto is_same = [&](const Own& own, const Theirs& theirs) {
    return digest_of(own) == theirs.digest && own.branch->count == theirs.count;
  };
  const auto add_run = [&](const Own& own, const Theirs& theirs) {
    if (Run* last = runs_.empty() ? nullptr : &runs_.back();
        last != nullptr && last->from + last->count == own.index &&
        last->to + last->count == theirs.index) {
      last->count += theirs.count;
    } else {
      runs_.push_back({own.index, theirs.index, theirs.count});
    }
  };
  // Most changes are in one place, and what lies below that needs no sorting.
  auto own = unmatched_.begin();
  for (; own != unmatched_.end() && !branches.empty() && is_same(*own, branches.front()); ++own) {
    add_run(*own, branches.front());
    branches = branches.subspan(1);
  }
  unmatched_.erase(unmatched_.begin(), own);

  std::vector<Own> sorted = unmatched_;
  std::ranges::sort(sorted, {}, digest_of);
  std::vector<Theirs> lacking;
  std::vector<std::size_t> matched;
  // Only a wrong answer to a repair names a branch twice, and it must not multiply the work.
  std::vector<bool> is_taken(sorted.size());
  for (const Theirs& theirs : branches) {
    const auto found = std::ranges::lower_bound(sorted, theirs.digest, {}, digest_of);
    if (found != sorted.end() && is_same(*found, theirs) && !is_taken[found - sorted.begin()]) {
      is_taken[found - sorted.begin()] = true;
      add_run(*found, theirs);
      matched.push_back(found->index);
    } else {
      lacking.push_back(theirs);
    }
  }
  std::ranges::sort(matched);
  std::erase_if(unmatched_,
                [&](const Own& one) { return std::ranges::binary_search(matched, one.index); });
  return lacking;
}

std::vector<StackMatcher::Run> StackMatcher::runs() const {
  std::vector<Run> sorted = runs_;
  std::ranges::sort(sorted, {}, &Run::to);
  return sorted;
}

std::vector<StackMatcher::Stretch> StackMatcher::stretches(std::size_t size) const {
  const std::vector<Run> runs = this->runs();
  struct Chain {
    std::size_t weight;
    /// Of the run before its last, plus one.
    std::size_t previous;
  };
  std::vector<Chain> chains;
  chains.reserve(runs.size());
  // For each end in this stack, the run that ends the heaviest chain so far; later ones are
  // heavier.
  std::map<std::size_t, std::size_t> best;
  for (const Run& run : runs) {
    const auto above = best.upper_bound(run.from);
    const std::size_t previous = above == best.begin() ? 0 : std::prev(above)->second + 1;
    const std::size_t weight = run.count + (previous == 0 ? 0 : chains[previous - 1].weight);
    const std::size_t end = run.from + run.count;
    auto next = best.lower_bound(end);
    while (next != best.end() && chains[next->second].weight <= weight) next = best.erase(next);
    best.try_emplace(end, chains.size());
    chains.push_back({weight, previous});
  }

  std::vector<Stretch> found;
  Run above{size_, size, 0};
  for (std::size_t link = best.empty() ? 0 : best.rbegin()->second + 1;;
       link = chains[link - 1].previous) {
    const Run run = link == 0 ? Run{0, 0, 0} : runs[link - 1];
    const std::size_t from = run.from + run.count;
    const std::size_t to = run.to + run.count;
    if (from != above.from || to != above.to)
      found.push_back({from, above.from - from, to, above.to - to});
    if (link == 0) break;
    above = run;
  }
  std::ranges::reverse(found);
  return found;
}

Result<std::vector<Splice>> compare_stacks(const FeatureStack& before, const FeatureStack& after) {
  std::vector<Splice> splices;
  if (before.digest() == after.digest()) return splices;
  StackMatcher matcher(before);
  std::vector<const FeatureTree::Branch*> row;
  std::vector<StackMatcher::Theirs> theirs;
  if (const FeatureTree::Branch* root = after.by_label().root()) {
    row = {root};
    theirs = {{root->digest, 0, after.size()}};
  }
  while (!row.empty()) {
    const int height = row.front()->height;
    const auto lacking = matcher.match(theirs, height);
    BERM_TRY(lacking);
    if (height == 0 || matcher.is_spent()) break;
    const std::vector<const FeatureTree::Branch*> above = std::exchange(row, {});
    const std::vector<StackMatcher::Theirs> asked = std::exchange(theirs, {});
    for (const StackMatcher::Theirs& one : *lacking) {
      const auto place =
          std::ranges::lower_bound(asked, one.index, {}, &StackMatcher::Theirs::index);
      const auto children = above[place - asked.begin()]->children();
      BERM_TRY(children);
      std::size_t index = one.index;
      for (const FeatureTree::Branch& child : *children) {
        row.push_back(&child);
        const auto count = static_cast<std::size_t>(child.count);
        theirs.push_back({child.digest, std::exchange(index, index + count), count});
      }
    }
  }
  for (const StackMatcher::Stretch& stretch : matcher.stretches(after.size())) {
    Result<FeatureStack::Entries> removed = before.entries(stretch.from, stretch.removed);
    BERM_TRY(removed);
    Result<FeatureStack::Entries> added = after.entries(stretch.to, stretch.added);
    BERM_TRY(added);
    splices.push_back({stretch.from, stretch.to, std::move(*removed), std::move(*added)});
  }
  return splices;
}

Turnover::Turnover(std::span<const Splice> splices)
    : gone(only_in(splices, &Splice::removed, &Splice::added)),
      come(only_in(splices, &Splice::added, &Splice::removed)) {}

Result<FeatureStack> with_splices(FeatureStack stack, std::vector<PlannedSplice> splices) {
  // All go before any come, so that one which moves is never there twice.
  std::size_t taken = 0;
  std::size_t end = 0;
  for (PlannedSplice& splice : splices) {
    if (splice.from < end) return fail(ErrorCode::damaged, "two changes to the features overlap");
    end = splice.from + splice.removed;
    splice.from -= taken;
    if (splices.size() == 1) break;
    Result<FeatureStack> next = stack.spliced(splice.from, splice.removed, {});
    BERM_TRY(next);
    stack = std::move(*next);
    taken += std::exchange(splice.removed, 0);
  }
  std::size_t put = 0;
  for (PlannedSplice& splice : splices) {
    const std::size_t index = splice.from + std::exchange(put, put + splice.added.size());
    Result<FeatureStack> next = stack.spliced(index, splice.removed, std::move(splice.added));
    BERM_TRY(next);
    stack = std::move(*next);
  }
  return stack;
}

}  // namespace berm
