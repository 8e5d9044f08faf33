#pragma once

#include "earthworks/structures/builder.hpp"
#include "earthworks/structures/surroundings.hpp"

/// The things that are built along a corridor.

namespace berm {

/// All that a part of a corridor is built with.
struct LineWork {
  const Alignment& alignment;
  const BuildingSite& site;
  const Surroundings& surroundings;
  StructureBuilder& builder;
};

/// Pairs of stations.
using Stretch = std::array<double, 2>;

/// The widest cells of ground, in metres, on which sleepers and dashes still show, and rails and
/// lines.
inline constexpr double cell_for_repeats = 2;
inline constexpr double cell_for_lines = 4;

/// Each calls `each_stretch(add)` once, which must call `add(from, to)` for what is wanted.
using EachStretch = std::function<void(const std::function<void(double from, double to)>&)>;
void add_track(const LineWork& work, const EachStretch& each_stretch);
void add_road(const LineWork& work, const EachStretch& each_stretch);

/// Calls `add(start, end)` for the stretches of a repeating pattern that start between two
/// stations.
template <class Add>
void for_each_repeat(const StationLine& line, double from, double to, double pitch, double length,
                     Add add) {
  for (std::int64_t i = ceil_to_int(from / pitch); static_cast<double>(i) * pitch < to; ++i) {
    const double start = static_cast<double>(i) * pitch;
    if ((start + length) * mm_per_metre <= line.end()) add(start, start + length);
  }
}

/// The spans that have a station of any of some stretches, which are in order.
inline std::span<const Span> spans_along(const Alignment& alignment,
                                         std::span<const Stretch> stretches) {
  const std::vector<Span>& spans = alignment.corridor.spans;
  if (stretches.empty()) return {};
  const double slack = alignment.running.verge + to_metres(alignment.mouth_length);
  return {std::ranges::lower_bound(spans, stretches.front()[0] - slack, {}, &Span::to),
          std::ranges::upper_bound(spans, stretches.back()[1] + slack, {}, &Span::from)};
}

/// The top of a deck or a tunnel's floor lies this many metres above its line.
inline constexpr double floor_top = 0.02;

/// Adds such a top, between two laterals. If it is warped, it is creased where the running surface
/// ends, so that the two are warped alike and it stays under that.
inline void add_floor(const LineWork& work, Structure::Material material,
                      std::span<const Frame> frames, double left, double right) {
  work.builder.loft(material, frames, [&](const Frame& frame) {
    const HalfWidths edges = work.surroundings.lift() != nullptr
                                 ? work.alignment.running.edges(frame.section)
                                 : HalfWidths{left, -right};
    return std::array<Vec2, 4>{{{left, floor_top},
                                {std::min(left, edges.left), floor_top},
                                {std::max(right, -edges.right), floor_top},
                                {right, floor_top}}};
  });
}

/// A deck with parapets, and its piers.
Result<void> add_bridge(const LineWork& work, const Span& span);
HalfWidths deck_widths(const Alignment& alignment, const Span& span);

/// A deck wherever a line below, or a river, has taken the ground from under it.
Result<void> add_overpasses(const LineWork& work);

/// The mouths of the culverts under it.
void add_culverts(const LineWork& work);

/// The lining, the portals, and a hood wherever else the bore breaks out of the ground.
Result<void> add_tunnel(const LineWork& work, const Span& span);

/// The stations that a mouth lines, and its bore, from the floor on the left to that on the right.
struct Lining {
  double from;
  double to;
  std::vector<Vec2> bore;
};
std::vector<Lining> linings_of(const Span& tunnel);

/// Half of the width of a mouth's portal, in metres: enough to stand over every cell that can be a
/// hole.
double portal_half_width(const Mouth& mouth, double spacing);

/// How far from a block of its hood the ground can be that shapes it, in metres.
double hood_reach(const Mouth& mouth, double spacing);

/// The walls of a feature that are high enough to be built.
Result<void> add_walls(const Earthwork& feature, const BuildingSite& site,
                       const Surroundings& surroundings, StructureBuilder& builder);

}  // namespace berm
