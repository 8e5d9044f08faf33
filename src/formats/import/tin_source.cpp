// A LandXML surface, as a raster that is drawn from its triangles a window at a time.

#include <algorithm>
#include <cmath>
#include <map>

#include "base/require.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "formats/choice.hpp"
#include "formats/import/source.hpp"
#include "formats/landxml_frame.hpp"
#include "formats/xml.hpp"

namespace berm {
namespace {

using Triangle = std::array<Vec3, 3>;

void add_triangles(Xml& xml, pugi::xml_node definition, const LandXmlFrame& frame,
                   std::vector<Triangle>& triangles) {
  std::map<double, Vec3> points;
  for (const pugi::xml_node node : elements_at(definition, {"Pnts", "P"})) {
    const std::vector<double> values = xml.numbers(node, 3);
    const Vec3 point{values[1] * frame.metres_in_plan, values[0] * frame.metres_in_plan,
                     values[2] * frame.metres_in_height};
    if (const Result<void> sound = require_position("the point", point); !sound)
      xml.refuse(node, sound.error().message);
    points[xml.number(node, "id")] = point;
  }
  for (const pugi::xml_node node : elements_at(definition, {"Faces", "F"})) {
    if (node.attribute("i").as_int() == 1) continue;  // Invisible.
    std::vector<Vec3> corners;
    for (const double id : xml.numbers(node, 3)) {
      if (!points.contains(id))
        xml.refuse(node, fmt::format("names point {}, which the surface lacks", id));
      corners.push_back(points[id]);
    }
    for (std::size_t i = 2; i < corners.size(); ++i)
      triangles.push_back({corners[0], corners[i - 1], corners[i]});
  }
}

/// The triangle's x and y are columns and rows. Where triangles overlap, the highest counts.
void draw(const Triangle& triangle, const Pixels& pixels, std::span<double> out) {
  constexpr double slack = 1e-7;
  const auto& [a, b, c] = triangle;
  const double area = cross(plan(b - a), plan(c - a));
  const auto first = [&](double low, int start) {
    return std::max(start, static_cast<int>(std::ceil(low - slack)));
  };
  const int last_row =
      std::min(pixels.row + pixels.height - 1, static_cast<int>(std::max({a.y, b.y, c.y}) + slack));
  const int last_column = std::min(pixels.column + pixels.width - 1,
                                   static_cast<int>(std::max({a.x, b.x, c.x}) + slack));
  for (int y = first(std::min({a.y, b.y, c.y}), pixels.row); y <= last_row && area != 0; ++y) {
    for (int x = first(std::min({a.x, b.x, c.x}), pixels.column); x <= last_column; ++x) {
      const Vec2 from_a{x - a.x, y - a.y};
      const double of_b = cross(from_a, plan(c - a)) / area;
      const double of_c = cross(plan(b - a), from_a) / area;
      if (std::min({of_b, of_c, 1 - of_b - of_c}) < -slack) continue;
      double& height = out[pixels.index(x, y)];
      height = std::fmax(height, a.z + (b.z - a.z) * of_b + (c.z - a.z) * of_c);
    }
  }
}

}  // namespace

Result<StoredRaster> open_tin(const LocalFile& file, const ImportSettings& settings,
                              const Log& log) {
  const Result<std::string> bytes = read_bytes(file.gdal_path);
  BERM_TRY(bytes);
  Result<Xml> xml = Xml::parse(*bytes);
  BERM_TRY(xml);
  // GDAL reads some XML, and knows which would need a network.
  if (local_name(xml->root()) != "LandXML") return open_with_gdal(file, settings, log);
  const LandXmlFrame frame = LandXmlFrame::of(*xml);
  std::vector<pugi::xml_node> surfaces =
      elements_at(xml->root(), {"Surfaces", "Surface", "Definition"});
  std::erase_if(surfaces, [](pugi::xml_node surface) {
    return child_named(child_named(surface, "Faces"), "F").empty();
  });
  const auto triangles = std::make_shared<std::vector<Triangle>>();
  if (!surfaces.empty()) {
    std::vector<Choice> choices;
    choices.reserve(surfaces.size());
    for (const pugi::xml_node surface : surfaces)
      choices.push_back({surface.parent().attribute("name").value()});
    const Result<std::size_t> chosen =
        choose(choices, settings.select, {"surface", "give --select"});
    BERM_TRY(chosen);
    add_triangles(*xml, surfaces[*chosen], frame, *triangles);
  }
  BERM_TRY(xml->status());
  if (triangles->empty()) {
    return fail(
        R"(has no surface of triangles; a line in it is laid with {{"op": "corridor", "file": ...}})");
  }
  if (!frame.has_units) log(LandXmlFrame::no_units);

  const double spacing = settings.spacing.value_or(1);
  if (!settings.spacing) log("is a surface of triangles; sampling it every metre (--spacing)");
  Area area{plan(triangles->front()[0]), plan(triangles->front()[0])};
  for (const Triangle& triangle : *triangles) {
    for (const Vec3& corner : triangle) area = joined(area, {plan(corner), plan(corner)});
  }
  const Vec2 north_west{std::floor(area.min.x / spacing) * spacing,
                        std::ceil(area.max.y / spacing) * spacing};
  const Vec2 size{std::ceil((area.max.x - north_west.x) / spacing) + 1,
                  std::ceil((north_west.y - area.min.y) / spacing) + 1};
  BERM_TRY(require_size(size.x, size.y));
  for (Triangle& triangle : *triangles) {
    for (Vec3& corner : triangle)
      corner = {(corner.x - north_west.x) / spacing, (north_west.y - corner.y) / spacing, corner.z};
  }

  StoredRaster stored{{static_cast<int>(size.x), static_cast<int>(size.y),
                       [triangles](const Pixels& pixels, std::span<double> out) {
                         std::ranges::fill(out, NAN);
                         for (const Triangle& triangle : *triangles) draw(triangle, pixels, out);
                         return Result<void>();
                       }}};
  stored.has_unit = true;
  stored.transform = {north_west.x - spacing / 2, spacing, 0,
                      north_west.y + spacing / 2, 0,       -spacing};
  const Result<Crs> crs = parse_crs(frame.crs);
  BERM_TRY(crs);
  stored.crs = *crs;
  stored.datum = take_vertical(stored.crs).datum;
  stored.declares_all_voids = true;
  stored.is_in_metres = true;
  stored.is_local = stored.crs.IsEmpty() && settings.crs.empty();
  return stored;
}

}  // namespace berm
