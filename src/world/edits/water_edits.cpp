#include "world/edits/water_edits.hpp"

#include <algorithm>

#include "base/spelling.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

bool remove_water(Waters& waters, std::string_view name) {
  return std::erase_if(waters, [&](const auto& water) { return water->name() == name; }) > 0;
}

Result<void> put_water(const Result<std::shared_ptr<const WaterBody>>& made, Waters& waters) {
  BERM_TRY(made);
  const std::string& name = (*made)->name();
  remove_water(waters, name);
  waters.insert(std::ranges::lower_bound(waters, name, {}, &WaterBody::name), *made);
  return {};
}

}  // namespace

Result<void> perform(const Sea& sea, Draft& draft) {
  if (sea.level) return put_water(WaterBody::sea(*sea.level), draft.content.waters);
  remove_water(draft.content.waters, "");
  return {};
}

std::string label(const Lake& lake) { return "lake " + quote(lake.name); }

Result<void> perform(const Lake& lake, Draft& draft) {
  return put_water(WaterBody::lake(lake), draft.content.waters);
}

std::string label(const RemoveLake& remove) { return "remove_lake " + quote(remove.name); }

Result<void> perform(const RemoveLake& remove, Draft& draft) {
  if (!remove.name.empty() && remove_water(draft.content.waters, remove.name)) return {};
  std::vector<std::string_view> names;
  for (const auto& water : draft.content.waters) {
    if (!water->is_sea()) names.emplace_back(water->name());
  }
  return fail(ErrorCode::not_found, "no lake is named {}; {}", quote(remove.name),
              suggest(remove.name, names));
}

}  // namespace berm
