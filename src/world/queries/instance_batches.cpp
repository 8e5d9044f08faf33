#include "world/queries/instance_batches.hpp"

#include <algorithm>
#include <map>

#include <berm/limits.hpp>

#include "base/try.hpp"
#include "base/vectors.hpp"
#include "instances/pose.hpp"
#include "world/population.hpp"

namespace berm {
namespace {

/// A coarse level sows a few that full detail does not, and so that no feature has hidden.
bool is_stray(const Item& item, const Footing& footing) {
  return !item.is_placed() && footing.cell.ground_class() >= GroundClass::formation;
}

void add_to(InstanceBatch& batch, const Instance& instance, double rank) {
  const Vec3 x = instance.forward * instance.scale.x;
  const Vec3 y = cross(instance.up, instance.forward) * instance.scale.y;
  const Vec3 z = instance.up * instance.scale.z;
  const Vec3 at = instance.position - batch.origin;
  const std::array rows{x.x, y.x, z.x, at.x, x.y, y.y, z.y, at.y, x.z, y.z, z.z, at.z};
  std::ranges::transform(rows, batch.transforms.emplace_back().begin(),
                         [](double value) { return static_cast<float>(value); });
  batch.ids.push_back(instance.id);
  batch.ranks.push_back(static_cast<float>(rank));
}

}  // namespace

Result<std::vector<InstanceBatch>> batches_on(const Content& content, TileCache& cache,
                                              TileKey tile, double share) {
  std::vector<InstanceBatch> batches;
  if (!is_populated(content)) return batches;
  const Population population(content, cache);
  const Area area = area_of(content.grid, box_of(tile));
  const auto plots = population.plots_in({&area, 1});
  BERM_TRY(plots);

  std::int64_t count = 0;
  std::map<std::size_t, InstanceBatch> by_type;
  FootingReader ground(population.ground(), tile.level);
  for (const TileKey plot : *plots) {
    if (const Area own = plot_area(content.grid, plot);
        own.min.x >= area.max.x || own.min.y >= area.max.y)
      continue;
    Result<Plot> sown = population.sown(plot, tile.level, {share, area});
    BERM_TRY(sown);
    const Result<Plot> stored = population.stored(plot);
    BERM_TRY(stored);
    Plot items = overlaid(std::move(*sown), *stored);
    BERM_TRY(population.drown(plot, items, ground));
    for (const Item& item : items) {
      if (item.hidden() || !is_in_share(item, population.type_of(item), share)) continue;
      const Vec2 at = position_of(content.grid, plot, item);
      if (!is_owned_by(area, at)) continue;
      const Footing footing = ground.at(at).value_or(Footing{});
      if (tile.level > 0 && is_stray(item, footing)) continue;
      Instance instance = pose_of(item, population.type_of(item), at, footing);
      instance.id = id_of(plot, item.serial);
      const InstanceBatch fresh{item.type,
                                {area.min.x, area.min.y, std::floor(instance.position.z)}};
      add_to(by_type.try_emplace(item.type, fresh).first->second, instance,
             rank_of(item, population.type_of(item)));
      if (++count > limits::instances) {
        return fail(ErrorCode::limit,
                    "the tile has more than {} instances; ask for a smaller share",
                    limits::instances);
      }
    }
  }
  BERM_TRY(ground.status());
  for (auto& [type, batch] : by_type) batches.push_back(std::move(batch));
  return batches;
}

}  // namespace berm
