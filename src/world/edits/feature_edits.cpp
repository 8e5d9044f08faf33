#include "world/edits/feature_edits.hpp"

#include <algorithm>
#include <set>

#include "base/require.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "earthworks/alignment.hpp"
#include "earthworks/corridor.hpp"
#include "earthworks/network.hpp"
#include "earthworks/plate.hpp"
#include "features/watercourse.hpp"
#include "world/edits/reaching.hpp"
#include "world/edits/river_edits.hpp"
#include "world/stacks.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

/// Enough for 1,000 km of railway at a spacing of 0.25 m.
constexpr double max_feature_posts = 2e9;

std::string describe(const Area& area) {
  return fmt::format("{:.0f},{:.0f} to {:.0f},{:.0f}", area.min.x, area.min.y, area.max.x,
                     area.max.y);
}

/// A feature that misses the data is a mistake: swapped axes, say, or another coordinate system.
Error misses_data(const Area& area, const Area& data) {
  return fail(
      "it lies within {} and misses the world's data, which cover {}; give x and y in the world's "
      "coordinates",
      describe(area), describe(data));
}

Result<void> require_ground_under(const Feature& feature, const Content& content) {
  const std::optional<PostBox> extent = content.base->extent();
  if (!extent || feature.reaches(area_of(content.grid, *extent))) return {};
  return misses_data(feature.info().area, area_of(content.grid, *extent));
}

/// A line that is fitted needs the ground before it is a feature.
Result<void> require_ground_to_fit(const Corridor& corridor, const Content& content) {
  const std::optional<PostBox> extent = content.base->extent();
  if (!extent || !corridor.profile || corridor.points.empty()) return {};
  Area area{plan(corridor.points.front()), plan(corridor.points.front())};
  for (const Vec3& point : corridor.points) area = joined(area, {plan(point), plan(point)});
  const Area data = area_of(content.grid, *extent);
  const bool sane =
      require_position("the line", area.min) && require_position("the line", area.max);
  if (!sane || overlap(area, data)) return {};
  return misses_data(area, data);
}

/// Moving a point leaves stations between millimetres, and users see them rounded. Laying what they
/// see must not move the line's spans and tables to those.
bool is_laid_already(const Corridor& corridor, const Feature& feature) {
  const Result<Edit> edit = feature.as_edit();
  const Corridor* laid = edit ? std::get_if<Corridor>(&*edit) : nullptr;
  return laid != nullptr && *laid == corridor;
}

Result<void> require_few_enough_posts(const Feature& feature, double spacing) {
  const double posts = feature.posts_reached(spacing);
  if (posts <= max_feature_posts) return {};
  return fail(
      ErrorCode::limit,
      "it is {:.0f} m long and would reach {:.2g} posts, where the limit is {:.2g}; check its "
      "points, or split it",
      feature.info().length, posts, max_feature_posts);
}

BuildingSite site_in(Draft& draft, GroundAt ground) {
  BuildingSite site = site_among(draft.content, std::move(ground));
  site.warn = [&draft](std::string_view line) { draft.warnings.emplace_back(line); };
  return site;
}

/// Every change to the stack goes through this. `is_local` if one feature takes the place of
/// another, and was made from that without a look at the ground elsewhere.
Result<void> splice_features(std::size_t index, std::size_t removed,
                             std::span<const SharedFeature> added, Draft& draft,
                             bool is_local = false) {
  const auto gone = bare_features_of(draft.content.features.entries(index, removed));
  BERM_TRY(gone);
  for (const Feature* feature : *gone)
    reach_feature(*feature, is_local ? added.front().get() : nullptr, draft);
  std::vector<FeatureEntry> entries;
  for (const SharedFeature& feature : added) {
    reach_feature(*feature, is_local ? gone->front() : nullptr, draft);
    entries.push_back(FeatureEntry::of(feature));
  }
  if (removed == 1 && added.size() == 1 && gone->front()->hash() == added.front()->hash())
    return {};
  draft.reach.add_stack_edit({index, removed, added.size()});
  return splice_in_place(index, removed, std::move(entries), draft.content.features);
}

Result<void> replace_feature(const FeatureEntry& entry, std::span<const SharedFeature> others,
                             Draft& draft, bool is_local = false) {
  const Result<std::size_t> index = draft.content.features.index_of(entry);
  BERM_TRY(index);
  return splice_features(*index, 1, others, draft, is_local);
}

