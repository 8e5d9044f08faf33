#pragma once

#include <span>
#include <unordered_set>
#include <vector>

#include <berm/stream.hpp>

#include "stream/eye.hpp"

namespace berm {

/// Those for whom a scene is streamed: the viewers, and the areas that want colliders.
class Watchers {
 public:
  Watchers(const StreamSettings& settings, const Grid& grid, int top_level)
      : settings_(settings), grid_(grid), top_level_(top_level) {}

  /// Each is true if the new ones are so unlike the last that it has taken them in their place.
  bool follow(std::span<const Viewer> viewers);
  bool set_areas(std::span<const Area> areas);

  /// It grows by as many metres as any viewer moves, and by `fresh_start` with any other change.
  double travel() const { return travel_; }
  static constexpr double fresh_start = 1e7;
  void start_afresh() { travel_ += fresh_start; }

  bool has_viewers() const { return !eyes_.empty(); }
  /// In plan, to the nearest viewer.
  double distance_to(const Area& area) const;
  /// The most that any viewer finds.
  double coarseness(const Area& area, const Shape& shape) const;
  /// Whether a tile, at that distance, is or holds one that wants a collider. One that `has_one`
  /// keeps it a little further out.
  bool wants_collider(TileKey key, double distance, bool has_one) const;

  /// How many metres the viewers can move before that may change.
  double collider_leeway(double distance, bool has_one) const;

  /// The top tiles that are within a distance of a viewer, and those that hold the areas.
  std::vector<TileKey> roots_in_view(double distance) const;
  const std::vector<TileKey>& solid_roots() const { return solid_roots_; }

 private:
  using TileSet = std::unordered_set<TileKey, TileKeyHasher>;

  double collider_reach(bool has_one) const;

  const StreamSettings& settings_;
  Grid grid_;
  int top_level_;
  std::vector<Eye> eyes_;
  double travel_ = 0;
  std::vector<TileBox> boxes_;
  /// The tiles of every level that hold any of the areas, and the same with one more tile all
  /// round.
  TileSet solid_;
  TileSet nearly_solid_;
  std::vector<TileKey> solid_roots_;
};

/// What is there already is judged as if it were this many times nearer, so that a viewer who goes
/// to and fro causes no work.
inline constexpr double hysteresis = 1.25;

}  // namespace berm
