#include "world/edits/instance_edits.hpp"

#include <algorithm>
#include <map>

#include "base/parallel.hpp"
#include "base/require.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "generate/recipe.hpp"
#include "generate/scenery.hpp"
#include "instances/pose.hpp"
#include "world/edits/art_edits.hpp"
#include "world/edits/following.hpp"
#include "world/edits/plot_queue.hpp"
#include "world/edits/reaching.hpp"
#include "world/population.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

/// Indices into a list, by the plots that its entries are in.
struct Grouped {
  Grouped(std::size_t count, const std::function<TileKey(std::size_t)>& plot_at) {
    std::map<TileKey, std::vector<std::size_t>, TileKeyOrder> groups;
    for (std::size_t index = 0; index < count; ++index) groups[plot_at(index)].push_back(index);
    for (auto& [plot, indices] : groups) {
      plots.push_back(plot);
      members.push_back(std::move(indices));
    }
  }

  std::vector<TileKey> plots;
  std::vector<std::vector<std::size_t>> members;
};

Result<bool> has_instances(Draft& draft, std::size_t type) {
  BERM_TRY(flush_plot_queue(draft));
  const Content& content = draft.content;
  const Scenery* scenery = content.base->scenery();
  if (scenery != nullptr && type < scenery->instance_types().size()) return true;
  const Population population(content, draft.cache);
  const Result<std::vector<TileKey>> plots = content.record_map(plots_key).tiles().keys();
  BERM_TRY(plots);
  for (const TileKey plot : *plots) {
    const Result<Plot> items = population.stored(plot);
    BERM_TRY(items);
    if (std::ranges::any_of(
            *items, [&](const Item& item) { return item.is_placed() && item.type == type; }))
      return true;
  }
  return false;
}

Result<void> validate(const Placement& placement, const InstanceType& type) {
  BERM_TRY(require_position("\"at\"", placement.at));
  BERM_TRY(require_height("\"offset\"", placement.offset));
  BERM_TRY(require_range("\"heading\"", placement.heading, -360, 360));
  BERM_TRY(require_range("\"pitch\"", placement.pitch, -360, 360));
  BERM_TRY(require_range("\"roll\"", placement.roll, -360, 360));
  const auto [x, y, z] = placement.scale;
  for (const double scale : {x, y, z}) {
    BERM_TRY(require_range("\"scale\"", scale, 0.001, 10e3));
  }
  if (type.kind == InstanceType::Kind::foliage && (x != y || x != z))
    return fail("foliage has one \"scale\"; for three, give the type the \"kind\" \"mesh\"");
  return {};
}

}  // namespace

Result<std::size_t> find_instance_type(std::string_view name, Draft& draft) {
  draft.reach.use(Reach::Subject::instance_type, name);
  if (const auto place = draft.content.catalogue->find_instance_type(name)) return *place;
  const std::vector<InstanceType>& types = draft.content.instance_types();
  if (types.empty()) {
    return fail(ErrorCode::not_found,
                "there is no instance type {}; define it first, with \"instance_type\"",
                quote(name));
  }
  std::vector<std::string> names(types.size());
  std::ranges::transform(types, names.begin(), &InstanceType::name);
  return find_name("instance type", name, names);
}

std::string label(const InstanceType& type) { return "instance_type " + quote(type.name); }
std::string label(const Place& place) {
  return place.type.empty() ? "place" : "place " + quote(place.type);
}
std::string label(const Scatter& scatter) { return "scatter " + quote(scatter.rule.type); }

Error stale(InstanceId id) {
  return fail(ErrorCode::not_found,
              "there is no instance {}; it was erased or undone, or is of another world", id);
}

Result<void> perform(const InstanceType& given, Draft& draft) {
  const Result<InstanceType> taken = take_own_model(given, draft);
  BERM_TRY(taken);
  const InstanceType& type = *taken;
  BERM_TRY(validate(type));
  draft.reach.use(Reach::Subject::instance_type, type.name);
  // To give a type as it stands is no change, but it would have been without an earlier one.
  draft.reach.use(Reach::Subject::instance_rules);
  BERM_TRY(follow_ground(draft));
  if (const auto known = draft.content.catalogue->find_instance_type(type.name)) {
    const auto stance = [](const InstanceType& of) {
      return std::tie(of.kind, of.mode, of.align, of.max_tilt);
    };
    const Result<bool> is_bound = stance(type) != stance(draft.content.instance_types()[*known])
                                      ? has_instances(draft, *known)
                                      : false;
    BERM_TRY(is_bound);
    if (*is_bound) {
      return fail(
          "it has instances, so its \"kind\", \"mode\", \"align\" and \"max_tilt\" cannot change; "
          "erase them, or give the new type another name");
    }
  }
  return draft.catalogue().put(completed(type));
}

