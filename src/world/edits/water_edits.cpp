#include "world/edits/water_edits.hpp"

#include "base/spelling.hpp"
#include "base/try.hpp"
#include "water/water_body.hpp"
#include "world/stacks.hpp"

namespace berm {
namespace {

/// Keeps them in the order of their names.
Result<void> put_water(const Result<SharedFeature>& made, FeatureStack& waters) {
  BERM_TRY(made);
  FeatureEntry entry = FeatureEntry::of(*made);
  const Result<const FeatureEntry*> old = waters.find(entry.name);
  BERM_TRY(old);
  if (*old != nullptr) return replace_entry(**old, {std::move(entry)}, waters);
  std::size_t low = 0;
  for (std::size_t high = waters.size(); low < high;) {
    const std::size_t middle = low + (high - low) / 2;
    const Result<FeatureStack::Entries> there = waters.entries(middle, 1);
    BERM_TRY(there);
    if (there->front()->name < entry.name) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return insert_entry(low, std::move(entry), waters);
}

}  // namespace

Result<void> perform(const Sea& sea, Draft& draft) {
  FeatureStack& waters = draft.content.waters;
  if (sea.level) return put_water(make_sea(*sea.level), waters);
  const Result<const FeatureEntry*> old = waters.find(sea_name);
  BERM_TRY(old);
  return *old != nullptr ? replace_entry(**old, {}, waters) : Result<void>();
}

std::string label(const Lake& lake) { return "lake " + quote(lake.name); }

Result<void> perform(const Lake& lake, Draft& draft) {
  return put_water(make_lake(lake), draft.content.waters);
}

std::string label(const RemoveLake& remove) { return "remove_lake " + quote(remove.name); }

Result<void> perform(const RemoveLake& remove, Draft& draft) {
  const auto lake = find_entry(draft.content.waters, "lake", remove.name);
  BERM_TRY(lake);
  return replace_entry(**lake, {}, draft.content.waters);
}

}  // namespace berm
