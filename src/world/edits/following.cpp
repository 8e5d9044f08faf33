// The draft is compared with the state that the instances last followed, and only the plots near a
// difference are rewritten. Each instance there is judged on the old ground and the new, and under
// the old features and the new, so that it is hidden or returned only by what has changed.

#include "world/edits/following.hpp"

#include <algorithm>
#include <set>

#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "instances/hiding.hpp"
#include "instances/pose.hpp"
#include "world/clearing.hpp"
#include "world/edits/plot_queue.hpp"
#include "world/publishing/instance_changes.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

/// A feature near a plot.
struct Neighbour {
  StackedFeature feature;
  /// As the former stack had it; nothing if it is new, or was altered near the plot.
  std::optional<StackedFeature> former;
  /// Of what it does near the plot, so its name and its distant parts do not count.
  /// It is worked out when it is first needed.
  std::optional<std::uint32_t> mark{};
};

class Follower {
 public:
  Follower(const Draft& draft, std::span<const Splice> splices)
      : before_(draft.settled),
        after_(draft.content),
        hide_actors_(draft.hide_actors),
        stored_(after_.record_map(plots_key)),
        population_(after_, draft.cache, &draft.sown),
        ground_before_(std::make_unique<OwnedSurface>(before_, Surface::modified, draft.cache)),
        flooding_before_(before_, draft.cache),
        clearing_before_(before_, draft.cache),
        clearing_after_(after_, draft.cache, &population_.ground()) {
    for (const InstanceType& type : after_.instance_types())
      margin_ = std::max(margin_, type.clear_margin);
    for (const Splice& splice : splices) {
      for (const FeatureEntry* entry : splice.removed) gone_.insert(entry->name);
    }
    for (const Splice& splice : splices) {
      for (const FeatureEntry* entry : splice.added) gone_.erase(entry->name);
    }
  }

  const Population& population() const { return population_; }

  Result<std::vector<TileKey>> plots_reached(std::vector<Area> disturbed,
                                             std::span<const Area> flooded,
                                             const Executor& executor) const {
    if (!before_.features.empty() || !after_.features.empty()) {
      for (Area& area : disturbed) area = grown(area, margin_);
    }
    Result<std::vector<TileKey>> plots = population_.plots_in(disturbed);
    BERM_TRY(plots);
    const Result<std::vector<TileKey>> wet = population_.stored_plots_in(flooded);
    BERM_TRY(wet);
    std::ranges::copy(*wet, std::back_inserter(*plots));
    sort_tiles(*plots);
    std::vector<char> is_needed(plots->size());
    BERM_TRY(parallel_for(executor, plots->size(), [&](std::size_t index) -> Result<void> {
      const Result<bool> spared = is_spared((*plots)[index]);
      BERM_TRY(spared);
      is_needed[index] = static_cast<char>(!*spared);
      return {};
    }));
    std::vector<TileKey> needed;
    for (std::size_t index = 0; index < plots->size(); ++index) {
      if (is_needed[index] != 0) needed.push_back((*plots)[index]);
    }
    return needed;
  }

  Result<void> follow(TileKey plot, Plot& items, std::vector<Stranded>& stranded) const {
    if (items.empty()) return {};
    Result<std::vector<Neighbour>> neighbours = neighbours_of(plot);
    BERM_TRY(neighbours);
    FootingReader old_ground(ground_before_->resident);
    FootingReader new_ground(population_.ground());
    Flooding::Gauge old_water = flooding_before_.in(plot);
    Flooding::Gauge new_water = population_.flooding().in(plot);
    for (Item& item : items) {
      const InstanceType& type = population_.type_of(item);
      if (type.mode == InstanceType::Mode::fixed) continue;
      const Vec2 position = position_of(after_.grid, plot, item);
      if (!neighbours->empty()) BERM_TRY(clearing_after_.bake_under(position));
      const Footing was = old_ground.at(position).value_or(Footing{});
      const Footing now = new_ground.at(position).value_or(Footing{});
      const Result<Covering> covering =
          covering_of(plot, item, *neighbours, top_of(item, type, position, was),
                      top_of(item, type, position, now));
      BERM_TRY(covering);
      Item judged = after_edit(item, type, was, now, *covering);
      // Population::drown sees to the recipe's.
      judged.set(Unfit::water,
                 item.is_placed() && new_water.covers(item, type, position, now) &&
                     (item.has(Unfit::water) || !old_water.covers(item, type, position, was)));
      const bool is_kept =
          type.kind == InstanceType::Kind::actor && !hide_actors_ && !item.hidden();
      if (const std::optional<Unfit> reason = judged.hidden(); reason && is_kept) {
        stranded.push_back({id_of(plot, item.serial), *reason});
      } else {
        item = judged;
      }
    }
    BERM_TRY(old_water.status());
    BERM_TRY(new_water.status());
    BERM_TRY(old_ground.status());
    return new_ground.status();
  }

