#pragma once

#include <span>
#include <vector>

#include <berm/geometry.hpp>
#include <berm/host.hpp>
#include <berm/result.hpp>

namespace berm {

/// Replaces each corner of a line with an arc, drawn as chords within a millimetre of it. The grade
/// eases from one straight's to the other's along a parabola. All lengths are whole millimetres.
Result<std::vector<Vec3>> round_corners(std::span<const Vec3> points, double radius,
                                        const Log& warn);

}  // namespace berm
