#include "world/publishing/instance_changes.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "instances/pose.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

/// A square of 8 km.
constexpr std::int64_t max_flooded_plots_listed = 1 << 14;

class Census {
 public:
  Census(const Comparison& comparison, Residency& residency)
      : before_(comparison.before, residency.cache(), &residency.sown()),
        after_(comparison.after, residency.cache(), &residency.sown()) {
    std::ranges::copy(comparison.tiles_in(plots_key), std::back_inserter(restocked_));
    sort_tiles(restocked_);
  }

  Result<std::vector<TileKey>> plots_to_compare(std::span<const Area> disturbed) const {
    Result<std::vector<TileKey>> plots = after_.plots_in(disturbed);
    BERM_TRY(plots);
    plots->insert(plots->end(), restocked_.begin(), restocked_.end());
    sort_tiles(*plots);
    return plots;
  }

  Result<bool> differs(TileKey plot) const {
    if (std::ranges::binary_search(restocked_, plot, TileKeyOrder())) return true;
    const bool is_wet =
        before_.flooding().in(plot).has_water() || after_.flooding().in(plot).has_water();
    const Area area = inside_of_plot(after_.content().grid, plot);
    if (!is_wet && after_.ground().shares_tiles_with(before_.ground(), area)) return false;
    const Result<Plot> items = after_.shown(plot);
    BERM_TRY(items);
    if (is_wet) {
      const Result<Plot> former = before_.shown(plot);
      BERM_TRY(former);
      if (*former != *items) return true;
    }
    Readers ground(*this);
    const bool has_moved =
        std::ranges::any_of(*items, [&](const Item& item) { return moves(plot, item, ground); });
    BERM_TRY(ground.status());
    return has_moved;
  }

  Result<void> compare(TileKey plot, InstanceChanges& changes) const {
    const Result<Plot> was = before_.shown(plot);
    BERM_TRY(was);
    const Result<Plot> now = after_.shown(plot);
    BERM_TRY(now);
    Readers ground(*this);
    auto old = was->begin();
    for (const Item& item : *now) {
      for (; old != was->end() && old->serial < item.serial; ++old)
        changes.erased.push_back(id_of(plot, old->serial));
      const Item* former = old != was->end() && old->serial == item.serial ? &*old++ : nullptr;
      if (auto* list = list_for(plot, former, item, ground, changes))
        list->push_back(id_of(plot, item.serial));
    }
    for (; old != was->end(); ++old) changes.erased.push_back(id_of(plot, old->serial));
    return ground.status();
  }

 private:
  struct Readers {
    explicit Readers(const Census& census)
        : before(census.before_.ground()), after(census.after_.ground()) {}
    Result<void> status() const { return before.status() ? after.status() : before.status(); }

    FootingReader before;
    FootingReader after;
  };

  bool moves(TileKey plot, const Item& item, Readers& ground) const {
    if (item.hidden()) return false;
    const Vec2 position = position_of(after_.content().grid, plot, item);
    return is_moved(after_.type_of(item), ground.before.at(position).value_or(Footing{}),
                    ground.after.at(position).value_or(Footing{}));
  }

  /// Null if nothing became of it.
  std::vector<InstanceId>* list_for(TileKey plot, const Item* former, const Item& item,
                                    Readers& ground, InstanceChanges& changes) const {
    const auto identity = [](const Item& of) {
      return std::tie(of.type, of.x_mm, of.y_mm, of.turn, of.z_mm, of.scale);
    };
    if (former == nullptr || identity(*former) != identity(item)) return &changes.placed;
    if (former->hidden().has_value() != item.hidden().has_value())
      return item.hidden() ? &changes.hidden : &changes.returned;
    return moves(plot, item, ground) ? &changes.moved : nullptr;
  }

  Population before_;
  Population after_;
  /// The plots that are stored otherwise, in order.
  std::vector<TileKey> restocked_;
};

}  // namespace

std::vector<Area> disturbed_areas(const Comparison& comparison, const FeatureChanges& features) {
  const Grid& grid = comparison.after.grid;
  std::vector<Area> areas;
  for (const ChannelDifference& channel : comparison.channels) {
    if (channel.key.kind != ChannelKey::Kind::sculpt && channel.key.kind != ChannelKey::Kind::cells)
      continue;
    for (const TileDifference& tile : channel.tiles)
      areas.push_back(area_of(grid, grown(box_of(tile.window), 1)));
  }
  areas.insert(areas.end(), features.disturbed.begin(), features.disturbed.end());
  return areas;
}

std::vector<Area> flooded_woods(const Comparison& comparison) {
  const Content& after = comparison.after;
  if (!is_sown(after)) return {};
  std::vector<Area> areas = comparison.flooded;
  for (Area& area : areas) area = shared(area, whole_area(after));
  std::erase_if(areas, [](const Area& area) { return is_empty(area); });
  return areas;
}

Result<std::vector<TileKey>> changed_plots(const Comparison& comparison,
                                           std::span<const Area> disturbed, Residency& residency) {
  std::vector<TileKey> changed;
  if (!is_populated(comparison.before) && !is_populated(comparison.after)) return changed;
  const Census census(comparison, residency);
  const auto plots = census.plots_to_compare(disturbed);
  BERM_TRY(plots);
  std::vector<char> differing(plots->size());
  BERM_TRY(parallel_for(residency.host().executor, plots->size(),
                        [&](std::size_t index) -> Result<void> {
                          const Result<bool> differs = census.differs((*plots)[index]);
                          BERM_TRY(differs);
                          differing[index] = static_cast<char>(*differs);
                          return {};
                        }));
  for (std::size_t index = 0; index < plots->size(); ++index) {
    if (differing[index] != 0) changed.push_back((*plots)[index]);
  }
  return changed;
}

Result<InstanceChanges> compare_instances(const Comparison& comparison, Residency& residency) {
  InstanceChanges all;
  if (!is_populated(comparison.before) && !is_populated(comparison.after)) return all;
  const Executor& executor = residency.host().executor;
  const Result<FeatureChanges> features = compare_features(comparison);
  BERM_TRY(features);
  std::vector<Area> disturbed = disturbed_areas(comparison, *features);
  for (const Area& area : flooded_woods(comparison)) {
    const bool is_listed =
        plots_in(comparison.after.grid, area).count() <= max_flooded_plots_listed;
    (is_listed ? disturbed : all.unlisted).push_back(area);
  }
  const Census census(comparison, residency);
  const auto plots = census.plots_to_compare(disturbed);
  BERM_TRY(plots);
  std::vector<InstanceChanges> parts(plots->size());
  BERM_TRY(parallel_for(executor, parts.size(), [&](std::size_t index) {
    return census.compare((*plots)[index], parts[index]);
  }));
  for (const InstanceChanges& part : parts) {
    for (const auto list :
         {&InstanceChanges::placed, &InstanceChanges::erased, &InstanceChanges::moved,
          &InstanceChanges::hidden, &InstanceChanges::returned})
      std::ranges::copy(part.*list, std::back_inserter(all.*list));
  }
  return all;
}

}  // namespace berm
