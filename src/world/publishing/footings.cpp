// Where only the ground under the features has changed, each is built on it as it was and as it is,
// and the two are compared. Where the stack has changed too, one feature has moved the ground under
// any that lies over it, so two in one place are taken to be enough.

#include "world/publishing/footings.hpp"

#include <algorithm>

#include "base/try.hpp"
#include "base/vectors.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

Result<bool> is_built_otherwise(const Content& before, const Content& after,
                                const FeatureEntry& entry, const Feature& feature,
                                const Area& area) {
  // Equal stacks may differ in their labels.
  const Result<const FeatureEntry*> former = before.features.find(entry.name);
  BERM_TRY(former);
  std::vector<Structure> was;
  std::vector<Structure> now;
  BERM_TRY(build_on_trail(before, {{{(*former)->label, &feature}}}, area, was));
  BERM_TRY(build_on_trail(after, {{{entry.label, &feature}}}, area, now));
  return !std::ranges::equal(was, now, [](const Structure& a, const Structure& b) {
    return a.origin == b.origin && a.positions == b.positions;
  });
}

}  // namespace

Result<std::optional<PostBox>> structures_changed_by(const Content& before, const Content& after,
                                                     const PostBox& box) {
  const Grid& grid = after.grid;
  const Area area = area_of(grid, grown(box, 1));
  const Result<FeatureStack::Entries> near = after.features.near(area);
  BERM_TRY(near);
  const bool is_same_stack = before.features.digest() == after.features.digest();
  double reach = 0;
  for (const FeatureEntry* entry : *near) {
    const Result<const Feature*> feature = entry->feature();
    BERM_TRY(feature);
    const double own =
        (*feature)->reaches(area) ? (*feature)->footing_reach(area, grid.spacing) : 0;
    if (own <= reach) continue;
    Result<bool> differs = near->size() > 1 || before.channels != after.channels;
    if (is_same_stack) {
      differs = is_built_otherwise(before, after, *entry, **feature,
                                   shared(grown(area, own), whole_area(after)));
    }
    BERM_TRY(differs);
    if (*differs) reach = own;
  }
  return reach > 0 ? std::optional(grown(box, 1 + ceil_to_int(reach / grid.spacing)))
                   : std::nullopt;
}

}  // namespace berm
