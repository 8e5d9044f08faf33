#include "world/edits/instance_edits.hpp"

#include <algorithm>
#include <atomic>
#include <map>

#include "base/parallel.hpp"
#include "base/require.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "generate/recipe.hpp"
#include "generate/scenery.hpp"
#include "instances/pose.hpp"
#include "sculpt/footprint.hpp"
#include "world/clearing.hpp"
#include "world/edits/following.hpp"
#include "world/edits/plot_queue.hpp"
#include "world/edits/reaching.hpp"
#include "world/population.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

Result<std::size_t> find_type(std::string_view name, Draft& draft) {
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

Result<void> restock(Draft& draft, const Population& population, std::span<const TileKey> plots,
                     const Population::Rewrite& rewrite) {
  auto changes = population.rewritten(plots, rewrite, draft.executor, draft.progress);
  BERM_TRY(changes);
  BERM_TRY(draft.content.change_record_map(plots_key, std::move(*changes)));
  return {};
}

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

Result<void> validate(const Scatter& scatter, const Content& content) {
  const Scenery* scenery = content.base->scenery();
  const ScatterRule& rule = scatter.rule;
  BERM_TRY(require_area("\"area\"", scatter.area));
  const Area area = shared(scatter.area, whole_area(content));
  if (is_empty(area))
    return fail("\"area\" lies beyond the world's data, where there is no ground");
  const Vec2 size = extent(area) + Vec2{rule.spacing, rule.spacing};
  const double count = size.x * size.y / (rule.spacing * rule.spacing);
  if (rule.spacing > 0 && count > limits::instances) {
    return fail(
        ErrorCode::limit,
        "it would scatter {:.2g} instances, and the limit is {}; give it a smaller \"area\" or a "
        "wider \"spacing\"",
        count, limits::instances);
  }
  BERM_TRY(
      validate(rule, scenery != nullptr && scenery->has_biome(), zones_of(content) != nullptr));
  if (!rule.paint.empty()) {
    BERM_TRY(find_name("paint layer", rule.paint, content.paint_layers));
  }
  return {};
}

/// Weeds out of what a rule sows all that a Scatter keeps out.
class Weeder {
 public:
  Weeder(const Scatter& scatter, const InstanceType& type, const Draft& draft)
      : scatter_(scatter),
        type_(type),
        grid_(draft.content.grid),
        clearing_(draft.content, draft.cache),
        flooding_(draft.content, draft.cache) {}

  Result<Plot> weeded(TileKey plot, const Plot& sown, FootingReader& ground) const {
    const Result<std::vector<StackedFeature>> features =
        scatter_.on_features ? std::vector<StackedFeature>()
                             : clearing_.features_near(plot_area(grid_, plot), type_.clear_margin);
    BERM_TRY(features);
    Flooding::Gauge water = scatter_.under_water ? Flooding::Gauge() : flooding_.in(plot);
    Plot kept;
    for (const Item& item : sown) {
      const Vec2 at = position_of(grid_, plot, item);
      if (!is_owned_by(scatter_.area, at)) continue;
      const Footing footing =
          water.has_water() || !features->empty() ? ground.at(at).value_or(Footing{}) : Footing{};
      if (water.covers(at, footing.height)) continue;
      const Result<bool> covered = is_covered(*features, top_of(item, type_, at, footing));
      BERM_TRY(covered);
      if (!*covered) kept.push_back(item);
    }
    BERM_TRY(ground.status());
    BERM_TRY(water.status());
    return kept;
  }

 private:
  Result<bool> is_covered(std::span<const StackedFeature> features, const Vec3& top) const {
    for (const StackedFeature& feature : features) {
      Result<bool> covers = clearing_.covers(feature, top, type_.clear_margin);
      if (!covers || *covers) return covers;
    }
    return false;
  }

  const Scatter& scatter_;
  const InstanceType& type_;
  Grid grid_;
  Clearing clearing_;
  Flooding flooding_;
};

}  // namespace

