#pragma once

#include <functional>

#include "earthworks/structures/polygon3.hpp"

namespace berm {

/// How far a line's surfaces are moved up at a junction, in metres.
struct Lift {
  /// False only if it is 0 all over an area.
  std::function<bool(const Area&)> acts_in;
  std::function<double(Vec3)> at;
};

/// The pieces of a face, lifted. Where the lift is uneven they are cut along the lines of a grid of
/// `cell` metres, which is the same for every face, so that two which are warped to one surface
/// agree.
std::vector<Polygon3> warped(const Polygon3& face, const Lift& lift, double cell);

}  // namespace berm
