#include "formats/export/geojson_shapes.hpp"

#include <algorithm>
#include <cmath>

#include <ogr_geometry.h>

#include "base/vectors.hpp"

namespace berm {
namespace {

bool crosses_antimeridian(Vec3 from, Vec3 to) { return std::abs(to.x - from.x) > 180; }

/// Adds the outer ring of each polygon in a shape, moved east by `shift` degrees.
void add_rings(const OGRGeometry& shape, double shift, std::vector<Polyline>& rings) {
  if (OGR_GT_IsSubClassOf(shape.getGeometryType(), wkbGeometryCollection) != 0) {
    for (const OGRGeometry* part : *shape.toGeometryCollection()) add_rings(*part, shift, rings);
  } else if (wkbFlatten(shape.getGeometryType()) == wkbPolygon && shape.IsEmpty() == 0) {
    Polyline& ring = rings.emplace_back();
    for (const OGRPoint& point : *shape.toPolygon()->getExteriorRing())
      ring.push_back({point.getX() + shift, point.getY(), point.getZ()});
  }
}

}  // namespace

Polyline counterclockwise(Polyline ring) {
  double area = 0;
  for (std::size_t i = 2; i < ring.size(); ++i)
    area += cross(plan(ring[i - 1] - ring[0]), plan(ring[i] - ring[0]));
  if (area < 0) std::ranges::reverse(ring);
  return ring;
}

std::vector<Polyline> line_cut_at_antimeridian(const Polyline& line) {
  std::vector<Polyline> parts(1);
  for (const Vec3& point : line) {
    if (!parts.back().empty() && crosses_antimeridian(parts.back().back(), point)) {
      const Vec3 from = parts.back().back();
      const double edge = std::copysign(180, from.x);
      const Vec3 step = Vec3{point.x + 2 * edge, point.y, point.z} - from;
      const Vec3 crossing = from + step * (step.x == 0 ? 0 : (edge - from.x) / step.x);
      parts.back().push_back({edge, crossing.y, crossing.z});
      parts.push_back({{-edge, crossing.y, crossing.z}});
    }
    parts.back().push_back(point);
  }
  return parts;
}

std::vector<Polyline> ring_cut_at_antimeridian(const Polyline& ring) {
  if (std::ranges::adjacent_find(ring, crosses_antimeridian) == ring.end()) return {ring};
  OGRLinearRing outline;
  for (const auto& [x, y, z] : ring) outline.addPoint(x < 0 ? x + 360 : x, y, z);
  OGRPolygon whole;
  whole.addRing(&outline);
  std::vector<Polyline> rings;
  for (const double west : {0.0, 180.0}) {
    OGRLinearRing box;
    for (const auto [x, y] : {Vec2{0, -90}, {180, -90}, {180, 90}, {0, 90}, {0, -90}})
      box.addPoint(west + x, y);
    OGRPolygon half;
    half.addRing(&box);
    const OGRGeometryUniquePtr part(whole.Intersection(&half));
    if (!part) return {ring};
    add_rings(*part, -2 * west, rings);
  }
  return rings;
}

}  // namespace berm
