#include "formats/import/georeference.hpp"

#include <algorithm>
#include <cmath>

#include <berm/limits.hpp>

#include "base/spelling.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

/// The system of a georeferenced file that names none.
Result<Crs> guess_crs(const Source& source, const Crs& given, bool is_given, const Log& log) {
  const GeoTransform& transform = source.transform;
  const double cell = std::hypot(transform[1], transform[4]);
  const Vec2 middle{transform[0] + transform[1] * source.heights.columns / 2,
                    transform[3] + transform[5] * source.heights.rows / 2};
  const bool on_the_globe = middle.x >= -180 && middle.x <= 360 &&
                            std::abs(middle.y) + cell * source.heights.rows / 2 <= 90 + cell;
  const auto is_whole = [](double value) {
    return std::abs(value - std::round(value)) < value * 1e-4;
  };
  const bool in_arc_seconds = cell < 1 && is_whole(cell * 3600) && !is_whole(cell * 1000);
  const bool said_outright = is_given && (given.IsEmpty() || given.IsGeographic() != 0);

  if (!said_outright && on_the_globe && (cell < limits::min_spacing || in_arc_seconds)) {
    log(
        fmt::format("names no coordinate system, and its cell size of {:.6g} looks like degrees; "
                    "taking it for WGS 84 (--crs local means metres)",
                    cell));
    return parse_crs("EPSG:4326");
  }
  if (is_given) return given;
  const double south = transform[3] + transform[5] * source.heights.rows;
  const bool starts_at_zero =
      std::abs(transform[0]) <= cell && std::min(std::abs(south), std::abs(transform[3])) <= cell;
  if (on_the_globe && cell <= 0.25 && !starts_at_zero) {
    return fail(
        "names no coordinate system, and its cell size of {} could be degrees or metres; give "
        "--crs EPSG:4326 or --crs local",
        cell);
  }
  log("names no coordinate system; taking its coordinates for metres (--crs names one)");
  return given;
}

/// Programs spell one datum with spaces or with underscores.
std::string key_of_datum(std::string_view name) {
  std::string key = lowercase(name);
  std::erase_if(key, [](char letter) { return letter == ' ' || letter == '_'; });
  return key;
}

}  // namespace

void convert_heights(StoredRaster& stored, std::optional<double> metres, bool is_downward,
                     const Log& log) {
  double factor = metres.value_or(1);
  if (factor != 1)
    log(fmt::format("its heights are in units of {:.10g} m; converting them to metres", factor));
  if (is_downward) {
    log("its coordinate system says that its values are depths; taking them downward");
    factor = -factor;
  }
  stored.has_unit = metres.has_value();
  stored.scale *= factor;
  stored.offset *= factor;
}

Result<void> georeference(Source& source, StoredRaster& stored, const ImportSettings& settings,
                          const Log& log) {
  const GeoTransform& transform = source.transform;
  const double cell_area = std::abs(transform[1] * transform[5] - transform[2] * transform[4]);
  if (!(cell_area > 0) || !std::isfinite(cell_area + transform[0] + transform[3]))
    return fail("its cell size or position is zero or not a number");
  Result<Crs> given = parse_crs(settings.crs);
  BERM_TRY(given);
  const VerticalSystem vertical = take_vertical(*given);
  if (source.crs.IsEmpty() && !(stored.is_local && settings.crs.empty())) {
    Result<Crs> crs = guess_crs(source, *given, !settings.crs.empty(), log);
    BERM_TRY(crs);
    source.crs = *crs;
    source.crs_is_given = same(*crs, *given);
  }
  if (!stored.has_unit && !settings.z_scale && same(source.crs, *given))
    convert_heights(stored, vertical.metres, vertical.is_downward, log);

  const double metres = convert_to_metres(source.crs);
  if (metres == 1 || stored.is_in_metres) return {};
  if (!stored.has_unit && !settings.z_scale) {
    return fail(
        "its coordinates are in units of {0:.10g} m, and it does not say what its heights are in; "
        "give --z-scale {0:.10g} if they are in the same unit, or --z-scale 1 for metres",
        metres);
  }
  for (double& term : source.transform) term *= metres;
  log(fmt::format("its coordinates are in units of {:.10g} m; converting them to metres", metres));
  return {};
}

Result<void> require_one_datum(std::span<const Source> sources, const ImportSettings& settings) {
  if (settings.same_datum) return {};
  Result<Crs> given = parse_crs(settings.crs);
  BERM_TRY(given);
  std::string datum = take_vertical(*given).datum;
  std::string_view named_by = "--crs";
  for (const Source& source : sources) {
    if (source.datum.empty()) continue;
    if (datum.empty()) {
      datum = source.datum;
      named_by = source.name;
    }
    if (key_of_datum(source.datum) == key_of_datum(datum)) continue;
    return fail(
        "{} has heights above {}, and {} above {}, which may be metres apart; convert one with "
        "gdalwarp, or give --same-datum to take the heights as they are",
        named_by, quote(datum), source.name, quote(source.datum));
  }
  return {};
}

}  // namespace berm
