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

/// The widest cells of ground, in metres, on which sleepers and dashes still show, and rails and
/// lines.
constexpr double cell_for_repeats = 2;
constexpr double cell_for_lines = 4;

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

/// From afar it is its top alone, at its mean width.
std::vector<Vec2> trapezium(const StructureBuilder& builder, double middle, double foot, double top,
                            double low, double high) {
  if (!builder.is_finer_than(widest_true_cell))
    return {{middle + (foot + top) / 2, high}, {middle - (foot + top) / 2, high}};
  return {{middle + foot, low}, {middle + top, high}, {middle - top, high}, {middle - foot, low}};
}

void add_track(const StationLine& line, double from, double to, double middle, double half_width,
               StructureBuilder& builder) {
  const std::vector<Frame> frames = frames_between(line, from, to);
  const std::vector<double> centres =
      half_width >= 4.5 ? std::vector{track_centres / 2, -track_centres / 2} : std::vector{0.0};
  const double shoulder = centres.front() + 1.7;
  builder.sweep(Material::ballast, frames,
                trapezium(builder, middle, shoulder + 0.7, shoulder, -0.05, ballast_depth));
  if (!builder.is_finer_than(cell_for_lines)) return;
  for (const double centre : centres) {
    for (const double rail : {half_gauge + 0.035, -half_gauge - 0.035}) {
      builder.sweep(Material::rail, frames,
                    trapezium(builder, middle + centre + rail, 0.07, 0.035, ballast_depth,
                              ballast_depth + 0.2));
    }
    if (!builder.is_finer_than(cell_for_repeats)) continue;
    const double top = ballast_depth + 0.03;
    for_each_repeat(line, from, to, sleeper_pitch, 0.26, [&](std::span<const Frame> sleeper) {
      builder.sweep(Material::sleeper, sleeper,
                    std::array{Vec2{middle + centre + 1.3, top}, Vec2{middle + centre - 1.3, top}});
    });
  }
}

void add_road(const StationLine& line, double from, double to, double spacing,
              StructureBuilder& builder) {
  // A verge keeps the road clear of the cells that a batter has a post in.
  const auto half_width = [&](HalfWidths formation) {
    return std::max(formation.mean() - step_width * spacing, formation.mean() / 2);
  };
  const std::vector<Frame> frames = frames_between(line, from, to);
  builder.loft(Material::asphalt, frames, [&](const Frame& frame) {
    const double half = half_width(frame.formation);
    return trapezium(builder, frame.formation.middle(), half + 0.15, half, -0.05, road_depth);
  });
  if (half_width(narrowest(line.station_tables().sections)) < 2 ||
      !builder.is_finer_than(cell_for_lines))
    return;
  const auto stripe = [&](std::span<const Frame> along, double leftward) {
    builder.loft(Material::marking, along, [&](const Frame& frame) {
      const double lateral =
          frame.formation.middle() + leftward * (half_width(frame.formation) - 0.25);
      return std::array{Vec2{lateral + 0.07, road_depth + 0.015},
                        Vec2{lateral - 0.07, road_depth + 0.015}};
    });
  };
  stripe(frames, 1);
  stripe(frames, -1);
  if (!builder.is_finer_than(cell_for_repeats)) return;
  for_each_repeat(line, from, to, 3 * dash, dash,
                  [&](std::span<const Frame> along) { stripe(along, 0); });
}

}  // namespace

void add_running_surface(const Alignment& alignment, double from, double to, double spacing,
                         StructureBuilder& builder) {
  const StationLine& line = alignment.line;
  if (alignment.corridor.running == Corridor::Running::track) {
    const HalfWidths formation = narrowest(line.station_tables().sections);
    add_track(line, from, to, formation.middle(), formation.mean(), builder);
  }
  if (alignment.corridor.running == Corridor::Running::road)
    add_road(line, from, to, spacing, builder);
}

}  // namespace berm
