#include "earthworks/structures/builder.hpp"

#include <algorithm>

namespace berm {
namespace {

constexpr std::size_t max_vertices = 60'000;

/// A mesh holds what lies within this many metres of its origin, so that floats are exact enough
/// and hosts can cull it.
constexpr double mesh_radius = 250;

/// A frame is left out if that moves the line by less than this many metres.
constexpr double sweep_tolerance = 0.01;

/// One step of Sutherland and Hodgman's clipping; it keeps what is not below zero by `depth`.
template <class Depth>
void clip(std::vector<Vec3>& polygon, Depth depth) {
  if (std::ranges::all_of(polygon, [&](Vec3 corner) { return depth(corner) >= 0; })) return;
  std::vector<Vec3> kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec3 from = polygon[i];
    const Vec3 to = polygon[(i + 1) % polygon.size()];
    if (depth(from) >= 0) kept.push_back(from);
    if (depth(from) * depth(to) < 0)
      kept.push_back(from + (to - from) * (depth(from) / (depth(from) - depth(to))));
  }
  polygon = std::move(kept);
}

std::array<float, 3> floats_of(Vec3 vector) {
  return {static_cast<float>(vector.x), static_cast<float>(vector.y), static_cast<float>(vector.z)};
}

}  // namespace

Frame Frame::at(const StationLine& line, double station) {
  const StationLine::Place place = line.at(station * mm_per_metre);
  return {in_metres(place.position), left_of(place.direction)};
}

std::vector<Frame> frames_between(const StationLine& line, double from, double to) {
  std::vector<Frame> frames{Frame::at(line, from)};
  Vec3 heading;
  const std::size_t last = line.index_at(to * mm_per_metre - 1);
  for (std::size_t index = line.index_at(from * mm_per_metre + 1); index <= last; ++index) {
    const Element& element = line.elements()[index];
    const Vec3 direction =
        normalized({element.direction.x, element.direction.y, element.rise / element.length});
    const Vec3 run = in_metres(element.start + direction * element.length) - frames.back().position;
    if (heading != Vec3{} && length(cross(run, heading)) > 4 * sweep_tolerance) {
      const double opening = std::max(0.25, 1 + dot(element.arrival, element.direction));
      frames.push_back(
          {in_metres(element.start), left_of(element.arrival + element.direction) * (1 / opening)});
      heading = {};
    }
    if (heading == Vec3{}) heading = direction;
  }
  frames.push_back({Frame::at(line, to).position, left_of(line.elements()[last].direction)});
  return frames;
}

Structure& StructureBuilder::mesh_for(Material material, Vec3 near) {
  const auto [place, is_new] = open_.try_emplace(material, structures_.size());
  if (is_new || structures_[place->second].positions.size() > max_vertices ||
      length(structures_[place->second].origin - near) > mesh_radius) {
    place->second = structures_.size();
    structures_.push_back({feature_, material, near});
  }
  return structures_[place->second];
}

void StructureBuilder::add_face(Material material, std::initializer_list<Vec3> corners) {
  std::vector<Vec3> polygon = corners;
  Vec3 normal;
  for (std::size_t i = 2; i < polygon.size(); ++i)
    normal = normal + cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
  clip(polygon, [&](Vec3 at) { return at.x - area_.min.x; });
  clip(polygon, [&](Vec3 at) { return area_.max.x - at.x; });
  clip(polygon, [&](Vec3 at) { return at.y - area_.min.y; });
  clip(polygon, [&](Vec3 at) { return area_.max.y - at.y; });
  if (polygon.size() < 3 || length(normal) < 1e-6) return;

  Structure& mesh = mesh_for(material, polygon.front());
  const std::size_t first = mesh.positions.size();
  for (const Vec3& corner : polygon) {
    mesh.positions.push_back(floats_of(corner - mesh.origin));
    mesh.normals.push_back(floats_of(normalized(normal)));
  }
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    for (const std::size_t vertex : {first, first + i - 1, first + i})
      mesh.indices.push_back(static_cast<std::uint16_t>(vertex));
  }
}

void StructureBuilder::sweep(Material material, std::span<const Frame> frames,
                             std::span<const Vec2> section) {
  for (std::size_t frame = 1; frame < frames.size(); ++frame) {
    const Frame& back = frames[frame - 1];
    const Frame& front = frames[frame];
    for (std::size_t i = 1; i < section.size(); ++i) {
      add_face(material, {back.point(section[i - 1]), back.point(section[i]),
                          front.point(section[i]), front.point(section[i - 1])});
    }
  }
}

void StructureBuilder::add_block(Material material, std::span<const Frame> frames, Vec2 low_left,
                                 Vec2 high_right) {
  const std::array<Vec2, 5> ring{
      low_left, {low_left.x, high_right.y}, high_right, {high_right.x, low_left.y}, low_left};
  sweep(material, frames, ring);
  const Frame& back = frames.front();
  const Frame& front = frames.back();
  add_face(material,
           {back.point(ring[3]), back.point(ring[2]), back.point(ring[1]), back.point(ring[0])});
  add_face(material, {front.point(ring[0]), front.point(ring[1]), front.point(ring[2]),
                      front.point(ring[3])});
}

}  // namespace berm
