#include "world/edits/following.hpp"

#include <algorithm>
#include <set>

#include "base/hash.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "instances/hiding.hpp"
#include "instances/pose.hpp"
#include "world/edits/clearing.hpp"
#include "world/edits/plot_queue.hpp"
#include "world/publishing/instance_changes.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

/// A feature near a plot.
struct Neighbour {
  std::size_t index;
  /// Its place in the former stack; nothing if it is new, or was altered near the plot.
  std::optional<std::size_t> former_index;
  /// Of what it does near the plot, so its name and its distant parts do not count.
  std::uint32_t mark;
};

class Follower {
 public:
  explicit Follower(const Draft& draft)
      : before_(draft.settled),
        after_(draft.content),
        hide_actors_(draft.hide_actors),
        population_(after_, draft.cache),
        ground_before_(std::make_unique<OwnedSurface>(before_, Surface::modified, draft.cache)),
        flooding_before_(before_, draft.cache),
        clearing_before_(before_),
        clearing_after_(after_) {
    for (const InstanceType& type : after_.instance_types())
      margin_ = std::max(margin_, type.clear_margin);
    if (before_.features == after_.features) return;
    for (const auto& feature : before_.features) gone_.insert(feature->info().name);
    for (const auto& feature : after_.features) gone_.erase(feature->info().name);
  }

  const Population& population() const { return population_; }

  Result<std::vector<TileKey>> plots_reached(std::vector<Area> disturbed,
                                             std::span<const Area> flooded) const {
    if (!before_.features.empty() || !after_.features.empty()) {
      for (Area& area : disturbed) area = grown(area, margin_);
    }
    Result<std::vector<TileKey>> plots = population_.plots_in(disturbed);
    BERM_TRY(plots);
    std::ranges::copy(population_.stored_plots_in(flooded), std::back_inserter(*plots));
    sort_tiles(*plots);
    return plots;
  }

  Result<void> follow(TileKey plot, Plot& items, std::vector<Stranded>& stranded) const {
    const std::vector<Neighbour> neighbours = neighbours_of(plot);
    FootingReader old_ground(ground_before_->resident);
    FootingReader new_ground(population_.ground());
    Flooding::Gauge old_water = flooding_before_.in(plot);
    Flooding::Gauge new_water = population_.flooding().in(plot);
    for (Item& item : items) {
      const InstanceType& type = population_.type_of(item);
      if (type.mode == InstanceType::Mode::fixed) continue;
      const Vec2 position = position_of(after_.grid, plot, item);
      const Footing was = old_ground.at(position).value_or(Footing{});
      const Footing now = new_ground.at(position).value_or(Footing{});
      const Result<Covering> covering = covering_of(
          item, neighbours, top_of(item, type, position, was), top_of(item, type, position, now));
      BERM_TRY(covering);
      Item judged = after_edit(item, type, was, now, *covering);
      // Population::drown sees to the recipe's.
      judged.set(Unfit::water,
                 item.is_placed() && new_water.covers(item, type, position, now) &&
                     (item.has(Unfit::water) || !old_water.covers(item, type, position, was)));
      const bool is_spared =
          type.kind == InstanceType::Kind::actor && !hide_actors_ && !item.hidden();
      if (const std::optional<Unfit> reason = judged.hidden(); reason && is_spared) {
        stranded.push_back({id_of(plot, item.serial), *reason});
      } else {
        item = judged;
      }
    }
    BERM_TRY(old_ground.status());
    return new_ground.status();
  }

