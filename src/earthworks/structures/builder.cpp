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

/// Of the cant between two frames, so that a face is nearly flat.
constexpr double greatest_twist = 0.004;

Frame frame_on(const Element& element, double along) {
  const Vec2 at = element.point(along);
  return {
      in_metres(Vec3{at.x, at.y, element.height_at(along)}),
      left_of(element.direction),
      element.cant_at(along),
      {to_metres(element.half_width_at(along, 1)), to_metres(element.half_width_at(along, -1))}};
}

/// How far what is made of a material lies over the bed of a road or a track, in metres.
double rise_of(Structure::Material material) {
  using enum Structure::Material;
  if (material == rail) return 0.2;
  return material == sleeper || material == marking ? 0.03 : 0;
}

std::array<float, 3> floats_of(Vec3 vector) {
  return {static_cast<float>(vector.x), static_cast<float>(vector.y), static_cast<float>(vector.z)};
}

}  // namespace

Frame Frame::at(const StationLine& line, double station) {
  const Element& element = line.element_at(station * mm_per_metre);
  return frame_on(element, station * mm_per_metre - line.station_of(element));
}

std::vector<Frame> frames_between(const StationLine& line, double from, double to) {
  std::vector<Frame> frames{Frame::at(line, from)};
  Vec3 heading;
  bool was_changing = false;
  double last_length = 0;
  const std::vector<const Element*> elements =
      line.between(from * mm_per_metre + 1, to * mm_per_metre - 1);
  for (const Element* element : elements) {
    const Vec3 direction =
        normalized({element->direction.x, element->direction.y, element->rise / element->length});
    const Vec3 run =
        in_metres(element->start + direction * element->length) - frames.back().position;
    const bool changes = element->varies || element->cant_change != 0;
    // An arc strays from its chord by a quarter of what it strays from its tangent. A straight
    // beside it would stray by the whole.
    const auto [shorter, longer] = std::minmax(element->length, last_length);
    const bool strays =
        length(cross(run, heading)) > (longer > 2 * shorter ? 1e-6 : 4 * sweep_tolerance);
    if (heading != Vec3{} && (changes || was_changing || strays)) {
      const double opening = std::max(0.25, 1 + dot(element->arrival, element->direction));
      frames.push_back(frame_on(*element, 0));
      frames.back().left = left_of(element->arrival + element->direction) * (1 / opening);
      heading = {};
    }
    if (heading == Vec3{}) heading = direction;
    was_changing = changes;
    last_length = element->length;
    const std::int64_t steps = ceil_to_int(std::abs(element->cant_change) / greatest_twist);
    for (std::int64_t i = 1; i < steps; ++i) {
      const double along = element->length * static_cast<double>(i) / static_cast<double>(steps);
      const double station = to_metres(line.station_of(*element) + along);
      if (station > from && station < to) frames.push_back(frame_on(*element, along));
    }
  }
  frames.push_back(Frame::at(line, to));
  frames.back().left = left_of(elements.back()->direction);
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
  Polygon3 polygon = corners;
  Vec3 normal;
  for (std::size_t i = 2; i < polygon.size(); ++i)
    normal = normal + cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
  const auto keep_inside = [&](double Vec3::* axis, double edge, double inward) {
    const auto depth = [&](Vec3 at) { return (at.*axis - edge) * inward; };
    clip(polygon, depth);
    // A face on the edge itself goes with the solid behind it, so that neighbours do not both have
    // it.
    const auto is_on_edge = [&](Vec3 at) { return depth(at) <= 0; };
    const bool is_upright = std::abs(normal.*axis) > 0.999 * length(normal);
    if (std::ranges::all_of(polygon, is_on_edge) && !(is_upright && normal.*axis * inward < 0))
      polygon.clear();
  };
  keep_inside(&Vec3::x, area().min.x, 1);
  keep_inside(&Vec3::x, area().max.x, -1);
  keep_inside(&Vec3::y, area().min.y, 1);
  keep_inside(&Vec3::y, area().max.y, -1);
  if (polygon.size() < 3 || length(normal) < 1e-6) return;

  const bool is_draped = is_draping_ && !is_finer_than(widest_true_cell);
  if (!is_draped || !scope_.coarse) {
    add_polygon(material, polygon, normal);
    return;
  }
  for (const Polygon3& piece : draped(std::move(polygon), *scope_.coarse, rise_of(material)))
    add_polygon(material, piece, normal);
}

void StructureBuilder::add_polygon(Material material, const Polygon3& polygon, Vec3 normal) {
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
  loft(material, frames, [&](const Frame&) { return section; });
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
