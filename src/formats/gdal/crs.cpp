#include "formats/gdal/crs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include <berm/import.hpp>

#include "base/spelling.hpp"
#include "base/try.hpp"
#include "base/units.hpp"
#include "base/vectors.hpp"
#include "formats/gdal/scope.hpp"

namespace berm {
namespace {

std::string code_of(const Crs& crs) {
  const char* authority = crs.GetAuthorityName(nullptr);
  const char* code = crs.GetAuthorityCode(nullptr);
  return authority != nullptr && code != nullptr ? fmt::format("{}:{}", authority, code) : "";
}

Crs geographic_of(const Crs& crs) {
  Crs geographic;
  geographic.CopyGeogCSFrom(&crs);
  geographic.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  return geographic;
}

/// Some systems count in grads.
double degrees_in_unit(const Crs& crs) { return crs.GetAngularUnits() / radians_per_degree; }

}  // namespace

Result<Crs> parse_crs(const std::string& text) {
  Crs crs;
  crs.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  if (text.empty() || lowercase(text) == "local") return crs;
  const bool is_bare_code = text.find_first_not_of("0123456789") == std::string::npos;
  const std::array<const char*, 3> text_only{"ALLOW_NETWORK_ACCESS=NO", "ALLOW_FILE_ACCESS=NO",
                                             nullptr};
  if (crs.SetFromUserInput((is_bare_code ? "EPSG:" + text : text).c_str(), text_only.data()) !=
      OGRERR_NONE) {
    return fail("{} is not a known coordinate system; give a code such as EPSG:32632, or \"local\"",
                quote(text));
  }
  return crs;
}

std::string format_crs(const Crs& crs) {
  if (crs.IsEmpty()) return "";
  if (std::string code = code_of(crs); !code.empty()) return code;
  char* wkt = nullptr;
  const std::array<const char*, 2> format{"FORMAT=WKT2_2019", nullptr};
  crs.exportToWkt(&wkt, format.data());
  std::string text = wkt != nullptr ? wkt : "";
  CPLFree(wkt);
  return text;
}

std::string name_of(const Crs& crs) {
  if (crs.IsEmpty()) return "local metres";
  const bool is_named = crs.GetName() != nullptr && std::string_view(crs.GetName()) != "unknown";
  const std::string name = is_named ? crs.GetName() : "an unnamed system";
  const std::string code = code_of(crs);
  return code.empty() ? name : fmt::format("{} ({})", name, code);
}

bool same(const Crs& a, const Crs& b) {
  if (a.IsEmpty() || b.IsEmpty()) return a.IsEmpty() && b.IsEmpty();
  const std::array<const char*, 3> loosely{"IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES",
                                           "CRITERION=EQUIVALENT_EXCEPT_AXIS_ORDER_GEOGCRS",
                                           nullptr};
  return a.IsSame(&b, loosely.data()) != 0;
}

double convert_to_metres(Crs& crs) {
  if (crs.IsProjected() == 0 && crs.IsLocal() == 0) return 1;
  const double metres = crs.GetLinearUnits();
  if (metres == 1 || !(metres > 0)) return 1;
  const std::string name =
      fmt::format("{} in metres", crs.GetName() != nullptr ? crs.GetName() : "A system");
  crs.SetLinearUnitsAndUpdateParameters(SRS_UL_METER, 1);
  if (crs.IsProjected() != 0) crs.SetProjCS(name.c_str());
  return metres;
}

VerticalSystem take_vertical(Crs& crs) {
  VerticalSystem vertical;
  if (crs.IsCompound() != 0) {
    const char* datum = crs.GetAttrValue("VERT_DATUM");
    if (datum != nullptr && !lowercase(datum).starts_with("unknown")) vertical.datum = datum;
    vertical.metres = crs.GetTargetLinearUnits("VERT_CS");
    OGRAxisOrientation direction = OAO_Up;
    crs.GetAxis(nullptr, 2, &direction);
    vertical.is_downward = direction == OAO_Down;
    crs.StripVertical();
  } else if (crs.GetAxesCount() == 3 && crs.IsLocal() == 0) {
    vertical.datum = "the ellipsoid";
    crs.DemoteTo2D(nullptr);
  }
  crs.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  return vertical;
}

Result<void> project(std::span<Vec2> points, const Crs& from, const Crs& to) {
  if (same(from, to)) return {};
  const std::unique_ptr<OGRCoordinateTransformation> transform(
      OGRCreateCoordinateTransformation(&from, &to));
  for (Vec2& point : points) {
    const Vec2 given = point;
    if (!transform || transform->Transform(1, &point.x, &point.y) == 0) {
      return fail("the point {},{} cannot be projected from {} to {}", given.x, given.y,
                  name_of(from), name_of(to));
    }
  }
  return {};
}

Result<void> project_degrees(std::span<Vec2> points, const std::string& crs) {
  const GdalScope gdal;
  const Result<Crs> from = parse_crs("EPSG:4326");
  BERM_TRY(from);
  const Result<Crs> to = parse_crs(crs);
  BERM_TRY(to);
  return project(points, *from, *to);
}

Result<void> to_degrees(std::span<Vec2> points, const Crs& crs) {
  if (crs.IsGeographic() == 0) BERM_TRY(project(points, crs, geographic_of(crs)));
  for (Vec2& point : points) point = point * degrees_in_unit(crs);
  return {};
}

double scale_error(const Crs& crs, Vec2 degrees) {
  // Ten metres east and north on the ellipsoid, toward zero so as to cross no pole or seam.
  constexpr double step = 10;
  degrees.y = std::clamp(degrees.y, -89.9, 89.9);
  const double latitude = degrees.y * radians_per_degree;
  const double squashing = 1 - crs.GetSquaredEccentricity() * std::pow(std::sin(latitude), 2);
  const double across = crs.GetSemiMajor() / std::sqrt(squashing);
  const double along = across * (1 - crs.GetSquaredEccentricity()) / squashing;
  const auto stepped = [](double angle, double radius) {
    return angle - std::copysign(step / radius / radians_per_degree, angle);
  };
  std::array points{degrees, Vec2{stepped(degrees.x, across * std::cos(latitude)), degrees.y},
                    Vec2{degrees.x, stepped(degrees.y, along)}};
  for (Vec2& point : points) point = point * (1 / degrees_in_unit(crs));
  if (!project(points, geographic_of(crs), crs)) return HUGE_VAL;

  // The axes of Tissot's ellipse.
  const Vec2 east = (points[1] - points[0]) * (1 / step);
  const Vec2 north = (points[2] - points[0]) * (1 / step);
  const double sum = length(Vec2{east.x + north.y, east.y - north.x});
  const double difference = length(Vec2{east.x - north.y, east.y + north.x});
  return std::max(std::abs((sum + difference) / 2 - 1),
                  std::abs(std::abs(sum - difference) / 2 - 1));
}

Crs local_system(const Crs& crs, Vec2 degrees) {
  Crs local;
  local.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  if (std::abs(crs.GetSemiMajor() / SRS_WGS84_SEMIMAJOR - 1) > 0.01) {
    local.SetProjCS("Local transverse Mercator");
    local.CopyGeogCSFrom(&crs);
    local.SetTM(degrees.y, degrees.x, 1, 0, 0);
    return local;
  }
  constexpr int north_zones = 32600;
  constexpr int south_zones = 32700;
  constexpr int north_pole = 5041;
  constexpr int south_pole = 5042;
  const int zone = static_cast<int>((std::remainder(degrees.x, 360) + 180) / 6) % 60 + 1;
  const int code = degrees.y > 84    ? north_pole
                   : degrees.y < -80 ? south_pole
                                     : (degrees.y >= 0 ? north_zones : south_zones) + zone;
  local.importFromEPSG(code);
  return local;
}

}  // namespace berm