 private:
  std::vector<Neighbour> neighbours_of(TileKey plot) const {
    const Area area = plot_area(after_.grid, plot);
    const auto description = [&](const Feature& feature) {
      ByteWriter out;
      feature.describe(grown(area, margin_), out);
      return out.take();
    };
    std::vector<Neighbour> neighbours;
    for (const std::size_t index : clearing_after_.features_near(area, margin_)) {
      const Feature& feature = *after_.features[index];
      const Bytes described = description(feature);
      const auto former = std::ranges::find_if(before_.features, [&](const auto& old) {
        const std::string& name = old->info().name;
        return old->hash() == feature.hash() ||
               ((name == feature.info().name || gone_.contains(name)) &&
                description(*old) == described);
      });
      neighbours.push_back({index,
                            former != before_.features.end()
                                ? std::optional<std::size_t>(former - before_.features.begin())
                                : std::nullopt,
                            static_cast<std::uint32_t>(hash_of(described).low)});
    }
    return neighbours;
  }

  Result<Covering> covering_of(const Item& item, std::span<const Neighbour> neighbours,
                               const Vec3& old_top, const Vec3& top) const {
    const double margin = population_.type_of(item).clear_margin;
    Covering covering;
    for (const auto& [index, former_index, mark] : neighbours) {
      const Result<bool> covers = clearing_after_.covers(index, top, margin);
      BERM_TRY(covers);
      if (!*covers) continue;
      const Result<bool> covered = former_index && !item.has(Unfit::feature)
                                       ? clearing_before_.covers(*former_index, old_top, margin)
                                       : false;
      BERM_TRY(covered);
      covering = {true, covering.all + mark, covering.anew || !*covered,
                  covering.former + (*covered ? mark : 0)};
    }
    return covering;
  }

  const Content& before_;
  const Content& after_;
  bool hide_actors_;
  Population population_;
  std::unique_ptr<const OwnedSurface> ground_before_;
  Flooding flooding_before_;
  Clearing clearing_before_;
  Clearing clearing_after_;
  /// The widest of any type.
  double margin_ = 0;
  /// The names of features that were removed or renamed.
  std::set<std::string_view> gone_;
};

Result<std::vector<TileMap::Change>> followed(Draft& draft) {
  Result<std::vector<Area>> disturbed =
      disturbed_areas(draft.settled, draft.content, draft.executor);
  BERM_TRY(disturbed);
  const std::vector<Area> flooded = changed_waters(draft.settled, draft.content);
  if (disturbed->empty() && flooded.empty()) return std::vector<TileMap::Change>();
  BERM_TRY(flush_plot_queue(draft));
  const Follower follower(draft);
  const auto plots = follower.plots_reached(std::move(*disturbed), flooded);
  BERM_TRY(plots);
  std::vector<std::vector<Stranded>> stranded(plots->size());
  auto changes = follower.population().rewritten(
      *plots,
      [&](std::size_t index, Plot& items) {
        return follower.follow((*plots)[index], items, stranded[index]);
      },
      draft.executor);
  for (const std::vector<Stranded>& some : stranded)
    std::ranges::copy(some, std::back_inserter(draft.stranded));
  return changes;
}

}  // namespace

Result<void> follow_ground(Draft& draft) {
  if (is_populated(draft.content) || !draft.newcomers.empty()) {
    Result<std::vector<TileMap::Change>> changes = followed(draft);
    BERM_TRY(changes);
    draft.content.change_record_map(plots_key, std::move(*changes));
  }
  draft.settled = draft.content;
  return {};
}

Result<void> settle_instances(Draft& draft) {
  BERM_TRY(flush_plot_queue(draft));
  return follow_ground(draft);
}

std::string stranding_warning(std::span<const Stranded> stranded) {
  constexpr std::size_t most_named = 10;
  std::string actors;
  for (const auto& [id, reason] : stranded.first(std::min(most_named, stranded.size())))
    actors += fmt::format("{}actor {} ({})", actors.empty() ? "" : ", ", id, name_of(reason));
  if (stranded.size() > most_named)
    actors += fmt::format(" and {} more", stranded.size() - most_named);
  return stranded.size() == 1 ? actors + " is left on unfit ground; move it or erase it"
                              : actors + " are left on unfit ground; move them or erase them";
}

}  // namespace berm
