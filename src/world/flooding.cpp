#include "world/flooding.hpp"

#include <algorithm>

#include "instances/pose.hpp"
#include "store/comparison.hpp"

namespace berm {

bool Flooding::Gauge::covers(Vec2 at, double height) {
  if (height >= highest_ || !surface_) return height < highest_;
  const std::optional<Footing> water = surface_->at(at);
  return water && water->height > height;
}

bool Flooding::Gauge::covers(const Item& item, const InstanceType& type, Vec2 at,
                             const Footing& ground) {
  // An offset is kept to a millimetre, so a foot that was put on the water may be half of one
  // under.
  return covers(at, std::max(ground.height, height_of(item, type, ground) + to_metres(0.5)));
}

Flooding::Flooding(const Content& content, TileCache& cache) : content_(content) {
  if (!content.waters.empty())
    surface_ = std::make_unique<OwnedSurface>(content, Surface::water, cache);
}

Flooding::Gauge Flooding::in(TileKey plot) const {
  Gauge gauge;
  for (const auto& water : content_.waters) {
    if (!overlap(water->area(content_.grid), plot_area(content_.grid, plot))) continue;
    gauge.highest_ = std::max(gauge.highest_, to_metres(water->level_mm()));
    if (!water->is_sea() && !gauge.surface_) gauge.surface_.emplace(surface_->resident);
  }
  return gauge;
}

std::vector<Area> changed_waters(const Content& before, const Content& after) {
  const Splice splice(before.waters, after.waters);
  std::vector<Area> areas;
  for (const auto& bodies : {splice.gone(), splice.come()}) {
    for (const WaterBody* body : bodies) {
      const Area area = body->area(after.grid);
      if (std::ranges::find(areas, area) == areas.end()) areas.push_back(area);
    }
  }
  return areas;
}

}  // namespace berm