std::string label(const InstanceType& type) { return "instance_type " + quote(type.name); }
std::string label(const Place& place) {
  return place.type.empty() ? "place" : "place " + quote(place.type);
}
std::string label(const Scatter& scatter) { return "scatter " + quote(scatter.rule.type); }

Error stale(InstanceId id) {
  return fail(ErrorCode::not_found,
              "there is no instance {}; it was erased or undone, or is of another world", id);
}

Result<void> perform(const InstanceType& type, Draft& draft) {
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
        find_type(placement.type.empty() ? place.type : placement.type, draft);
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

Result<void> perform(const Scatter& scatter, Draft& draft) {
  const Content& content = draft.content;
  const Result<std::size_t> index = find_type(scatter.rule.type, draft);
  BERM_TRY(index);
  BERM_TRY(validate(scatter, content));
  BERM_TRY(settle_instances(draft));

  const InstanceType& type = content.instance_types()[*index];
  if (!scatter.rule.paint.empty()) draft.reach.use(Reach::Subject::paint_layer, scatter.rule.paint);
  // Serials are given out by plots.
  const TileBox box = plots_in(content.grid, shared(scatter.area, whole_area(content)));
  reach_area(joined(joined(plot_area(content.grid, box.min), plot_area(content.grid, box.max)),
                    grown(scatter.area, type.clear_margin)),
             draft);
  const Sower sower = sower_for(content, scatter.rule, type, *index);
  const Weeder weeder(scatter, type, draft);
  const Population population(content, draft.cache);
  const std::vector<TileKey> plots = sower.plots_reached(shared(scatter.area, whole_area(content)));
  std::atomic<bool> has_grown = false;
  BERM_TRY(restock(draft, population, plots, [&](std::size_t which, Plot& plot) -> Result<void> {
    FootingReader ground(population.ground());
    Plot sown;
    std::uint32_t serial = 0;
    sower.sow(plots[which], ground, {}, serial, sown);
    Result<Plot> items = weeder.weeded(plots[which], sown, ground);
    BERM_TRY(items);
    if (!items->empty()) has_grown = true;
    BERM_TRY(require_room_in_plot(content.grid, plots[which],
                                  std::ranges::count_if(plot, &Item::is_placed) + items->size()));
    add_items(plot, *items, true);
    return {};
  }));
  if (!has_grown) {
    draft.warnings.emplace_back(
        "nothing grows there; look at its area, its filters and the type's \"max_slope\"");
  }
  return {};
}

Result<void> perform(const Erase& erase, Draft& draft) {
  const Result<std::size_t> type = erase.type.empty() ? 0 : find_type(erase.type, draft);
  BERM_TRY(type);
  const Grid grid = plot_grid(draft.content.grid);
  BERM_TRY(Footprint::make(erase.brush, grid, std::nullopt, Footprint::Sites::posts));
  // Instances stand between posts too.
  const auto footprint = Footprint::make({erase.brush.path, erase.brush.radius + 2}, grid,
                                         std::nullopt, Footprint::Sites::posts);
  BERM_TRY(footprint);
  BERM_TRY(settle_instances(draft));
  reach_brush(erase.brush, 0, draft);

  const std::vector<Footprint::Touch>& touches = footprint->touches();
  std::vector<TileKey> plots(touches.size());
  std::ranges::transform(touches, plots.begin(), &Footprint::Touch::key);
  constexpr double micrometres = 1e6;
  return restock(
      draft, Population(draft.content, draft.cache), plots, [&](std::size_t index, Plot& plot) {
        std::erase_if(plot, [&](const Item& item) {
          const Vec2 at = position_of({}, plots[index], item) * micrometres;
          const auto reaches = [&](const Footprint::Segment& segment) {
            return length(nearest_on(segment.start - at, segment.start + segment.run - at, {})) <=
                   erase.brush.radius * micrometres + 1;
          };
          return (erase.type.empty() || item.type == *type) &&
                 std::ranges::any_of(touches[index].segments, reaches);
        });
        return Result<void>();
      });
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
