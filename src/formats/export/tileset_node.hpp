#pragma once

#include <cmath>

#include <nlohmann/json_fwd.hpp>

#include "formats/export/writers.hpp"

namespace berm {

/// A node of a tileset has 4 x 4 tiles of its level.
inline constexpr int node_cells = 4 * tile_cells;

/// What a node's parent needs to know of it.
struct NodeBounds {
  Vec3 min{HUGE_VAL, HUGE_VAL, HUGE_VAL};
  Vec3 max{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
  /// How far its mesh may be from the ground, in metres.
  double error = 0;

  bool empty() const { return min.x > max.x; }
  void include(Vec3 point, double margin = 0);
  void include(const NodeBounds& other);

  /// As the keys "boundingVolume" and "geometricError". Both are rounded outward to a 64th of a
  /// metre, so what is read back gives the same again.
  nlohmann::json to_json() const;
  static NodeBounds of(const nlohmann::json& node);
};

/// Of what a job has written, with the error against the next finer level.
Result<NodeBounds> measure_node(const ExportJob& job);

}  // namespace berm
