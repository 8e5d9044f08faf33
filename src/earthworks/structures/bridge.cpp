#include <algorithm>

#include "base/try.hpp"
#include "earthworks/structures/parts.hpp"

namespace berm {
namespace {

// All in metres.
constexpr double pier_pitch = 28;
constexpr double slab = 0.55;
constexpr double girder = 2.1;
constexpr double parapet = 0.9;

}  // namespace

Result<void> add_bridge(const Alignment& alignment, const Span& span, const BuildingSite& site,
                        StructureBuilder& builder) {
  constexpr auto concrete = Structure::Material::concrete;
  const HalfWidths formation =
      widest(alignment.line.station_tables().sections, station_mm(span.from), station_mm(span.to));
  const double middle = formation.middle();
  const double half = std::max(1.0, formation.mean());
  // The deck rests on the ground's last level cells.
  const double bearing = step_width * site.spacing;
  const std::vector<Frame> deck =
      frames_between(alignment.line, span.from - bearing, span.to + bearing);
  builder.add_block(concrete, deck, {middle + half, -slab}, {middle - half, 0.02});
  builder.add_block(concrete, deck, {middle + half * 0.6, -girder}, {middle - half * 0.6, -slab});
  builder.add_block(concrete, deck, {middle + half + 0.3, -slab}, {middle + half, parapet});
  builder.add_block(concrete, deck, {middle - half, -slab}, {middle - half - 0.3, parapet});

  const std::int64_t bays = ceil_to_int((span.to - span.from) / pier_pitch);
  for (std::int64_t pier = 1; pier < bays; ++pier) {
    const double station =
        span.from + (span.to - span.from) * static_cast<double>(pier) / static_cast<double>(bays);
    const std::array frames{Frame::at(alignment.line, station - 1),
                            Frame::at(alignment.line, station + 1)};
    std::vector<Vec2> corners;
    for (const Frame& frame : frames) {
      for (const double side : {-0.5, 0.5})
        corners.push_back(plan(frame.point({middle + half * side, 0})));
    }
    if (!overlap(builder.area(), grown({corners[0], corners[0]}, half + 3))) continue;
    const auto& coarse = builder.coarse();
    std::array<double, 4> ground{};
    BERM_TRY((coarse ? coarse->below : site.ground)(corners, ground));
    // Coarse ground sinks a little as it morphs.
    const double buried = coarse ? 1 + coarse->cell : 1;
    double foot = -girder;
    for (const double height : ground)
      foot = std::fmin(foot, height - frames[0].position.z - buried);
    if (foot < -girder) {
      builder.add_block(concrete, frames, {middle + half * 0.5, foot},
                        {middle - half * 0.5, -girder});
    }
  }
  return {};
}

}  // namespace berm
