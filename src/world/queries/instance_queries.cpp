// What a Snapshot says of its instances.

#include <algorithm>
#include <atomic>

#include "base/parallel.hpp"
#include "base/require.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "ground/windows.hpp"
#include "instances/pose.hpp"
#include "world/edits/instance_edits.hpp"
#include "world/publishing/instance_changes.hpp"
#include "world/queries/instance_batches.hpp"

namespace berm {
namespace {

/// Beyond this many, the rest of a list is counted first, so that one that is too long is refused
/// before it fills the memory.
constexpr std::int64_t max_listed_uncounted = std::int64_t{1} << 21;

Instance instance_of(const Population& population, TileKey plot, const Item& item,
                     FootingReader& ground) {
  const Vec2 position = position_of(population.content().grid, plot, item);
  Instance instance =
      pose_of(item, population.type_of(item), position, ground.at(position).value_or(Footing{}));
  instance.id = id_of(plot, item.serial);
  return instance;
}

}  // namespace

const std::vector<InstanceType>& Snapshot::instance_types() const {
  return view_->content().instance_types();
}

std::uint64_t Snapshot::instance_count() const {
  std::uint64_t count = 0;
  view_->residency()->note(view_->content().record_map(plots_key).tiles().for_each(
      Square::whole().tiles(),
      [&](TileKey /*plot*/, const PlaneRef& tile_record) { count += tile_record.range.high; }));
  return count;
}

Result<Instance> Snapshot::instance(InstanceId id) const {
  const Result<const Content*> content = view_->whole_content();
  BERM_TRY(content);
  const Population population(**content, view_->residency()->cache());
  const Result<Plot> items = population.shown(plot_of(id));
  BERM_TRY(items);
  const auto found = std::ranges::equal_range(*items, serial_of(id), {}, &Item::serial);
  if (found.empty()) return stale(id);
  FootingReader ground(population.ground());
  const Instance instance = instance_of(population, plot_of(id), found.front(), ground);
  BERM_TRY(ground.status());
  return instance;
}

Result<std::vector<Instance>> Snapshot::instances(const Area& area) const {
  BERM_TRY(require_area("the area", area));
  const Result<const Content*> content = view_->whole_content();
  BERM_TRY(content);
  const Population population(**content, view_->residency()->cache());
  const auto plots = population.plots_in({&area, 1});
  BERM_TRY(plots);
  std::vector<std::optional<std::vector<Instance>>> parts(plots->size());
  std::atomic<std::int64_t> count = 0;
  const auto list = [&](std::size_t index, bool is_counted) -> Result<void> {
    if (parts[index]) return {};
    const TileKey plot = (*plots)[index];
    Result<Plot> items = population.shown(plot);
    BERM_TRY(items);
    std::erase_if(*items, [&](const Item& item) {
      const Vec2 at = position_of(grid(), plot, item);
      return !overlap(area, {at, at});
    });
    if (!is_counted) count += std::ssize(*items);
    if (!is_counted && count > max_listed_uncounted) {
      if (count <= limits::instances) return {};
      return fail(ErrorCode::limit, "the area has more than {} instances; ask for it in parts",
                  limits::instances);
    }
    FootingReader ground(population.ground());
    std::vector<Instance>& part = parts[index].emplace();
    part.reserve(items->size());
    for (const Item& item : *items) part.push_back(instance_of(population, plot, item, ground));
    return ground.status();
  };
  for (const bool is_counted : {false, true}) {
    BERM_TRY(parallel_for(view_->executor(), parts.size(),
                          [&](std::size_t index) { return list(index, is_counted); }));
  }
  std::vector<Instance> all;
  all.reserve(static_cast<std::size_t>(count));
  for (std::optional<std::vector<Instance>>& part : parts) {
    if (part) all.insert(all.end(), part->begin(), part->end());
    part.reset();
  }
  return all;
}

Result<std::vector<InstanceBatch>> Snapshot::instance_batches(TileKey tile,
                                                              const BatchSettings& settings) const {
  BERM_TRY(require_window(window_of(tile)));
  BERM_TRY(require_range("the share", settings.share, 0, 1));
  const Result<const Content*> content = view_->whole_content();
  BERM_TRY(content);
  return batches_on(**content, view_->residency()->cache(), tile, settings.share);
}

Result<InstanceChanges> Snapshot::instance_changes(const Snapshot& earlier) const {
  const Result<Comparison> comparison = compare(earlier, *this);
  BERM_TRY(comparison);
  return compare_instances(*comparison, *view_->residency());
}

}  // namespace berm
