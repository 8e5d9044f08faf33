#include "formats/lines/line_frame.hpp"

#include <algorithm>

#include "base/require.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

/// A receiver's fixes that are closer than this many metres say nothing of the way that it went.
constexpr double least_recorded_step = 4;

bool seem_to_be_degrees(const FileLines& found, const Snapshot& ground) {
  const auto in_degrees = [](const FileLine& way) {
    return std::ranges::all_of(
        way.points, [](Vec3 point) { return std::abs(point.x) <= 180 && std::abs(point.y) <= 90; });
  };
  return found.are_ways && !found.is_in_metres && std::ranges::all_of(found.lines, in_degrees) &&
         (!ground.crs().empty() || plan_length(found.lines.front().points) < 1);
}

}  // namespace

Result<LineFrame> frame_of(FileLines& found, const Snapshot& ground, const LineSettings& settings) {
  std::erase_if(found.lines,
                [](const FileLine& line) { return line.points.size() < 2 && !line.read_design; });
  if (found.lines.empty()) return fail("has no line in it");
  BERM_TRY(require_range("\"z_scale\"", settings.z_scale.value_or(1), -1e6, 1e6));
  std::string name = settings.crs.empty() ? found.crs : settings.crs;
  if (name.empty() && seem_to_be_degrees(found, ground)) name = degrees_crs;
  const Result<Crs> crs = parse_crs(name);
  if (!crs && !settings.crs.empty()) return within("\"crs\"", crs.error());
  if (!crs && !ground.crs().empty()) {
    return fail(R"(its coordinate system {} is not a known one; set "crs" to the right one, such )"
                R"(as "EPSG:32632", or to "local" for the world's own)",
                quote(name));
  }
  LineFrame frame{crs ? *crs : Crs()};
  frame.vertical = take_vertical(frame.crs);
  const double metres = convert_to_metres(frame.crs);
  frame.metres = found.is_in_metres ? 1 : metres;
  if (frame.crs.IsGeographic() != 0 && ground.crs().empty()) {
    return fail(
        R"(is in degrees, and the world has no coordinate system to project them into; import the )"
        R"(world with --crs, or if these are metres set "crs" to "local")");
  }
  if (frame.crs.IsLocal() != 0 || ground.crs().empty()) frame.crs.Clear();
  return frame;
}

Result<void> settle_heights(FileLine& line, const FileLines& found, const LineFrame& frame,
                            const LineSettings& settings) {
  line.has_heights = line.has_heights && settings.with_heights;
  if (line.has_heights && found.zero_means_none &&
      std::ranges::all_of(line.points, [](Vec3 point) { return point.z == 0; })) {
    line.has_heights = false;
    settings.log("all of its heights are 0; taking that to mean none");
  }
  double scale = line.has_heights ? 1 : 0;
  if (settings.z_scale) {
    scale *= *settings.z_scale / found.metres_in_height.value_or(1);
  } else if (!found.metres_in_height && frame.vertical.metres) {
    scale *= frame.vertical.is_downward ? -*frame.vertical.metres : *frame.vertical.metres;
  } else if (!found.metres_in_height && frame.metres != 1 && line.has_heights) {
    return fail(
        R"(its coordinates are in units of {0:.10g} m, and it does not say what its heights are )"
        R"(in; set "z_scale" to {0:.10g} if they are in the same unit, or to 1 for metres)",
        frame.metres);
  }
  for (Vec3& point : line.points) point.z = scale == 0 ? 0 : point.z * scale;
  return {};
}

Result<void> project_lines(std::span<FileLine> lines, const LineFrame& frame,
                           const Snapshot& ground, const Log& log) {
  std::vector<Vec2> places;
  for (const FileLine& line : lines) {
    for (const Vec3& point : line.points) places.push_back(plan(point) * frame.metres);
  }
  if (frame.metres != 1) {
    log(fmt::format("its coordinates are in units of {:.10g} m; converting them to metres",
                    frame.metres));
  }
  if (!frame.crs.IsEmpty()) {
    const Result<Crs> to = parse_crs(ground.crs());
    BERM_TRY(to);
    if (!same(frame.crs, *to))
      log(fmt::format("projecting it from {} to the world's {}", name_of(frame.crs), name_of(*to)));
    BERM_TRY(project(places, frame.crs, *to));
  }
  const Vec2* place = places.data();
  for (FileLine& line : lines) {
    for (Vec3& point : line.points) {
      point = {place->x, place->y, point.z};
      ++place;
    }
  }
  return {};
}

std::vector<Vec3> steadied(const std::vector<Vec3>& fixes) {
  std::vector<Vec3> points;
  for (const Vec3& fix : fixes) {
    const auto doubles_back = [&] {
      const Vec2 step = plan(fix - points.back());
      return length(step) < 3 * least_recorded_step && points.size() > 1 &&
             dot(step, plan(points.back() - points[points.size() - 2])) < 0;
    };
    if (points.empty() ||
        (length(plan(fix - points.back())) >= least_recorded_step && !doubles_back()))
      points.push_back(fix);
  }
  return points;
}

}  // namespace berm
