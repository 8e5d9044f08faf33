#include "world/edits/water_edits.hpp"

#include "base/spelling.hpp"
#include "base/try.hpp"
#include "water/water_body.hpp"
#include "world/edits/reaching.hpp"
#include "world/stacks.hpp"

namespace berm {
namespace {

void reach_water(const FeatureEntry& water, Draft& draft) {
  draft.reach.use_and_change(Reach::Subject::lake, water.name);
  reach_area(Waters::flooded_by(water.bounds, draft.content.grid), draft);
}

Result<void> put_water(const Result<SharedFeature>& made, Draft& draft) {
  BERM_TRY(made);
  FeatureEntry entry = FeatureEntry::of(*made);
  const Result<const FeatureEntry*> old = draft.content.waters.find(entry.name);
  BERM_TRY(old);
  reach_water(entry, draft);
  if (*old == nullptr) return insert_by_name(std::move(entry), draft.content.waters);
  reach_water(**old, draft);
  return replace_entry(**old, {std::move(entry)}, draft.content.waters);
}

Result<void> remove_water(const FeatureEntry& water, Draft& draft) {
  reach_water(water, draft);
  return replace_entry(water, {}, draft.content.waters);
}

}  // namespace

Result<void> perform(const Sea& sea, Draft& draft) {
  if (sea.level) return put_water(make_sea(*sea.level), draft);
  draft.reach.use(Reach::Subject::lake, sea_name);
  const Result<const FeatureEntry*> old = draft.content.waters.find(sea_name);
  BERM_TRY(old);
  return *old != nullptr ? remove_water(**old, draft) : Result<void>();
}

std::string label(const Lake& lake) { return "lake " + quote(lake.name); }

Result<void> perform(const Lake& lake, Draft& draft) { return put_water(make_lake(lake), draft); }

std::string label(const RemoveLake& remove) { return "remove_lake " + quote(remove.name); }

Result<void> perform(const RemoveLake& remove, Draft& draft) {
  const auto lake = find_entry(draft.content.waters, "lake", remove.name);
  BERM_TRY(lake);
  return remove_water(**lake, draft);
}

}  // namespace berm
