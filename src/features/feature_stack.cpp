// A stack keeps its features in three trees: by label, by name and by place. Labels are numbers
// with gaps between them, so a feature goes in anywhere without renumbering the others, and those
// that a search by place finds are put in order by sorting. Where a gap is used up, the labels of
// the least aligned block about it that is sparse enough are spread out evenly, which on average
// costs a logarithm too (Bender, Cole, Demaine, Farach-Colton and Zito, 2002).

#include "features/feature_stack.hpp"

#include <algorithm>
#include <queue>

#include "base/vectors.hpp"

namespace berm {
namespace {

using StackBranch = FeatureTree::Branch;

/// The gap that is left over the top and under the bottom.
constexpr Label usual_gap = Label{1} << 32U;

/// A block of 2^k labels is sparse enough if it has fewer than this to the power k.
constexpr double fill_per_doubling = 1.5;

bool is_inside(const Area& inner, const Area& outer) { return shared(inner, outer) == inner; }

/// Calls `take(entry)` for those that overlap an area, unless `passes_over(branch)`.
template <class PassesOver, class Take>
Result<void> search(const FeatureTree& tree, const Area& area, PassesOver passes_over, Take take) {
  const Area around = with_tolerance(area);
  return tree.walk([&](const StackBranch& branch, std::uint64_t /*index*/) {
    if (!overlap(branch.bounds.area, around) || passes_over(branch)) return false;
    if (branch.entry) take(*branch.entry);
    return true;
  });
}

template <class PassesOver>
Result<FeatureStack::Entries> sorted_search(const FeatureTree& tree, const Area& area,
                                            PassesOver passes_over) {
  FeatureStack::Entries found;
  BERM_TRY(
      search(tree, area, passes_over, [&](const FeatureEntry& entry) { found.push_back(&entry); }));
  std::ranges::sort(found, {}, &FeatureEntry::label);
  return found;
}

void spread_labels(std::span<FeatureEntry> entries, Label low, Label gap) {
  for (FeatureEntry& entry : entries) entry.label = low += gap;
}

}  // namespace

Result<const FeatureEntry*> FeatureStack::find(std::string_view name) const {
  const auto position = by_name_.find(FeatureTree::key_of_name(name));
  BERM_TRY(position);
  return position->entry;
}

Result<std::size_t> FeatureStack::index_of(const FeatureEntry& entry) const {
  const auto position = by_label_.find({entry.label, 0});
  BERM_TRY(position);
  return position->index;
}

Result<void> FeatureStack::visit_about(
    Vec2 point, const double& radius,
    const std::function<Result<void>(const FeatureEntry&)>& visit) const {
  using Waiting = std::pair<double, const StackBranch*>;
  std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> waiting;
  if (!empty()) waiting.emplace(0, by_place_.root());
  while (!waiting.empty() && waiting.top().first <= radius) {
    const StackBranch& branch = *waiting.top().second;
    waiting.pop();
    if (branch.entry) {
      BERM_TRY(visit(*branch.entry));
      continue;
    }
    const Result<std::span<const StackBranch>> children = branch.children();
    BERM_TRY(children);
    for (const StackBranch& child : *children) {
      const double gap = length(nearest_in(with_tolerance(child.bounds.area), point) - point);
      if (gap <= radius) waiting.emplace(gap, &child);
    }
  }
  return {};
}

Result<FeatureStack::Entries> FeatureStack::entries(std::size_t first, std::size_t count) const {
  Entries found;
  if (first >= size() || count == 0) return found;
  const std::size_t end = first + std::min(count, size() - first);
  BERM_TRY(by_label_.walk([&](const StackBranch& branch, std::uint64_t index) {
    if (index >= end || index + branch.count <= first) return false;
    if (branch.entry) found.push_back(branch.entry.get());
    return true;
  }));
  return found;
}

Result<FeatureStack::Entries> FeatureStack::near(const Area& area, Label below) const {
  return sorted_search(by_place_, area, [&](const StackBranch& branch) {
    return branch.entry ? branch.entry->label >= below : below == 0;
  });
}

Result<FeatureStack::Entries> FeatureStack::near(const Grid& grid, const Window& window,
                                                 Label below) const {
  const double cell = spacing_at(grid, window.level);
  const auto holds_post = [&](const Area& area, double shift) {
    return !is_empty(posts_in({grid.origin + Vec2{shift, shift}, cell}, with_tolerance(area)));
  };
  return sorted_search(by_place_, area_of(grid, box_of(window)), [&](const StackBranch& branch) {
    if (branch.entry ? branch.entry->label >= below : below == 0) return true;
    const Area& area = branch.bounds.area;
    return window.level > 0 && !holds_post(area, 0) && !holds_post(area, cell / 2);
  });
}

Result<FeatureStack::Entries> FeatureStack::wet_near(const Area& area) const {
  return sorted_search(by_place_, area,
                       [](const StackBranch& branch) { return branch.bounds.water.empty(); });
}

bool FeatureStack::reaches(const Area& area) const {
  bool is_reached = false;
  const auto is_settled = [&](const StackBranch& branch) {
    return is_reached = is_reached || is_inside(branch.bounds.area, area);
  };
  const Result<void> searched = search(by_place_, area, is_settled, [&](const FeatureEntry& entry) {
    const Result<const Feature*> feature = entry.feature();
    is_reached = !feature || (*feature)->reaches(area);
  });
  return is_reached || !searched;
}

HeightRange FeatureStack::range(const Area& area) const {
  HeightRange all;
  const auto takes_whole = [&](const StackBranch& branch) {
    const HeightRange& own = branch.bounds.heights;
    if (is_inside(branch.bounds.area, area)) all.include(own);
    return own.low >= all.low && own.high <= all.high;
  };
  const Result<void> searched =
      search(by_place_, area, takes_whole, [&](const FeatureEntry& entry) {
        const Result<const Feature*> feature = entry.feature();
        all.include(feature ? (*feature)->range(area) : entry.bounds.heights);
      });
  return searched ? all : bounds().heights;
}

HeightRange FeatureStack::water_range(const Area& area) const {
  HeightRange all;
  const auto takes_whole = [&](const StackBranch& branch) {
    const HeightRange& own = branch.bounds.water;
    if (branch.entry || is_inside(branch.bounds.area, area)) all.include(own);
    return own.low >= all.low && own.high <= all.high;
  };
  return search(by_place_, area, takes_whole, [](const FeatureEntry&) {}) ? all : bounds().water;
}

double FeatureStack::mouth_size(const Area& area) const {
  double most = 0;
  const auto takes_whole = [&](const StackBranch& branch) {
    if (is_inside(branch.bounds.area, area)) most = std::max(most, branch.bounds.mouth_size);
    return branch.bounds.mouth_size <= most;
  };
  const Result<void> searched =
      search(by_place_, area, takes_whole, [&](const FeatureEntry& entry) {
        const Result<const Feature*> feature = entry.feature();
        most = std::max(most, feature ? (*feature)->mouth_size(area) : entry.bounds.mouth_size);
      });
  return searched ? most : bounds().mouth_size;
}

Result<FeatureStack> FeatureStack::spliced(std::size_t index, std::size_t removed,
                                           std::vector<FeatureEntry> added) const {
  if (index > size() || removed > size() - index)
    return fail(ErrorCode::damaged, "a change to the features lies beyond their end");
  const bool has_below = index > 0;
  const bool has_above = index + removed < size();
  Result<Entries> about = entries(has_below ? index - 1 : 0, removed + (has_below ? 2 : 1));
  BERM_TRY(about);
  Label low = has_below ? about->front()->label : has_above ? 0 : above_all / 2;
  const Label high = has_above ? about->back()->label : above_all;
  const Entries gone(about->begin() + (has_below ? 1 : 0), about->end() - (has_above ? 1 : 0));

  Label gap = (high - low) / (added.size() + 1);
  if (gap == 0) return with_relabelled(index, gone, std::move(added), has_below ? low : high);
  if (!has_below || !has_above) gap = std::min(gap, usual_gap);
  if (!has_below && has_above) low = high - gap * (added.size() + 1);
  spread_labels(added, low, gap);
  return with(gone, std::move(added));
}

Result<FeatureStack> FeatureStack::with_relabelled(std::size_t index, const Entries& removed,
                                                   std::vector<FeatureEntry> added,
                                                   Label neighbour) const {
  double room = 1;
  for (Label width = 2;; width *= 2) {
    room *= fill_per_doubling;
    const Label low = neighbour / width * width;
    const auto first = by_label_.find({low, 0});
    BERM_TRY(first);
    const auto last = by_label_.find({low + width, 0});
    BERM_TRY(last);
    const bool holds_the_change = first->index <= index && index + removed.size() <= last->index;
    const std::uint64_t count = last->index - first->index - removed.size() + added.size();
    if (width < above_all && (!holds_the_change || static_cast<double>(count) >= room)) continue;

    const Result<Entries> block = entries(first->index, last->index - first->index);
    BERM_TRY(block);
    const std::size_t before = index - first->index;
    std::vector<FeatureEntry> all;
    all.reserve(count);
    for (const FeatureEntry* entry : std::span(*block).first(before)) all.push_back(*entry);
    std::ranges::move(added, std::back_inserter(all));
    for (const FeatureEntry* entry : std::span(*block).subspan(before + removed.size()))
      all.push_back(*entry);
    spread_labels(all, low, width / (count + 1));
    return with(*block, std::move(all));
  }
}

Result<FeatureStack> FeatureStack::with(const Entries& removed,
                                        std::vector<FeatureEntry> added) const {
  std::vector<FeatureTree::SharedEntry> kept;
  kept.reserve(added.size());
  for (FeatureEntry& entry : added)
    kept.push_back(std::make_shared<const FeatureEntry>(std::move(entry)));
  FeatureStack next;
  for (const auto tree :
       {&FeatureStack::by_label_, &FeatureStack::by_name_, &FeatureStack::by_place_}) {
    Result<FeatureTree> changed = (this->*tree).with(removed, kept);
    BERM_TRY(changed);
    next.*tree = std::move(*changed);
  }
  if (next.by_name_.size() != next.size())
    return fail(ErrorCode::damaged, "two features have the same name");
  return next.listed(next.size() <= most_listed);
}

Result<FeatureStack> FeatureStack::listed(bool is_listed) const {
  FeatureStack next = *this;
  if (!is_listed) next.list_ = nullptr;
  if (!is_listed || list_) return next;
  const Result<Entries> all = entries();
  BERM_TRY(all);
  const auto hashes = std::make_shared<std::vector<Hash>>(all->size());
  std::ranges::transform(*all, hashes->begin(), &FeatureEntry::hash);
  next.list_ = hashes;
  return next;
}

void FeatureStack::describe(RecordWriter& out) const {
  out.put_count(size());
  if (!is_listed()) out.link(digest());
  for (const Hash& hash : list_ ? std::span(*list_) : std::span<const Hash>()) out.link(hash);
}

Result<std::vector<StackedFeature>> features_of(const Result<FeatureStack::Entries>& entries) {
  BERM_TRY(entries);
  std::vector<StackedFeature> features;
  features.reserve(entries->size());
  for (const FeatureEntry* entry : *entries) {
    const Result<const Feature*> feature = entry->feature();
    BERM_TRY(feature);
    features.push_back({entry->label, *feature});
  }
  return features;
}

Result<std::vector<const Feature*>> bare_features_of(const Result<FeatureStack::Entries>& entries) {
  const Result<std::vector<StackedFeature>> stacked = features_of(entries);
  BERM_TRY(stacked);
  std::vector<const Feature*> features(stacked->size());
  std::ranges::transform(*stacked, features.begin(), &StackedFeature::feature);
  return features;
}

}  // namespace berm
