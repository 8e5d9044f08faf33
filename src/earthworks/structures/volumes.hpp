#pragma once

#include <functional>
#include <span>
#include <vector>

#include "earthworks/structures/frames.hpp"
#include "earthworks/structures/polygon3.hpp"

namespace berm {

/// Spaces that faces must keep out of, each a convex prism between two frames.
class Volumes {
 public:
  /// A convex outline of lateral and height points, either way round, with as many at every frame.
  using SectionOf = std::function<std::vector<Vec2>(const Frame&)>;

  void add(std::span<const Frame> frames, const SectionOf& section_of);
  /// Call it after the last `add`.
  void index();

  bool empty() const { return prisms_.empty(); }
  /// The pieces of a face that are in none of them.
  std::vector<Polygon3> outside(Polygon3 face) const;

 private:
  struct HalfSpace {
    Vec3 point;
    Vec3 inward;

    double depth_of(Vec3 other) const { return dot(other - point, inward); }
  };

  struct Prism {
    std::vector<HalfSpace> sides;
    Area area;
  };

  static void subtract(const Prism& prism, Polygon3 face, std::vector<Polygon3>& pieces);

  std::vector<Prism> prisms_;
  BoxTree boxes_;
};

/// The section from one lateral to another, and from one height to another.
inline std::vector<Vec2> box_section(double left, double right, double low, double high) {
  return {{left, low}, {left, high}, {right, high}, {right, low}};
}

}  // namespace berm
