#include "render/drivers_view.hpp"

#include <algorithm>

#include "base/spelling.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

/// In metres: the eye over the formation in a cab and in a car, and how far ahead it looks.
constexpr double cab_height = 2.8;
constexpr double car_height = 1.4;
constexpr double gaze = 25;

constexpr double station_tolerance = 0.002;

/// Metres from the line's start; nothing if it has no such station.
std::optional<double> distance_at(std::span<const Station> line, double station) {
  for (std::size_t i = 0; i + 1 < line.size(); ++i) {
    const Station& from = line[i];
    const Station& to = line[i + 1];
    const double run = to.distance - from.distance;
    const double past = std::abs(station - from.station);
    const double short_of = std::abs(to.station - station);
    // Stations count up or down, and jump at an equation, which may lie anywhere between two rows.
    if (std::abs(std::abs(to.station - from.station) - run) <= station_tolerance) {
      if (past + short_of <= run + 2 * station_tolerance) return from.distance + past;
    } else if (std::min(past, short_of) <= run) {
      return past < short_of ? from.distance : to.distance;
    }
  }
  return std::nullopt;
}

/// Beyond its end, it runs straight on.
Vec3 point_at(std::span<const Station> line, double distance) {
  const auto to =
      std::ranges::lower_bound(line.begin() + 1, line.end() - 1, distance, {}, &Station::distance);
  const Station& from = to[-1];
  return from.position + (to->position - from.position) *
                             ((distance - from.distance) / (to->distance - from.distance));
}

}  // namespace

Result<Camera> camera_along(const Snapshot& ground, const DriversView& view,
                            const RenderSettings& settings) {
  if (settings.eye || settings.look)
    return fail("a driver's view takes no eye and no point to look at; leave those out");
  const Result<Corridor> corridor = ground.corridor(view.corridor);
  BERM_TRY(corridor);
  const Result<std::vector<Station>> ends = ground.stations(view.corridor, limits::coordinate);
  BERM_TRY(ends);
  const Result<std::vector<Station>> line =
      ground.stations(view.corridor, std::max(1.0, ends->back().distance / 200e3));
  BERM_TRY(line);
  const double station = view.station.value_or(line->front().station);
  const std::optional<double> distance = distance_at(*line, station);
  if (!distance) {
    return fail("{} has no station {}; it runs from {} to {}", quote(view.corridor), station,
                line->front().station, line->back().station);
  }
  const Vec3 up{0, 0, corridor->running == Corridor::Running::track ? cab_height : car_height};
  return Camera(point_at(*line, *distance) + up, point_at(*line, *distance + gaze) + up, settings);
}

}  // namespace berm