Result<void> perform(const Place& place, Draft& draft) {
  const std::vector<InstanceType>& types = draft.content.instance_types();
  const std::vector<Placement>& placements = place.placements;
  if (std::ssize(placements) > limits::instances) {
    return fail(ErrorCode::limit, "it has {} placements; the limit is {}", placements.size(),
                limits::instances);
  }
  const auto refuse = [&](std::size_t which, const Error& error) {
    return placements.size() == 1 ? error : within(fmt::format("placement {}", which + 1), error);
  };
  std::vector<std::uint16_t> type_indices;
  for (const Placement& placement : placements) {
    const Result<std::size_t> index =
        find_instance_type(placement.type.empty() ? place.type : placement.type, draft);
    const Result<void> sound = index ? validate(placement, types[*index]) : index.error();
    if (!sound) return refuse(type_indices.size(), sound.error());
    reach_area({placement.at, placement.at}, draft);
    type_indices.push_back(static_cast<std::uint16_t>(*index));
  }
  BERM_TRY(follow_ground(draft));
  if (!draft.thinned.empty()) BERM_TRY(flush_plot_queue(draft));

  const Grid& grid = draft.content.grid;
  const Grouped groups(placements.size(), [&](std::size_t which) {
    return plot_point(grid, placements[which].at).plot;
  });
  const std::size_t first_id = draft.placed.size();
  draft.placed.resize(first_id + placements.size());
  const RecordMap record_map = draft.content.record_map(plots_key);
  for (std::size_t group = 0; group < groups.plots.size(); ++group) {
    const TileKey plot = groups.plots[group];
    const Result<const PlaneRef*> stored = record_map.tiles().find(plot);
    BERM_TRY(stored);
    BERM_TRY(require_room_in_plot(grid, plot,
                                  (*stored != nullptr ? (*stored)->range.high : 0) +
                                      draft.newcomers[plot].items.size() +
                                      groups.members[group].size()));
  }
  const OwnedSurface surface(draft.content, Surface::modified, draft.cache);
  const auto pose = [&](std::size_t group) -> Result<void> {
    FootingReader ground(surface.resident);
    Newcomers& waiting = draft.newcomers.find(groups.plots[group])->second;
    for (const std::size_t which : groups.members[group]) {
      const Vec2 at = placements[which].at;
      const PlotPoint point = plot_point(grid, at);
      Item item{.type = type_indices[which], .x_mm = point.x_mm, .y_mm = point.y_mm};
      const std::optional<Footing> footing = ground.at(position_of(grid, point.plot, item));
      BERM_TRY(ground.status());
      if (!footing) {
        return refuse(
            which, fail("there is no ground at {}, {}; the world has no data there", at.x, at.y));
      }
      set_pose(item, types[item.type], placements[which], *footing);
      waiting.items.push_back(item);
      waiting.places.push_back(first_id + which);
    }
    return {};
  };
  return parallel_for(draft.executor, groups.plots.size(), pose, draft.progress);
}

Result<void> perform(const EraseById& erase, Draft& draft) {
  BERM_TRY(follow_ground(draft));
  if (!draft.newcomers.empty()) BERM_TRY(flush_plot_queue(draft));
  const Grouped groups(erase.ids.size(),
                       [&](std::size_t which) { return plot_of(erase.ids[which]); });
  for (const TileKey plot : groups.plots) draft.thinned.try_emplace(plot);
  const Population population(draft.content, draft.cache);
  std::vector<Vec2> places(erase.ids.size());
  const auto mark = [&](std::size_t group) -> Result<void> {
    Plot& plot = draft.thinned.find(groups.plots[group])->second;
    if (plot.empty()) {
      Result<Plot> items = population.items(groups.plots[group]);
      BERM_TRY(items);
      plot = std::move(*items);
    }
    // One edit may name an instance twice, so all are found before any is marked.
    std::vector<Item*> leaving;
    for (const std::size_t which : groups.members[group]) {
      const auto found =
          std::ranges::equal_range(plot, serial_of(erase.ids[which]), {}, &Item::serial);
      if (found.empty() || found.front().state == Item::erased) return stale(erase.ids[which]);
      leaving.push_back(&found.front());
      places[which] = position_of(draft.content.grid, groups.plots[group], found.front());
    }
    for (Item* item : leaving) item->state = Item::erased;
    return {};
  };
  BERM_TRY(parallel_for(draft.executor, groups.plots.size(), mark, draft.progress));
  for (const Vec2 at : places) reach_area({at, at}, draft);
  return {};
}

}  // namespace berm
