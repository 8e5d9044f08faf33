#pragma once

#include "features/site.hpp"
#include "features/watercourse.hpp"

namespace berm {

/// Water that is there already.
struct NearbyWater {
  double level = 0;
  /// The middle of a river; nothing for a lake or the sea.
  std::optional<Vec2> centre{};
};

/// What a river needs to know of the world that it is being laid in.
struct RiverSite {
  double spacing = 1;
  /// The natural ground, without any feature.
  GroundAt ground;
  /// A lake or the sea that stands above the ground at a point, or another river within `reach` of
  /// it.
  std::function<Result<std::optional<NearbyWater>>(Vec2 point, double ground, double reach)> water;
  /// The highest that the water may be at each of some sections, to pass under the lines there.
  /// They are at most `step` apart.
  std::function<Result<std::vector<double>>(std::span<const ChannelSection> sections, double step)>
      headroom;
  Log warn;
  Progress progress;
};

/// A place in a message.
std::string place_of(Vec2 point);

}  // namespace berm
