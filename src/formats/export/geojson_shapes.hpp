#pragma once

#include <vector>

#include <berm/geometry.hpp>

/// What RFC 7946 asks of shapes. A ring ends with its first point.

namespace berm {

using Polyline = std::vector<Vec3>;

Polyline counterclockwise(Polyline ring);

/// In degrees. Each gives the shape itself if it does not cross 180 degrees of longitude.
std::vector<Polyline> line_cut_at_antimeridian(const Polyline& line);
std::vector<Polyline> ring_cut_at_antimeridian(const Polyline& ring);

}  // namespace berm