Result<void> lay_feature(std::string_view name, const MakeFeature& make, bool is_local,
                         Draft& draft) {
  const Content& content = draft.content;
  const Result<const FeatureEntry*> old = content.features.find(name);
  BERM_TRY(old);
  const Result<SharedFeature> made =
      make(site_in(draft, ground_below(content, *old != nullptr ? (*old)->label : above_all,
                                       draft.cache, draft.executor)));
  BERM_TRY(made);
  BERM_TRY(require_ground_under(**made, content));
  BERM_TRY(require_few_enough_posts(**made, content.grid.spacing));
  if (*old != nullptr) return replace_feature(**old, {&*made, 1}, draft, is_local);
  return splice_features(content.features.size(), 0, {&*made, 1}, draft);
}

/// Takes away the lines of a network, and gives how many there were.
Result<std::size_t> remove_network(std::string_view name, Draft& draft) {
  draft.reach.use(Reach::Subject::feature, name);
  draft.reach.use(Reach::Subject::network, name);
  const FeatureStack before = draft.content.features;
  const Result<FeatureStack::Entries> entries = before.entries();
  BERM_TRY(entries);
  std::set<const FeatureEntry*> members;
  for (const std::string prefix = prefix_of_network(name); const FeatureEntry* entry : *entries) {
    if (!entry->name.starts_with(prefix)) continue;
    const Result<const Feature*> feature = entry->feature();
    BERM_TRY(feature);
    if ((*feature)->is_in_a_network()) members.insert(entry);
  }
  const auto is_member = [&](const FeatureEntry* entry) { return members.contains(entry); };
  // From the top, so that the indices of the rest stay as they are.
  for (auto below = entries->rbegin(); below != entries->rend();) {
    const auto top = std::find_if(below, entries->rend(), is_member);
    below = std::find_if_not(top, entries->rend(), is_member);
    if (top == below) break;
    BERM_TRY(splice_features(entries->rend() - below, below - top, {}, draft));
  }
  return before.size() - draft.content.features.size();
}

}  // namespace

Result<void> lay(std::string_view name, const MakeFeature& make, Draft& draft) {
  return lay_feature(name, make, false, draft);
}

std::string label(const Corridor& corridor) { return "corridor " + quote(corridor.name); }

Result<void> perform(const Corridor& given, Draft& draft) {
  Corridor corridor = given;
  draft.reach.use(Reach::Subject::feature, corridor.name);
  const Result<const FeatureEntry*> entry = draft.content.features.find(corridor.name);
  BERM_TRY(entry);
  if (*entry != nullptr) {
    const Result<const Feature*> old = (*entry)->feature();
    BERM_TRY(old);
    corridor.in_network = corridor.in_network || (*old)->is_in_a_network();
    if (is_laid_already(corridor, **old)) return {};
  }
  BERM_TRY(require_ground_to_fit(corridor, draft.content));
  return lay(
      corridor.name, [&](const BuildingSite& site) { return make_corridor(corridor, site); },
      draft);
}

std::string label(const Network& network) { return "network " + quote(network.name); }

