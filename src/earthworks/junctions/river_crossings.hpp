#pragma once

#include "earthworks/alignment.hpp"
#include "features/watercourse.hpp"

/// Where lines cross running water. Nothing of it is stored, so it does not matter which was laid
/// first.

namespace berm {

/// Where a stream runs under a line's embankment.
struct Culvert {
  const Watercourse* stream;
  /// The stream at its two mouths.
  std::array<ChannelSection, 2> mouths;
  /// On the line, above the stream.
  Vec3 crossing;
  /// How far from there the embankment is left standing.
  double radius;

  /// Of a mouth's roof, above the water.
  double height_at(const ChannelSection& mouth) const;
};

/// Those of one line that may bear on an area.
std::vector<Culvert> find_culverts(const Alignment& line, Watercourses streams, const Area& area);

/// Takes earthworks back out of the channels of a window, but for culverts and for formations that
/// are too low to bridge. `channelled` has the heights before any earthwork. `cells` may be null.
void reopen_channels(std::span<const Feature* const> features, const ChannelPosts& channels,
                     const Grid& grid, const Window& window,
                     std::span<const std::int32_t> channelled,
                     const std::function<bool(std::size_t post)>& is_formation,
                     std::span<std::int32_t> heights, Cells* cells);

/// The least height that a line needs at a point of its running surface; -HUGE_VAL if no water is
/// within `reach` of that.
double height_over_water(Watercourses courses, Vec2 point, double reach);

/// As RiverSite::headroom.
Result<std::vector<double>> headroom_under_lines(std::span<const ChannelSection> sections,
                                                 double step, const FeaturesNear& features);

}  // namespace berm
