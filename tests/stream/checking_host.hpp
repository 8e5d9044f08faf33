#pragma once

#include <map>

#include "base/coordinates.hpp"
#include "support/support.hpp"

namespace berm::test {

/// A host that keeps its tiles, and checks them.
class CheckingHost final : public MeshHost {
 public:
  Result<void> create(const StreamedTile& tile) override;
  void remove(TileKey key) override;
  void set_debug_look(DebugLook given) override { look = given; }

  /// The streamer's events are the calls since the last check. The square within each viewer's view
  /// is covered exactly once, and `rendered_at` agrees. Every edge along the border of a tile is
  /// shared by two triangles, which give its ends the same normals, unless nothing is beyond it.
  void check(const Streamer& streamer, std::span<const Viewer> viewers, double view_distance);

  std::map<TileKey, StreamedTile, TileKeyOrder> tiles;
  DebugLook look = DebugLook::none;
  /// The call of `create` that fails, counted from 1.
  int failing_call = 0;
  int calls = 0;

 private:
  /// Position and normal, of its start and its end.
  using Edge = std::array<std::array<double, 6>, 2>;

  /// Adds `count` for each edge that one of the mesh's triangles has on its border.
  void count_edges(const StreamedTile& tile, int count);
  int tiles_over(Vec2 point) const;

  /// Those with no twin that runs the other way.
  std::map<Edge, int> open_edges_;
  std::vector<std::pair<TileEvent::Kind, TileKey>> calls_;
};

}  // namespace berm::test
