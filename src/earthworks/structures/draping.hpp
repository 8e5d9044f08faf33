#pragma once

#include "earthworks/structures/polygon3.hpp"
#include "features/site.hpp"

namespace berm {

/// The pieces of a face, each lifted as far as it must be to lie `rise` metres over coarse ground,
/// and a little more so that depth buffers can tell the two apart.
std::vector<Polygon3> draped(Polygon3 face, const BuildScope::CoarseGround& ground, double rise);

}  // namespace berm
