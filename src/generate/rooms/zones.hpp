#pragma once

#include <vector>

#include <berm/layout.hpp>

#include "ground/box_tree.hpp"

namespace berm {

/// A layout, complete and indexed.
class Zones {
 public:
  /// One straight of a path.
  struct Stride {
    Vec2 from;
    Vec2 to;
    double half_width;
    std::size_t path;

    double distance_to(Vec2 point) const { return length(nearest_on(from, to, point) - point); }
    Area area() const { return grown(joined({from, from}, {to, to}), half_width); }
  };

  /// The layout is valid. Paths get the points, and rooms the doors, that they lack.
  explicit Zones(Layout layout);

  const Layout& layout() const { return layout_; }
  /// Holds all of it; empty if it has nothing.
  Area area() const;

  NearestZones nearest(Vec2 point) const;

  /// Each calls `take` for those that may overlap an area, in order: with a cluster's index, with a
  /// Room, and with a Stride.
  void for_clusters_in(const Area& area, const auto& take) const {
    clusters_.search(area, never, [&](std::size_t index, const BoxTree::Box&) { take(index); });
  }
  void for_rooms_in(const Area& area, const auto& take) const {
    rooms_.search(area, never,
                  [&](std::size_t index, const BoxTree::Box&) { take(layout_.rooms[index]); });
  }
  void for_strides_in(const Area& area, const auto& take) const {
    paths_.search(area, never,
                  [&](std::size_t index, const BoxTree::Box&) { take(strides_[index]); });
  }

 private:
  static bool never(const BoxTree::Box& /*box*/) { return false; }

  Layout layout_;
  std::vector<Stride> strides_;
  BoxTree clusters_;
  BoxTree rooms_;
  BoxTree paths_;
};

inline Area area_of(const Room& room) {
  return {room.centre - room.size * 0.5, room.centre + room.size * 0.5};
}

/// 0 at a room's centre and 1 on its sides.
inline double way_out_of(const Room& room, Vec2 point) {
  const Vec2 offset = point - room.centre;
  return 2 * std::max(std::abs(offset.x) / room.size.x, std::abs(offset.y) / room.size.y);
}

}  // namespace berm
