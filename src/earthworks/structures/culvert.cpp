// Each mouth is a headwall with an opening for the stream. It is thick enough to hide the cells in
// which the ground steps from the bed up to the embankment.

#include "earthworks/junctions/river_crossings.hpp"
#include "earthworks/structures/parts.hpp"

namespace berm {
namespace {

// All in metres.
constexpr double lintel = 0.45;
/// How far the opening goes in before the ground may start.
constexpr double recess = 0.6;

void add_headwall(const LineWork& work, const Culvert& culvert, const ChannelSection& mouth,
                  double outward) {
  const double half_step = step_width * work.site.spacing;
  const auto frame_at = [&](double along) {
    const Vec2 at = mouth.centre + mouth.direction * along;
    return Frame{.position = {at.x, at.y, mouth.level},
                 .left = left_of(mouth.direction),
                 .station = mouth.distance + along};
  };
  const std::array frames{frame_at(-half_step - (outward < 0 ? recess : 0)),
                          frame_at(half_step + (outward > 0 ? recess : 0))};
  const double roof = culvert.height_at(mouth);
  const double top = std::min(roof + lintel, culvert.crossing.z - mouth.level - to_metres(20));
  if (top <= roof) return;
  const double side = mouth.half_width;
  const double wing = side + 1.25 * top + work.site.spacing;
  const double foot = -mouth.depth - 1;
  constexpr auto masonry = Structure::Material::masonry;
  work.builder.add_block(masonry, frames, {wing, foot}, {side, top});
  work.builder.add_block(masonry, frames, {side, roof}, {-side, top});
  work.builder.add_block(masonry, frames, {-side, foot}, {-wing, top});
}

}  // namespace

void add_culverts(const LineWork& work) {
  if (work.surroundings.rivers().empty()) return;
  const Area around = grown(work.builder.area(), widest_culvert + 3 * work.site.spacing);
  for (const Culvert& culvert : find_culverts(work.alignment, work.surroundings.rivers(), around)) {
    work.builder.set_finish({nullptr, &work.surroundings.clearways(true)});
    add_headwall(work, culvert, culvert.mouths[0], -1);
    add_headwall(work, culvert, culvert.mouths[1], 1);
    work.builder.set_finish({});
  }
}

}  // namespace berm
