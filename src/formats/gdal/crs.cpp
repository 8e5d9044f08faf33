#include "formats/gdal/crs.hpp"

#include <array>
#include <cmath>

#include "base/spelling.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

std::string code_of(const Crs& crs) {
  const char* authority = crs.GetAuthorityName(nullptr);
  const char* code = crs.GetAuthorityCode(nullptr);
  return authority != nullptr && code != nullptr ? fmt::format("{}:{}", authority, code) : "";
}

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
  const std::string name = crs.GetName() != nullptr ? crs.GetName() : "an unnamed system";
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

Crs local_utm(Vec2 degrees) {
  constexpr int north_zones = 32600;
  constexpr int south_zones = 32700;
  constexpr int north_pole = 5041;
  constexpr int south_pole = 5042;
  const int zone = static_cast<int>((std::remainder(degrees.x, 360) + 180) / 6) % 60 + 1;
  const int code = degrees.y > 84    ? north_pole
                   : degrees.y < -80 ? south_pole
                                     : (degrees.y >= 0 ? north_zones : south_zones) + zone;
  Crs crs;
  crs.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  crs.importFromEPSG(code);
  return crs;
}

}  // namespace berm