 private:
  /// True only if a plot has the recipe's instances alone, on the same ground as before and clear
  /// of all features. Batters mostly take little of their reach, so half of a road's plots are.
  Result<bool> is_spared(TileKey plot) const {
    const Result<const PlaneRef*> stored = stored_.tiles().find(plot);
    BERM_TRY(stored);
    if (*stored != nullptr) return false;
    const Area area = inside_of_plot(after_.grid, plot);
    const auto near = clearing_after_.features_near(area, margin_);
    BERM_TRY(near);
    constexpr int parts = 4;
    const Vec2 part = extent(area) * (1.0 / parts);
    for (const StackedFeature& feature : *near) {
      for (int index = 0; index < parts * parts; ++index) {
        const auto [row, column] = std::div(index, parts);
        const Vec3 top{area.min.x + part.x * (column + 0.5), area.min.y + part.y * (row + 0.5),
                       HUGE_VAL};
        const Result<bool> covers =
            clearing_after_.covers(feature, top, length(part) / 2 + margin_);
        BERM_TRY(covers);
        if (*covers) return false;
      }
    }
    return population_.ground().shares_tiles_with(ground_before_->resident, area);
  }

  Bytes description(const StackedFeature& feature, TileKey plot) const {
    ByteWriter out;
    feature->describe(grown(plot_area(after_.grid, plot), margin_), out);
    return out.take();
  }

  Result<std::vector<Neighbour>> neighbours_of(TileKey plot) const {
    const Area area = plot_area(after_.grid, plot);
    const auto near = clearing_after_.features_near(area, margin_);
    BERM_TRY(near);
    const auto were_near = clearing_before_.features_near(area, margin_);
    BERM_TRY(were_near);
    std::vector<Neighbour> neighbours;
    for (const StackedFeature& feature : *near) {
      const auto former = std::ranges::find_if(*were_near, [&](const StackedFeature& old) {
        const std::string& name = old->info().name;
        return old->hash() == feature->hash() ||
               ((name == feature->info().name || gone_.contains(name)) &&
                description(old, plot) == description(feature, plot));
      });
      neighbours.push_back(
          {feature, former != were_near->end() ? std::optional(*former) : std::nullopt});
    }
    return neighbours;
  }

  Result<Covering> covering_of(TileKey plot, const Item& item, std::span<Neighbour> neighbours,
                               const Vec3& old_top, const Vec3& top) const {
    const double margin = population_.type_of(item).clear_margin;
    Covering covering;
    for (auto& [feature, former, known_mark] : neighbours) {
      const Result<bool> covers = clearing_after_.covers(feature, top, margin);
      BERM_TRY(covers);
      if (!*covers) continue;
      const Result<bool> covered = former && !item.has(Unfit::feature)
                                       ? clearing_before_.covers(*former, old_top, margin)
                                       : false;
      BERM_TRY(covered);
      if (!known_mark && (*covered || item.has(Unfit::feature)))
        known_mark = static_cast<std::uint32_t>(hash_of(description(feature, plot)).low);
      const std::uint32_t mark = known_mark.value_or(0);
      covering = {true, covering.all + mark, covering.anew || !*covered,
                  covering.former + (*covered ? mark : 0)};
    }
    return covering;
  }

  const Content& before_;
  const Content& after_;
  bool hide_actors_;
  RecordMap stored_;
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
  const Result<Comparison> comparison = compare(draft.settled, draft.content, draft.executor);
  BERM_TRY(comparison);
  const Result<FeatureChanges> features = compare_features(*comparison);
  BERM_TRY(features);
  std::vector<Area> disturbed = disturbed_areas(*comparison, *features);
  if (disturbed.empty() && comparison->flooded.empty()) return std::vector<TileMap::Change>();
  BERM_TRY(flush_plot_queue(draft));
  const Follower follower(draft, comparison->splices_in(&Content::features));
  const auto plots =
      follower.plots_reached(std::move(disturbed), comparison->flooded, draft.executor);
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
    BERM_TRY(draft.content.change_record_map(plots_key, std::move(*changes)));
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
