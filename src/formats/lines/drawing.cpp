// A drawing's header names its unit, but that is often left as its template had it: inches or
// millimetres, on a survey that was drawn in metres.

#include "formats/lines/drawing.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

#include "base/spelling.hpp"
#include "base/vectors.hpp"
#include "formats/text/length_units.hpp"

namespace berm {
namespace {

/// As a user would type it; empty if the header names none.
Result<std::string> declared_unit(const LocalFile& file) {
  const Result<OpenFile> opened = open_bytes(file.gdal_path);
  BERM_TRY(opened);
  std::string header(std::min<std::int64_t>(opened->size, 1 << 16U), '\0');
  BERM_TRY(opened->read(0, header.data(), header.size()));
  std::istringstream words(header.substr(std::min(header.find("$INSUNITS"), header.size())));
  std::string variable;
  int group = 0;
  int code = 0;
  words >> variable >> group >> code;
  const std::map<int, std::string> units{{1, "in"},  {2, "ft"},    {3, "mi"}, {4, "mm"},
                                         {5, "cm"},  {6, "m"},     {7, "km"}, {10, "yd"},
                                         {14, "dm"}, {21, "US ft"}};
  return units.contains(code) ? units.at(code) : "";
}

Result<std::string> unit_of_drawing(const LocalFile& file, const Snapshot& ground,
                                    const FileLines& found) {
  const Result<std::string> declared = declared_unit(file);
  BERM_TRY(declared);
  const double metres = length_unit_in(*declared).value_or(LengthUnit{}).metres;
  if (metres == 1) return "m";
  const auto lands_on_the_world = [&, bounds = ground.bounds()](double scale) {
    return !bounds || std::ranges::any_of(found.lines, [&](const FileLine& line) {
      return std::ranges::any_of(line.points, [&](Vec3 point) {
        return overlap(*bounds, {plan(point) * scale, plan(point) * scale});
      });
    });
  };
  if (lands_on_the_world(metres) != lands_on_the_world(1))
    return lands_on_the_world(1) ? "m" : *declared;
  // Inches are what programs write when nobody has chosen.
  if (*declared == "in") return "m";
  return fail(R"(its header says that it is in {0}, which may be only a template's default; set )"
              R"("unit" to "{0}", or to "m")",
              *declared);
}

/// The ends of arcs are worked out from their angles, so they miss their neighbours a little.
void weld_ends(std::vector<FileLine>& lines) {
  constexpr double cell = 0.002;
  std::map<std::pair<double, double>, Vec2> ends;
  for (FileLine& line : lines) {
    for (Vec3* end : {&line.points.front(), &line.points.back()}) {
      const Vec2 key{std::floor(end->x / cell), std::floor(end->y / cell)};
      auto near = ends.end();
      for (int around = 0; around < 9 && near == ends.end(); ++around) {
        const std::div_t step = std::div(around, 3);
        near = ends.find({key.x + step.rem - 1, key.y + step.quot - 1});
      }
      if (near == ends.end()) near = ends.emplace(std::pair(key.x, key.y), plan(*end)).first;
      *end = {near->second.x, near->second.y, end->z};
    }
  }
}

}  // namespace

Result<void> settle_drawing(const LocalFile& file, const Snapshot& ground,
                            const LineSettings& settings, FileLines& found) {
  // A coordinate system has a unit of its own.
  if (!settings.unit.empty() || settings.crs.empty() || settings.crs == "local") {
    const Result<std::string> name =
        settings.unit.empty() ? unit_of_drawing(file, ground, found) : settings.unit;
    BERM_TRY(name);
    const std::optional<LengthUnit> unit = length_unit_in(*name);
    if (!unit) {
      return fail(R"("unit" is {}; give one such as "m", "mm", "ft" or "US ft")", quote(*name));
    }
    if (settings.unit.empty())
      settings.log(fmt::format(R"(taking its lengths to be in {} ("unit"))", *name));
    for (FileLine& line : found.lines) {
      for (Vec3& point : line.points) point = point * unit->metres;
    }
    found.is_in_metres = true;
    found.metres_in_height = unit->metres;
  }
  weld_ends(found.lines);
  return {};
}

}  // namespace berm
