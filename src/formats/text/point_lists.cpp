#include "formats/text/point_lists.hpp"

#include <array>
#include <cmath>

#include <berm/limits.hpp>

#include "base/require.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "base/utf8.hpp"
#include "formats/text/table.hpp"

namespace berm {
namespace {

/// Reads rows whose first two columns are a position, which `place` gives to the item of each row
/// again, projected, if they turn out to be in degrees.
Result<void> read_places(std::string_view rows, const TableLayout& layout, const Log& log,
                         const std::string& crs, const FileReaders& readers,
                         const std::function<Result<void>(const TableRow&)>& take,
                         const std::function<void(std::size_t row, Vec2 at)>& place) {
  std::vector<Vec2> degrees;
  BERM_TRY(read_table(rows, layout, log, [&](const TableRow& row) {
    if (row.is_in_degrees) degrees.push_back({row.values[0], row.values[1]});
    return take(row);
  }));
  if (degrees.empty()) return {};
  if (crs.empty()) {
    return fail(
        "the columns are latitude and longitude, and the world has no coordinate system to "
        "project them into; give x and y");
  }
  if (!readers.project_degrees) {
    return fail(ErrorCode::unavailable,
                "this program does not project latitude and longitude; give x and y");
  }
  BERM_TRY(readers.project_degrees(degrees, crs));
  for (std::size_t row = 0; row < degrees.size(); ++row) place(row, degrees[row]);
  return {};
}

}  // namespace

Result<std::vector<Vec2>> read_point_rows(std::string_view rows, const Log& log,
                                          const std::string& crs, const FileReaders& readers) {
  constexpr std::array<std::string_view, 3> columns{"x", "y", "z"};
  std::vector<Vec2> points;
  std::size_t with_height = 0;
  const auto take = [&](const TableRow& line) {
    const std::span<const double> row = line.values;
    points.push_back({row[0], row[1]});
    with_height += std::isnan(row[2]) ? 0 : 1;
    return require_position("the point", points.back());
  };
  BERM_TRY(read_places(rows, {columns, 2}, log, crs, readers, take,
                       [&](std::size_t row, Vec2 at) { points[row] = at; }));
  if (with_height > 0 && log) {
    log(fmt::format("{} of {} rows have a third value, which is taken for z and not used",
                    with_height, points.size()));
  }
  return points;
}

Result<std::vector<Placement>> read_placement_rows(std::string_view rows, const Placement& usual,
                                                   const Log& log, const std::string& crs,
                                                   const FileReaders& readers) {
  constexpr std::array<std::string_view, 8> columns{"x",       "y",     "z",     "offset",
                                                    "heading", "scale", "pitch", "roll"};
  std::vector<Placement> placements;
  bool has_heights = false;
  const auto take = [&](const TableRow& line) -> Result<void> {
    const std::span<const double> row = line.values;
    const auto value_or = [&](std::size_t column, double otherwise) {
      return std::isnan(row[column]) ? otherwise : row[column];
    };
    if (!is_utf8(line.label, [](std::uint32_t /*code*/) { return true; }))
      return fail("the type {} is not in UTF-8; save the file as UTF-8", quote(line.label));
    has_heights = has_heights || !std::isnan(row[2]);
    placements.push_back({{row[0], row[1]},
                          value_or(3, usual.offset),
                          value_or(4, usual.heading),
                          value_or(6, usual.pitch),
                          value_or(7, usual.roll),
                          std::isnan(row[5]) ? usual.scale : Vec3{row[5], row[5], row[5]},
                          std::string(line.label)});
    return require_position("the point", placements.back().at);
  };
  BERM_TRY(read_places(rows, {columns, 2, "type"}, log, crs, readers, take,
                       [&](std::size_t row, Vec2 at) { placements[row].at = at; }));
  if (has_heights && log)
    log("z is not used: instances stand on the ground; to lift them, name a column \"offset\"");
  return placements;
}

Result<std::vector<Ray>> read_ray_rows(std::string_view rows, const Log& log,
                                       const std::string& crs, const FileReaders& readers) {
  constexpr std::array<std::string_view, 7> columns{"x",  "y",  "z",           "dx",
                                                    "dy", "dz", "max_distance"};
  std::vector<Ray> rays;
  const auto take = [&](const TableRow& line) -> Result<void> {
    const std::span<const double> row = line.values;
    Ray& ray = rays.emplace_back(Ray{{row[0], row[1], row[2]}, {row[3], row[4], row[5]}});
    if (!std::isnan(row[6])) ray.max_distance = row[6];
    BERM_TRY(require_position("the origin", Vec2{row[0], row[1]}));
    BERM_TRY(require_range("z of the origin", row[2], -limits::coordinate, limits::coordinate));
    if (ray.direction == Vec3{})
      return fail("the direction is 0,0,0; give one that points somewhere");
    if (ray.max_distance < 0)
      return fail("max_distance is {}; it must not be negative", ray.max_distance);
    return {};
  };
  BERM_TRY(read_places(rows, {columns, 6}, log, crs, readers, take, [&](std::size_t row, Vec2 at) {
    rays[row].origin = {at.x, at.y, rays[row].origin.z};
  }));
  return rays;
}

}  // namespace berm
