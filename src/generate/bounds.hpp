#pragma once

#include "base/coordinates.hpp"
#include "generate/program.hpp"
#include "ground/height_range.hpp"

namespace berm {

/// Bounds on what a program yields in a box, at a cost that does not depend on the box's size.
HeightRange bound(const Program& program, const PostBox& box);

}  // namespace berm
