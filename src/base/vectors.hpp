#pragma once

#include <algorithm>
#include <cmath>

#include <berm/geometry.hpp>

/// Arithmetic on the public geometry types. Lengths use std::sqrt, which is exact everywhere;
/// std::hypot is not.

namespace berm {

inline Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
inline Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
inline Vec2 operator*(Vec2 a, double scale) { return {a.x * scale, a.y * scale}; }
inline double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// Positive if `b` points to the left of `a`.
inline double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }

inline Vec2 unit(Vec2 a) { return {a.x / length(a), a.y / length(a)}; }
inline Vec2 left_of(Vec2 direction) { return {-direction.y, direction.x}; }

/// The point of a segment that is nearest to `point`.
inline Vec2 nearest_on(Vec2 from, Vec2 to, Vec2 point) {
  const Vec2 run = to - from;
  return run == Vec2{} ? from
                       : from + run * std::clamp(dot(point - from, run) / dot(run, run), 0.0, 1.0);
}

inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(Vec3 a, double scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
inline double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(Vec3 a) { return std::sqrt(dot(a, a)); }
inline Vec3 normalized(Vec3 a) { return a * (1 / length(a)); }
inline Vec2 plan(Vec3 a) { return {a.x, a.y}; }

inline Vec2 centre(const Area& area) { return (area.min + area.max) * 0.5; }
inline Vec2 extent(const Area& area) { return area.max - area.min; }
inline bool is_empty(const Area& area) {
  return area.min.x > area.max.x || area.min.y > area.max.y;
}

inline Area grown(const Area& area, double margin) {
  return {area.min - Vec2{margin, margin}, area.max + Vec2{margin, margin}};
}

/// The smallest area that holds both.
inline Area joined(const Area& a, const Area& b) {
  return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
          {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}

/// What both hold, which may be empty.
inline Area shared(const Area& a, const Area& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}

inline bool overlap(const Area& a, const Area& b) { return !is_empty(shared(a, b)); }

/// The point of an area that is nearest to `point`.
inline Vec2 nearest_in(const Area& area, Vec2 point) {
  return {std::clamp(point.x, area.min.x, area.max.x), std::clamp(point.y, area.min.y, area.max.y)};
}

}  // namespace berm