Result<void> perform(const Network& network, Draft& draft) {
  const Content& content = draft.content;
  const auto require_unused = [&](const std::string& name) -> Result<void> {
    const Result<const FeatureEntry*> namesake = content.features.find(name);
    BERM_TRY(namesake);
    if (*namesake == nullptr) return {};
    return fail(ErrorCode::already_exists,
                "a feature is named {}; remove it, or choose another name", quote(name));
  };
  BERM_TRY(require_unused(network.name));
  BERM_TRY(remove_network(network.name, draft));
  for (const NetworkLine& line : network.lines)
    BERM_TRY(require_unused(prefix_of_network(network.name) + line.corridor.name));
  for (const River& river : network.rivers)
    BERM_TRY(require_unused(prefix_of_network(network.name) + river.name));
  BERM_TRY(require_within_limits(network));
  const auto add = [&](const Result<std::vector<SharedFeature>>& features) -> Result<void> {
    BERM_TRY(features);
    for (const SharedFeature& feature : *features) {
      if (const Result<void> sound = require_few_enough_posts(*feature, content.grid.spacing);
          !sound)
        return within(quote(feature->info().name), sound.error());
    }
    return features->empty() ? Result<void>()
                             : splice_features(content.features.size(), 0, *features, draft);
  };
  if (network.lines.empty()) return add(rivers_of(network, draft, true));

  // Lines climb over the wide rivers. Then all rivers are fitted anew, to pass under the lines.
  const FeatureStack without_rivers = content.features;
  Result<std::vector<SharedFeature>> wide = rivers_of(network, draft, false);
  BERM_TRY(wide);
  std::erase_if(*wide,
                [](const SharedFeature& river) { return river->info().width <= widest_culvert; });
  std::vector<FeatureEntry> entries;
  std::ranges::transform(*wide, std::back_inserter(entries), FeatureEntry::of);
  if (!entries.empty()) {
    BERM_TRY(
        splice_in_place(content.features.size(), 0, std::move(entries), draft.content.features));
  }
  const Result<std::vector<SharedFeature>> lines = make_network(
      network, site_in(draft, trail_below(content, above_all)), draft.executor, draft.progress);
  draft.content.features = without_rivers;
  BERM_TRY(add(lines));
  return add(rivers_of(network, draft, true));
}

std::string label(const MovePoint& move) { return "move a point of " + quote(move.name); }

Result<void> perform(const MovePoint& move, Draft& draft) {
  const Result<StackedFeature> line = find_feature(draft.content, move.name);
  BERM_TRY(line);
  return lay_feature(
      move.name, [&](const BuildingSite& site) { return (*line)->moved(move, site); }, true, draft);
}

std::string label(const Plate& plate) { return "plate " + quote(plate.name); }

Result<void> perform(const Plate& plate, Draft& draft) {
  return lay(plate.name, [&](const BuildingSite& /*site*/) { return make_plate(plate); }, draft);
}

std::string label(const Remove& remove) { return "remove " + quote(remove.name); }

Result<void> perform(const Remove& remove, Draft& draft) {
  const auto entry = find_entry(draft.content.features, "feature", remove.name);
  if (!entry && entry.error().code == ErrorCode::not_found) {
    const Result<std::size_t> lines = remove_network(remove.name, draft);
    BERM_TRY(lines);
    if (*lines > 0) return {};
  }
  BERM_TRY(entry);
  return replace_feature(**entry, {}, draft);
}

std::string label(const Rename& rename) { return "rename " + quote(rename.name); }

Result<void> perform(const Rename& rename, Draft& draft) {
  const FeatureStack& features = draft.content.features;
  const auto entry = find_entry(features, "feature", rename.name);
  BERM_TRY(entry);
  draft.reach.use(Reach::Subject::feature, rename.name);
  BERM_TRY(require_name("\"to\"", rename.to));
  if (rename.to == rename.name) return {};
  const Result<const FeatureEntry*> other = features.find(rename.to);
  BERM_TRY(other);
  if (*other != nullptr) {
    return fail(ErrorCode::already_exists, "another feature is named {}; choose another name",
                quote(rename.to));
  }
  const Result<const Feature*> feature = (*entry)->feature();
  BERM_TRY(feature);
  const Result<SharedFeature> renamed = (*feature)->renamed(rename.to);
  BERM_TRY(renamed);
  return replace_feature(**entry, {&*renamed, 1}, draft);
}

std::string label(const Reorder& reorder) { return "reorder " + quote(reorder.name); }

Result<void> perform(const Reorder& reorder, Draft& draft) {
  FeatureStack& features = draft.content.features;
  const auto found = find_entry(features, "feature", reorder.name);
  BERM_TRY(found);
  if (reorder.index >= features.size())
    return fail("\"index\" is {}; it must be from 0 to {}", reorder.index, features.size() - 1);
  const FeatureEntry entry = **found;
  const Result<std::size_t> index = features.index_of(entry);
  BERM_TRY(index);
  draft.reach.use(Reach::Subject::feature, reorder.name);
  draft.reach.use(Reach::Subject::stack_order);
  if (*index == reorder.index) return {};
  BERM_TRY(splice_features(*index, 1, {}, draft));
  draft.reach.add_stack_edit({reorder.index, 0, 1});
  return splice_in_place(reorder.index, 0, {entry}, features);
}

}  // namespace berm
