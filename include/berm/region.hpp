#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <berm/geometry.hpp>

namespace berm {

/// Where Paint, Scatter or Erase acts: within any of some polygons, or through a mask.
struct Region {
  /// Corners may run either way round.
  struct Polygon {
    std::vector<Vec2> outline{};
    std::vector<std::vector<Vec2>> holes{};
  };

  /// A grey picture that is laid on the ground, and blended between its pixels' centres.
  struct Mask {
    /// The outer edges of its pixels.
    Area area{};
    int columns = 0;
    int rows = 0;
    /// From 0 for no effect to 255 for all of it; west to east, and then south to north.
    std::vector<std::uint8_t> shares{};
  };

  /// With up to limits::region_corners in all. They may overlap.
  std::vector<Polygon> polygons{};
  /// In place of those.
  std::optional<Mask> mask{};
  /// It acts nowhere outside this.
  std::optional<Area> within{};
};

}  // namespace berm
