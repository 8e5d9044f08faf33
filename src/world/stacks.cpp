#include "world/stacks.hpp"

#include "base/spelling.hpp"

namespace berm {

Result<void> splice_in_place(std::size_t index, std::size_t removed,
                             std::vector<FeatureEntry> added, FeatureStack& stack) {
  Result<FeatureStack> next = stack.spliced(index, removed, std::move(added));
  BERM_TRY(next);
  stack = std::move(*next);
  return {};
}

Result<const FeatureEntry*> find_entry(const FeatureStack& stack, std::string_view what,
                                       std::string_view name) {
  // Only the sea has no name, and it is not to be found by that.
  Result<const FeatureEntry*> found = name.empty() ? nullptr : stack.find(name);
  if (!found || *found != nullptr) return found;
  // Asking whether a name is there must not read all of a city.
  constexpr std::size_t most_suggested_from = 1000;
  const Result<FeatureStack::Entries> all =
      stack.entries(stack.size() - std::min(stack.size(), most_suggested_from));
  BERM_TRY(all);
  std::vector<std::string_view> names;
  for (const FeatureEntry* entry : *all) {
    if (!entry->name.empty()) names.emplace_back(entry->name);
  }
  return fail(ErrorCode::not_found, "no {} is named {}; {}", what, quote(name),
              suggest(name, names));
}

Result<StackedFeature> find_feature(const Content& content, std::string_view name) {
  const Result<const FeatureEntry*> entry = find_entry(content.features, "feature", name);
  BERM_TRY(entry);
  const Result<const Feature*> feature = (*entry)->feature();
  BERM_TRY(feature);
  return StackedFeature{(*entry)->label, *feature};
}

Result<void> replace_entry(const FeatureEntry& entry, std::vector<FeatureEntry> others,
                           FeatureStack& stack) {
  if (others.size() == 1 && others.front().hash == entry.hash) return {};
  const Result<std::size_t> index = stack.index_of(entry);
  BERM_TRY(index);
  return splice_in_place(*index, 1, std::move(others), stack);
}

Result<void> insert_by_name(FeatureEntry entry, FeatureStack& stack) {
  std::size_t low = 0;
  for (std::size_t high = stack.size(); low < high;) {
    const std::size_t middle = low + (high - low) / 2;
    const Result<FeatureStack::Entries> there = stack.entries(middle, 1);
    BERM_TRY(there);
    if (there->front()->name < entry.name) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return splice_in_place(low, 0, {std::move(entry)}, stack);
}

}  // namespace berm
