#include <algorithm>
#include <cmath>

#include <berm/import.hpp>

#include "base/require.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "base/units.hpp"
#include "base/vectors.hpp"
#include "formats/choice.hpp"
#include "formats/gdal/crs.hpp"
#include "formats/gdal/scope.hpp"
#include "formats/lines/stationing.hpp"
#include "formats/lines/ways.hpp"

namespace berm {
namespace {

/// A receiver's fixes that are closer than this many metres say nothing of the way that it went.
constexpr double least_recorded_step = 4;

/// Near enough to list lines by their lengths.
constexpr double metres_per_degree = 111'195;

/// What a file's coordinates mean.
struct LineFrame {
  /// In metres or in degrees; empty for the world's own.
  Crs crs;
  VerticalSystem vertical;
  /// In a unit of the file's plan; 1 for degrees.
  double metres = 1;

  /// About how many metres a unit of x and of y are, near a point.
  Vec2 scale_near(Vec3 point) const {
    if (crs.IsGeographic() == 0) return {metres, metres};
    return {metres_per_degree * std::cos(point.y * radians_per_degree), metres_per_degree};
  }
};

bool seem_to_be_degrees(const FileLines& found, const Snapshot& ground) {
  const auto in_degrees = [](const FileLine& way) {
    return std::ranges::all_of(
        way.points, [](Vec3 point) { return std::abs(point.x) <= 180 && std::abs(point.y) <= 90; });
  };
  return found.are_ways && !found.is_in_metres && std::ranges::all_of(found.lines, in_degrees) &&
         (!ground.crs().empty() || plan_length(found.lines.front().points) < 1);
}

Result<LineFrame> frame_of(const FileLines& found, const Snapshot& ground,
                           const LineSettings& settings) {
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

double metres_along(const FileLine& line, const LineFrame& frame) {
  if (line.stated_length > 0) return line.stated_length;
  FileLine copy = line;
  if (line.read_design && !line.read_design(copy)) return 0;
  if (copy.points.empty()) return 0;
  const Vec2 scale = frame.scale_near(copy.points.front());
  for (Vec3& point : copy.points) point = {point.x * scale.x, point.y * scale.y, 0};
  return plan_length(copy.points);
}

/// A way whose name the joined lines have lost is joined only to others of that name.
std::vector<FileLine> joined_for(std::vector<FileLine> ways, const LineFrame& frame,
                                 const std::string& select) {
  const Vec2 scale = frame.scale_near(ways.front().points.front());
  std::vector<FileLine> lines = join_ways(ways, scale.x / scale.y);
  if (select.empty() || std::ranges::count(lines, select, &FileLine::name) > 0) return lines;
  std::erase_if(ways, [&](const FileLine& way) { return way.name != select; });
  return ways.empty() ? lines : join_ways(ways, scale.x / scale.y);
}

Result<FileLine> choose_line(const std::vector<FileLine>& lines, const LineFrame& frame,
                             const std::string& select) {
  const auto primaries = std::ranges::count(lines, false, &FileLine::is_secondary);
  if (select.empty() && (primaries == 1 || lines.size() == 1))
    return *std::ranges::min_element(lines, {}, &FileLine::is_secondary);
  std::vector<Choice> choices;
  for (const FileLine& line : lines) {
    const double metres = metres_along(line, frame);
    const double rank = line.is_secondary ? -1 / (1 + metres) : metres;
    choices.push_back({line.name, fmt::format("{:.0f} m", metres), line.ids, rank});
  }
  const std::size_t longest =
      std::ranges::max_element(choices, {}, &Choice::rank) - choices.begin();
  const Result<std::size_t> chosen =
      choose(choices, select, {"line", R"(set "select" to "longest" or to)"});
  if (!chosen && select != "longest") return chosen.error();
  return lines[chosen ? *chosen : longest];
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

Result<void> project_line(FileLine& line, const LineFrame& frame, const Snapshot& ground,
                          const Log& log) {
  std::vector<Vec2> places;
  places.reserve(line.points.size());
  for (const Vec3& point : line.points) places.push_back(plan(point) * frame.metres);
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
  for (std::size_t i = 0; i < places.size(); ++i)
    line.points[i] = {places[i].x, places[i].y, line.points[i].z};
  return {};
}

/// Drops the fixes that stand still or double back.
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

Result<Corridor> corridor_among(FileLines found, const Snapshot& ground,
                                const LineSettings& settings) {
  std::erase_if(found.lines,
                [](const FileLine& line) { return line.points.size() < 2 && !line.read_design; });
  if (found.lines.empty()) return fail("has no line in it");
  BERM_TRY(require_range("\"z_scale\"", settings.z_scale.value_or(1), -1e6, 1e6));
  const Result<LineFrame> frame = frame_of(found, ground, settings);
  BERM_TRY(frame);
  if (found.are_ways) found.lines = joined_for(std::move(found.lines), *frame, settings.select);
  Result<FileLine> chosen = choose_line(found.lines, *frame, settings.select);
  BERM_TRY(chosen);
  FileLine& line = *chosen;
  if (line.read_design) BERM_TRY(line.read_design(line));
  if (line.points.size() < 2) return fail("its line has no length");
  for (const std::string& note : line.notes) settings.log(note);
  BERM_TRY(settle_heights(line, found, *frame, settings));
  BERM_TRY(project_line(line, *frame, ground, settings.log));

  Corridor corridor{.name = line.name,
                    .points = found.is_recorded ? steadied(line.points) : line.points,
                    .start_station = line.start_station,
                    .curve_radius = settings.curve_radius,
                    .transition = settings.transition,
                    .running = line.running};
  if (!line.has_heights)
    corridor.profile = Profile{.max_grade = line.running == Corridor::Running::road ? 0.08 : 0.025};
  BERM_TRY(give_stations(line, corridor));
  return corridor;
}

}  // namespace

Result<Corridor> read_line(const std::filesystem::path& file, const Snapshot& ground,
                           const LineSettings& settings) {
  const GdalScope gdal;
  LineSettings own = settings;
  own.log = [&](std::string_view line) {
    if (settings.log) settings.log(fmt::format("{}: {}", file.string(), line));
  };
  Result<FileLines> found = read_lines(file, ground, own);
  BERM_TRY(found);
  Result<Corridor> corridor = corridor_among(std::move(*found), ground, own);
  return corridor ? std::move(corridor) : within(file.string(), corridor.error());
}

}  // namespace berm
