#include <algorithm>

#include "earthworks/structures/parts.hpp"

namespace berm {
namespace {

using Material = Structure::Material;

// All in metres.
constexpr double half_gauge = 0.7175;
constexpr double track_centres = 4;
constexpr double sleeper_pitch = 0.65;
constexpr double ballast_depth = 0.35;
constexpr double road_depth = 0.08;
constexpr double dash = 3;

/// Calls `add(frames)` for the stretches of a repeating pattern that start between two stations.
template <class Add>
void for_each_repeat(const StationLine& line, double from, double to, double pitch, double length,
                     Add add) {
  for (std::int64_t i = ceil_to_int(from / pitch); static_cast<double>(i) * pitch < to; ++i) {
    const double start = static_cast<double>(i) * pitch;
    if ((start + length) * mm_per_metre <= line.end())
      add(std::array{Frame::at(line, start), Frame::at(line, start + length)});
  }
}

std::array<Vec2, 4> trapezium(double middle, double foot, double top, double low, double high) {
  return {{{middle + foot, low}, {middle + top, high}, {middle - top, high}, {middle - foot, low}}};
}

void add_track(const StationLine& line, double from, double to, double middle, double half_width,
               StructureBuilder& builder) {
  const std::vector<Frame> frames = frames_between(line, from, to);
  const std::vector<double> centres =
      half_width >= 4.5 ? std::vector{track_centres / 2, -track_centres / 2} : std::vector{0.0};
  const double shoulder = centres.front() + 1.7;
  builder.sweep(Material::ballast, frames,
                trapezium(middle, shoulder + 0.7, shoulder, -0.05, ballast_depth));
  for (const double centre : centres) {
    for (const double rail : {half_gauge + 0.035, -half_gauge - 0.035}) {
      builder.sweep(
          Material::rail, frames,
          trapezium(middle + centre + rail, 0.07, 0.035, ballast_depth, ballast_depth + 0.2));
    }
    const double top = ballast_depth + 0.03;
    for_each_repeat(line, from, to, sleeper_pitch, 0.26, [&](std::span<const Frame> sleeper) {
      builder.sweep(Material::sleeper, sleeper,
                    std::array{Vec2{middle + centre + 1.3, top}, Vec2{middle + centre - 1.3, top}});
    });
  }
}

void add_road(const StationLine& line, double from, double to, double middle, double half_width,
              StructureBuilder& builder) {
  const std::vector<Frame> frames = frames_between(line, from, to);
  builder.sweep(Material::asphalt, frames,
                trapezium(middle, half_width + 0.15, half_width, -0.05, road_depth));
  const auto stripe = [&](std::span<const Frame> along, double lateral) {
    builder.sweep(Material::marking, along,
                  std::array{Vec2{lateral + 0.07, road_depth + 0.015},
                             Vec2{lateral - 0.07, road_depth + 0.015}});
  };
  if (half_width < 2) return;
  stripe(frames, middle + half_width - 0.25);
  stripe(frames, middle - half_width + 0.25);
  for_each_repeat(line, from, to, 3 * dash, dash,
                  [&](std::span<const Frame> along) { stripe(along, middle); });
}

}  // namespace

void add_running_surface(const Alignment& alignment, double from, double to, double spacing,
                         StructureBuilder& builder) {
  const double middle = to_metres(alignment.section.left - alignment.section.right) / 2;
  const double half_width = to_metres(alignment.section.left + alignment.section.right) / 2;
  if (alignment.running == Corridor::Running::track)
    add_track(alignment.line, from, to, middle, half_width, builder);
  // A verge keeps the road clear of the cells that a batter has a post in.
  if (alignment.running == Corridor::Running::road) {
    add_road(alignment.line, from, to, middle,
             std::max(half_width - step_width * spacing, half_width / 2), builder);
  }
}

}  // namespace berm
