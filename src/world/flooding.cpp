#include "world/flooding.hpp"

#include <algorithm>

#include "instances/pose.hpp"
#include "water/water_body.hpp"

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
  if (!content.all_water().empty())
    surface_ = std::make_unique<OwnedSurface>(content, Surface::water, cache);
}

Flooding::Gauge Flooding::in(TileKey plot) const {
  Gauge gauge;
  if (!surface_) return gauge;
  const auto waters = content_.all_water().near(plot_area(content_.grid, plot));
  if (!waters) gauge.status_ = waters.error();
  for (const FeatureEntry* water : waters ? *waters : FeatureStack::Entries()) {
    gauge.highest_ = std::max(gauge.highest_, to_metres(water->bounds.water.high));
    if (water->name != sea_name && !gauge.surface_) gauge.surface_.emplace(surface_->resident);
  }
  return gauge;
}

}  // namespace berm
