#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>

#include <berm/geometry.hpp>
#include <berm/result.hpp>

namespace berm {

/// Stands a world on the WGS 84 ellipsoid, with its heights above that. One affine map takes it to
/// the Earth's own axes. That is exact only at one point, so its meshes are first bent by the rest.
class Globe {
 public:
  /// Nothing if the system is none of the Earth's.
  static std::optional<Globe> about(const std::string& crs, Vec2 middle);

  /// From the world's coordinates to the Earth's, by columns.
  std::array<double, 16> matrix() const;

  /// Moves the points of an area to where the matrix takes them to their true places. Areas that
  /// have an edge in common agree along it.
  Result<std::function<Vec3(Vec3)>> curvature_over(const Area& area) const;

 private:
  std::string crs_;
  Vec2 middle_;
  /// In the Earth's axes: the middle, and a metre along the world's x, y and z there.
  Vec3 anchor_;
  std::array<Vec3, 3> axes_;
};

}  // namespace berm
