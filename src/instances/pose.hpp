#pragma once

#include "ground/footing.hpp"
#include "instances/plot.hpp"

/// From a placement to an item, and from an item back to where it stands.

namespace berm {

/// With its model and its height.
InstanceType completed(InstanceType type);

/// Sets an item's height, turn and scale. The placement is valid.
void set_pose(Item& item, const InstanceType& type, const Placement& placement,
              const Footing& footing);

/// In metres.
inline double height_of(const Item& item, const InstanceType& type, const Footing& footing) {
  return to_metres(item.z_mm) + (type.mode == InstanceType::Mode::follow ? footing.height : 0);
}

/// The point that it reaches up to.
inline Vec3 top_of(const Item& item, const InstanceType& type, Vec2 position,
                   const Footing& footing) {
  return {position.x, position.y,
          height_of(item, type, footing) + type.height.value_or(0) * to_metres(item.scale[2])};
}

/// Whether it stands otherwise on one footing than on another.
bool is_moved(const InstanceType& type, const Footing& before, const Footing& after);

Instance pose_of(const Item& item, const InstanceType& type, Vec2 position, const Footing& footing);

}  // namespace berm
