#pragma once

#include <cmath>

#include <berm/geometry.hpp>

namespace berm::editor {

inline Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
inline Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
inline Vec2 operator*(Vec2 a, double scale) { return {a.x * scale, a.y * scale}; }
inline double size_of(Vec2 a) { return std::hypot(a.x, a.y); }

inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(Vec3 a, double scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
inline double size_of(Vec3 a) { return std::hypot(a.x, a.y, a.z); }
/// How far `a` goes along a unit vector.
inline double along(Vec3 a, Vec3 axis) { return a.x * axis.x + a.y * axis.y + a.z * axis.z; }

inline Vec2 in_plan(Vec3 a) { return {a.x, a.y}; }
inline Vec3 at_height(Vec2 a, double z) { return {a.x, a.y, z}; }
inline Vec2 middle_of(const Area& area) { return (area.min + area.max) * 0.5; }

}  // namespace berm::editor
