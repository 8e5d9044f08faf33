#pragma once

#include <span>
#include <vector>

#include <berm/geometry.hpp>
#include <berm/result.hpp>

namespace berm {

struct Edge {
  Vec2 from;
  Vec2 to;
};

/// Checks that corners in metres bound an area without crossing, and gives its edges in whole
/// millimetres.
Result<std::vector<Edge>> edges_of(std::span<const Vec2> corners);

/// `edges` are all of a polygon's that lie level with the point and west of it, and any others.
bool is_inside(std::span<const Edge> edges, Vec2 point);

/// Twice the area, which is positive if the edges run counter-clockwise.
double signed_area(std::span<const Edge> edges);

}  // namespace berm
