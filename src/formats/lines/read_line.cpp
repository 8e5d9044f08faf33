#include <algorithm>
#include <cmath>

#include <berm/import.hpp>

#include "base/require.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "base/units.hpp"
#include "base/vectors.hpp"
#include "formats/choice.hpp"
#include "formats/gdal/scope.hpp"
#include "formats/lines/line_frame.hpp"
#include "formats/lines/stationing.hpp"
#include "formats/lines/ways.hpp"

namespace berm {
namespace {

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
  if (!chosen && select == "all")
    return fail(R"(a corridor is one line; to lay all of them, use "op": "network")");
  if (!chosen && select != "longest") return chosen.error();
  return lines[chosen ? *chosen : longest];
}

Result<Corridor> corridor_among(FileLines found, const Snapshot& ground,
                                const LineSettings& settings) {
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
  BERM_TRY(project_lines({&line, 1}, *frame, ground, settings.log));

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
  LineRequest own{settings};
  own.log = [&](std::string_view line) {
    if (settings.log) settings.log(fmt::format("{}: {}", file.string(), line));
  };
  Result<FileLines> found = read_lines(file, ground, own);
  BERM_TRY(found);
  Result<Corridor> corridor = corridor_among(std::move(*found), ground, own);
  return corridor ? std::move(corridor) : within(file.string(), corridor.error());
}

}  // namespace berm
