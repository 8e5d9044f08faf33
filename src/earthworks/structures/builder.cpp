#include "earthworks/structures/builder.hpp"

#include <algorithm>

namespace berm {
namespace {

constexpr std::size_t max_vertices = 60'000;

/// A mesh holds what lies within this many metres of its origin, so that floats are exact enough
/// and hosts can cull it.
constexpr double mesh_radius = 250;

/// A face whose corners are within this many metres of a plane is flat.
constexpr double most_twist = 1e-4;

/// UVs start again after so many metres, so that floats hold them to a tenth of a millimetre. Most
/// scales of a texture go into it evenly.
constexpr double uv_period = 1200;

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

StructureBuilder::Unwrapping StructureBuilder::Unwrapping::for_plane(Vec3 corner, Vec3 normal) {
  if (length(normal) == 0) return {corner};
  normal = normalized(normal);
  const bool is_level = std::abs(normal.z) > 0.7;
  const Vec3 u_axis = normalized(cross(is_level ? Vec3{0, normal.z, 0} : Vec3{0, 0, 1}, normal));
  const Vec3 v_axis = cross(u_axis, normal);
  // Measured from nearby, so that a sloping face's rounding does not shift its texture.
  const Vec3 near{std::remainder(corner.x, uv_period), std::remainder(corner.y, uv_period),
                  corner.z};
  return {corner, {dot(near, u_axis), dot(near, v_axis)}, u_axis, v_axis};
}

StructureBuilder::Unwrapping StructureBuilder::Unwrapping::for_panel(Material material,
                                                                     std::array<Vec3, 2> back,
                                                                     Vec3 front_corner, double run,
                                                                     Vec2 uv) {
  const Vec3 across = back[1] - back[0];
  const Vec3 side = front_corner - back[0];
  const Vec3 normal = cross(across, side);
  if (run == 0 || length(normal) < 1e-9)
    return for_plane(back[0], length(normal) > 0 ? normal : Vec3{0, 0, 1});
  uv.y = std::remainder(uv.y, uv_period);
  const bool is_wall = material == Material::masonry || material == Material::concrete;
  if (is_wall && std::abs(normal.z) < 0.7 * length(normal)) {
    const double hand = across.z < 0 ? -1 : 1;
    return {back[0], {hand * uv.y, -back[0].z}, side * (-hand * run / dot(side, side)), {0, 0, -1}};
  }
  // Each end of a panel has its own frame's station, so that a texture runs on round a bend.
  const auto rising_along = [](Vec3 way, Vec3 level, double rise) {
    const Vec3 square = way - level * (dot(way, level) / dot(level, level));
    return square * (rise / dot(square, square));
  };
  return {back[0], uv, rising_along(across, side, length(across)),
          rising_along(side, across, -run)};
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
  unwrapping_ = Unwrapping::for_plane(polygon.front(), normal_of(polygon));
  add_unwrapped(material, std::move(polygon));
}

void StructureBuilder::add_unwrapped(Material material, Polygon3 polygon) {
  const Vec3 normal = normal_of(polygon);
  const auto is_off_plane = [&](Vec3 at) {
    return std::abs(dot(at - polygon.front(), normal)) > most_twist * length(normal);
  };
  const auto is_outside = [&](Vec3 at) {
    return at.x < area().min.x || at.x > area().max.x || at.y < area().min.y || at.y > area().max.y;
  };
  if (std::ranges::none_of(polygon, is_outside) || std::ranges::none_of(polygon, is_off_plane)) {
    add_clipped(material, std::move(polygon), normal);
    return;
  }
  // What was left of a twisted face would be folded otherwise than the whole.
  for (std::size_t i = 2; i < polygon.size(); ++i)
    add_clipped(material, {polygon[0], polygon[i - 1], polygon[i]}, normal);
}

void StructureBuilder::add_clipped(Material material, Polygon3 polygon, Vec3 normal) {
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
  if (finish_.lift == nullptr) {
    add_cut(material, std::move(polygon), normal);
    return;
  }
  for (Polygon3& piece : warped(polygon, *finish_.lift, scope_.coarse ? 2 : 1)) {
    // A sliver's own normal is all rounding.
    const Vec3 own = normal_of(piece);
    const bool is_sound =
        dot(own, normal) > 0.9 * length(own) * length(normal) && length(own) > 0.01;
    add_cut(material, std::move(piece), is_sound ? own : normal);
  }
}

void StructureBuilder::add_panel(Material material, std::array<Vec3, 2> back,
                                 std::array<Vec3, 2> front, const Frame& from, const Frame& to,
                                 Vec2 uv) {
  const Vec3 ahead = to.position - from.position;
  unwrapping_ = Unwrapping::for_panel(material, back, front[0], to.station - from.station, uv);
  // Inside a bend that is tighter than the line is wide, a side runs backward and the edges cross.
  const auto runs_back = [&](std::size_t side) {
    return dot(plan(front[side] - back[side]), plan(ahead)) < 0;
  };
  if (runs_back(0) == runs_back(1)) {
    add_unwrapped(material, {back[0], back[1], front[1], front[0]});
  } else if (runs_back(0)) {
    add_unwrapped(material, {front[0], back[1], front[1]});
  } else {
    add_unwrapped(material, {back[0], front[1], front[0]});
  }
}

void StructureBuilder::add_cut(Material material, Polygon3 polygon, Vec3 normal) {
  if (finish_.cuts == nullptr || finish_.cuts->empty()) {
    add_draped(material, std::move(polygon), normal);
    return;
  }
  for (Polygon3& piece : finish_.cuts->outside(std::move(polygon)))
    add_draped(material, std::move(piece), normal);
}

void StructureBuilder::add_draped(Material material, Polygon3 polygon, Vec3 normal) {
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
    const auto& [origin, uv, u_axis, v_axis] = unwrapping_;
    mesh.uvs.push_back({static_cast<float>(uv.x + dot(corner - origin, u_axis)),
                        static_cast<float>(uv.y + dot(corner - origin, v_axis))});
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
  add_ends(material, frames, low_left, high_right);
}

void StructureBuilder::add_ends(Material material, std::span<const Frame> frames, Vec2 low_left,
                                Vec2 high_right) {
  const Vec2 high_left{low_left.x, high_right.y};
  const Vec2 low_right{high_right.x, low_left.y};
  const Frame& back = frames.front();
  const Frame& front = frames.back();
  add_face(material, {back.point(low_right), back.point(high_right), back.point(high_left),
                      back.point(low_left)});
  add_face(material, {front.point(low_left), front.point(high_left), front.point(high_right),
                      front.point(low_right)});
}

}  // namespace berm
