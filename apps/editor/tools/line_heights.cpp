#include "editor/tools/line_heights.hpp"

#include <algorithm>
#include <cmath>

namespace berm::editor {
namespace {

/// Heights that are set within this many metres of each other are one.
constexpr double height_reach = 30;

/// Of a line whose heights are those of its points.
Result<std::vector<Level>> levels_of_points(const Snapshot& ground, const Corridor& line) {
  std::vector<Level> levels;
  for (const Vec3 point : line.points) {
    const Result<std::vector<LinePoint>> near =
        ground.locate({point.x, point.y}, 10 * height_reach);
    if (!near) return near.error();
    const auto own = std::ranges::find(*near, line.name, &LinePoint::feature);
    if (own != near->end() && (levels.empty() || own->station > levels.back().station + 0.01))
      levels.push_back({own->station, own->position.z});
  }
  return levels;
}

void set_level(std::vector<Level>& levels, Form::Height wanted) {
  const double first = levels.front().station;
  const double last = levels.back().station;
  std::erase_if(levels, [&](const Level& level) {
    const bool is_end = level.station == first || level.station == last;
    return std::abs(level.station - wanted.station) < (is_end ? 1 : height_reach);
  });
  for (Level& level : levels)
    level.curve_length = std::min(level.curve_length, std::abs(level.station - wanted.station));
  const auto next = std::ranges::upper_bound(levels, wanted.station, {}, &Level::station);
  const bool is_between = next != levels.begin() && next != levels.end();
  const double room =
      is_between ? std::min(next->station - wanted.station, wanted.station - next[-1].station) : 0;
  levels.insert(next, {wanted.station, wanted.height, std::floor(0.9 * room)});
}

}  // namespace

void pin_height(Profile& profile, Form::Height wanted) {
  std::erase_if(profile.pins,
                [&](const auto& pin) { return std::abs(pin[0] - wanted.station) < height_reach; });
  profile.pins.push_back({wanted.station, wanted.height});
  std::ranges::sort(profile.pins);
}

Plan with_height(const std::string& name, Form::Height wanted, const Fitting& fitting) {
  return [=](const Snapshot& ground) -> Result<std::vector<Edit>> {
    Result<Corridor> line = ground.corridor(name);
    if (!line) return line.error();
    if (line->levels.empty()) {
      Result<std::vector<Level>> levels = levels_of_points(ground, *line);
      if (!levels) return levels.error();
      line->levels = std::move(*levels);
    }
    set_level(line->levels, wanted);
    if (line->closed && wanted.station <= line->levels.front().station)
      line->levels.back().height = wanted.height;
    if (line->closed) line->levels.front().height = line->levels.back().height;
    fitting.apply_to(*line);
    return std::vector<Edit>{std::move(*line)};
  };
}

}  // namespace berm::editor
