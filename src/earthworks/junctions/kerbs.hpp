#pragma once

#include <array>
#include <vector>

#include "earthworks/junctions/meetings.hpp"

namespace berm {

/// Asphalt that rounds a corner between two roads: the inside of one where their edges cross, or
/// the outside of one where both end. Lengths are metres.
struct Kerb {
  /// The second is the later in the stack, and builds it.
  std::array<const NearLine*, 2> roads;
  /// It is a fan about this, which lies on both roads.
  Vec3 apex;
  /// Its own edge, counter-clockwise, from the edge of one road to that of the other.
  std::vector<Vec2> rim;
  /// The fan's outline: the rim, and a point on a road at each end of it.
  std::vector<Vec2> outline;
  Area area;
  /// False on a bridge or in a tunnel.
  bool is_on_ground = true;

  /// 0 inside it.
  double gap_to(Vec2 point) const;
  /// Of the formation under it, which is that of each road at its edge.
  double height_at(Vec2 point, const Meetings& meetings) const;
};

/// How far the ground is shaped beyond a kerb, besides its verge.
inline constexpr double kerb_batter_reach = 6;

/// Those that may come into the neighbourhood's area.
std::vector<Kerb> find_kerbs(const Meetings& meetings);

}  // namespace berm
