#include <algorithm>
#include <cmath>

#include <berm/import.hpp>
#include <berm/text.hpp>

#include "base/spelling.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "formats/gdal/crs.hpp"
#include "formats/gdal/scope.hpp"
#include "formats/lines/line.hpp"
#include "formats/lines/stationing.hpp"
#include "formats/text/table.hpp"

namespace berm {
namespace {

/// A receiver's fixes that are closer than this many metres say nothing of the way that it went.
constexpr double least_recorded_step = 4;

constexpr std::size_t most_lines_listed = 8;

Result<FileLines> read_rows(std::string_view text, const Log& log) {
  constexpr std::array<std::string_view, 3> columns{"x", "y", "z"};
  FileLines found;
  FileLine& line = found.lines.emplace_back();
  const TableLayout layout{.columns = columns, .required = 2, .takes_degrees = true};
  BERM_TRY(read_table(text, layout, log, [&](const TableRow& read) -> Result<void> {
    if (read.is_in_degrees) found.crs = degrees_crs;
    const std::span<const double> row = read.values;
    if (line.points.empty()) line.has_heights = !std::isnan(row[2]);
    if (line.has_heights == std::isnan(row[2])) return fail("give z in every row, or in none");
    line.points.push_back({row[0], row[1], line.has_heights ? row[2] : 0});
    return {};
  }));
  return found;
}

Result<FileLines> read_lines(const std::string& text, const Snapshot& ground, const Log& log) {
  const std::size_t first =
      text.find_first_not_of(std::string_view(" \t\r\n\xEF\xBB\xBF\xFE\xFF\0", 10));
  const char opening = first == std::string::npos ? ' ' : text[first];
  if (opening == '{') return read_geojson(text, !ground.crs().empty());
  if (opening != '<') return read_rows(text, log);
  Result<Xml> xml = Xml::parse(text);
  BERM_TRY(xml);
  const std::string_view root = local_name(xml->root());
  if (root == "LandXML") return read_landxml(*xml);
  if (root == "OpenDRIVE") return read_opendrive(*xml);
  if (root == "gpx") return read_gpx(*xml);
  return fail("is XML with the root <{}>; a line is read from LandXML, OpenDRIVE or GPX", root);
}

Result<void> project(FileLines& found, const Snapshot& ground, const Log& log) {
  if (found.crs.empty()) return {};
  const GdalScope gdal;
  Result<Crs> from = parse_crs(found.crs);
  const double metres = from ? convert_to_metres(*from) : 1;
  if (metres != 1 && found.is_unconverted) {
    log(
        fmt::format("its coordinates are in units of {:.10g} m; converting them to metres, and "
                    "taking any heights for metres",
                    metres));
    for (FileLine& line : found.lines) {
      for (Vec3& point : line.points) point = {point.x * metres, point.y * metres, point.z};
    }
  }
  if (ground.crs().empty()) {
    if (!from || from->IsGeographic() == 0) return {};
    return fail(
        "is in degrees, and the world has no coordinate system to project them into; import it "
        "with --crs");
  }
  BERM_TRY(from);
  const Result<Crs> to = parse_crs(ground.crs());
  BERM_TRY(to);
  if (same(*from, *to)) return {};
  log(fmt::format("projecting it from {} to the world's {}", name_of(*from), name_of(*to)));
  const std::unique_ptr<OGRCoordinateTransformation> transform(
      OGRCreateCoordinateTransformation(&*from, &*to));
  for (FileLine& line : found.lines) {
    for (Vec3& point : line.points) {
      if (!transform || transform->Transform(1, &point.x, &point.y) == 0)
        return gdal_error("cannot be projected into the world's coordinate system");
    }
  }
  return {};
}

/// The lines are in the order of their file.
Result<const FileLine*> choose(const std::vector<FileLine>& lines, const std::string& select) {
  if (lines.empty()) return fail("has no line in it");
  const auto size = [](const FileLine& line) { return plan_length(line.points); };
  if (select.empty() && lines.size() == 1) return lines.data();
  if (std::ranges::count(lines, select, &FileLine::name) == 1 && !select.empty())
    return &*std::ranges::find(lines, select, &FileLine::name);
  if (select == "longest") return &*std::ranges::max_element(lines, {}, size);
  std::vector<std::pair<double, std::size_t>> by_length;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (select == std::to_string(i + 1)) return &lines[i];
    by_length.emplace_back(-size(lines[i]), i);
  }
  std::ranges::sort(by_length);
  std::string list;
  for (const auto& [metres, i] :
       std::span(by_length).first(std::min(lines.size(), most_lines_listed))) {
    list += fmt::format("{}{}{} ({:.0f} m)", list.empty() ? "" : ", ", i + 1,
                        lines[i].name.empty() ? "" : " " + quote(lines[i].name), -metres);
  }
  return fail(R"(has {} line{}{}; set "select" to a name, a number or "longest": {}{})",
              lines.size(), lines.size() == 1 ? "" : "s",
              select.empty() ? "" : ", and not just one is " + quote(select), list,
              lines.size() > most_lines_listed ? ", ..." : "");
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

Result<Corridor> corridor_in(const std::string& text, const Snapshot& ground,
                             const LineSettings& settings, const Log& log) {
  Result<FileLines> found = read_lines(text, ground, log);
  BERM_TRY(found);
  std::erase_if(found->lines, [](const FileLine& line) { return line.points.size() < 2; });
  BERM_TRY(project(*found, ground, log));
  const Result<const FileLine*> chosen = choose(found->lines, settings.select);
  BERM_TRY(chosen);
  const FileLine& line = **chosen;
  for (const std::string& note : line.notes) log(note);
  Corridor corridor{.name = line.name,
                    .points = found->is_recorded ? steadied(line.points) : line.points,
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
  const Log log = [&](std::string_view line) {
    if (settings.log) settings.log(fmt::format("{}: {}", file.string(), line));
  };
  const Result<std::string> text = read_text(file);
  BERM_TRY(text);
  Result<Corridor> corridor = corridor_in(*text, ground, settings, log);
  return corridor ? std::move(corridor) : within(file.string(), corridor.error());
}

}  // namespace berm
