#pragma once

#include <functional>
#include <span>

#include <berm/geometry.hpp>
#include <berm/host.hpp>
#include <berm/result.hpp>

namespace berm {

/// Gives the ground below a feature at some points, in metres; NaN where there is none.
using GroundAt =
    std::function<Result<void>(std::span<const Vec2> points, std::span<double> heights)>;

/// What a feature needs to know of the world that it is being laid in.
struct BuildingSite {
  double spacing = 1;
  GroundAt ground;
  Log warn;
};

}  // namespace berm
