#include "formats/import/target.hpp"

#include <algorithm>
#include <cmath>

#include <berm/limits.hpp>

#include "base/try.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

/// Grids that stay this close over their whole width, in metres, are the same grid.
constexpr double drift = 0.0005;

/// One UTM zone cannot hold more degrees than this with any accuracy.
constexpr double widest_for_utm = 30;

Vec2 centre_of_pixel(const Source& source, double column, double row) {
  const GeoTransform& t = source.transform;
  return {t[0] + (column + 0.5) * t[1] + (row + 0.5) * t[2],
          t[3] + (column + 0.5) * t[4] + (row + 0.5) * t[5]};
}

Result<Crs> choose_crs(std::span<const Source> sources, const ImportSettings& settings,
                       const Log& log) {
  const Source& first = sources.front();
  Result<Crs> given = parse_crs(settings.crs);
  BERM_TRY(given);
  if (given->IsCompound() != 0) given->StripVertical();
  if (!given->IsEmpty() && given->IsGeographic() == 0) {
    if (convert_to_metres(*given) != 1)
      log(fmt::format("a world is always in metres, so its system is {}", name_of(*given)));
    return given;
  }
  if (!settings.crs.empty() && !same(*given, first.crs) && first.crs.IsGeographic() == 0) {
    return fail("{}: is in {}; --crs can only name another projected system to move it to",
                first.name, name_of(first.crs));
  }
  if (first.crs.IsGeographic() == 0) return first.crs;

  Area degrees{centre_of_pixel(first, 0, 0), centre_of_pixel(first, 0, 0)};
  for (const Source& source : sources) {
    if (source.crs.IsGeographic() == 0) return source.crs;
    for (Vec2 corner :
         {centre_of_pixel(source, 0, 0),
          centre_of_pixel(source, source.heights.columns - 1, source.heights.rows - 1)}) {
      if (&source != &first)
        corner.x = degrees.min.x + std::remainder(corner.x - degrees.min.x, 360);
      degrees = joined(degrees, {corner, corner});
    }
  }
  if (extent(degrees).x > widest_for_utm) {
    return fail(
        "{}: spans {:.0f} degrees of longitude, too many for a UTM zone; choose a projection with "
        "--crs",
        first.name, extent(degrees).x);
  }
  Crs utm =
      local_utm(centre(degrees) * (first.crs.GetAngularUnits() / CPLAtof(SRS_UA_DEGREE_CONV)));
  log(fmt::format("{}: is in degrees; projecting it to {} (--crs names another system)", first.name,
                  name_of(utm)));
  return utm;
}

/// A source in the world's coordinates: the box about its pixels' centres, and its cell size.
struct Footprint {
  Area area;
  double cell;
};

Result<Footprint> footprint_of(const Source& source, const Crs& crs) {
  constexpr int steps = 32;
  const double last_column = source.heights.columns - 1;
  const double last_row = source.heights.rows - 1;
  std::vector<Vec2> points{centre_of_pixel(source, last_column / 2, last_row / 2),
                           centre_of_pixel(source, last_column / 2 + 1, last_row / 2),
                           centre_of_pixel(source, last_column / 2, last_row / 2 + 1)};
  for (int step = 0; step <= steps; ++step) {
    for (const double side : {0.0, 1.0}) {
      points.push_back(centre_of_pixel(source, last_column * step / steps, last_row * side));
      points.push_back(centre_of_pixel(source, last_column * side, last_row * step / steps));
    }
  }
  double across = length(Vec2{source.transform[1], source.transform[4]});
  double down = length(Vec2{source.transform[2], source.transform[5]});
  if (!same(source.crs, crs)) {
    const std::unique_ptr<OGRCoordinateTransformation> projection(
        OGRCreateCoordinateTransformation(&source.crs, &crs));
    const auto project = [&](Vec2& point) {
      return projection->Transform(1, &point.x, &point.y) != 0;
    };
    if (!projection || !std::ranges::all_of(points, project)) {
      return fail("{}: cannot be projected from {} to {}; check --crs", source.name,
                  name_of(source.crs), name_of(crs));
    }
    across = length(points[1] - points[0]);
    down = length(points[2] - points[0]);
  }
  // Toward the poles, degrees of longitude get narrow without holding more detail.
  Footprint footprint{{points[0], points[0]},
                      std::max(std::min(across, down), std::max(across, down) / 4)};
  for (const Vec2& point : std::span(points).subspan(3))
    footprint.area = joined(footprint.area, {point, point});
  return footprint;
}

/// Two significant digits, and no larger.
double rounded_down(double cell) {
  const double scale = std::pow(10, 1 - std::floor(std::log10(cell)));
  return std::floor(cell * scale + 1e-9) / scale;
}

double default_spacing(double cell) {
  return std::max(cell / std::ceil(cell / limits::max_spacing), limits::min_spacing);
}

/// The source's own grid, if it is square and north up, and no finer than the posts.
std::optional<Target> own_grid(const Source& source, const Crs& crs, std::optional<double> wanted) {
  const GeoTransform& t = source.transform;
  const int columns = source.heights.columns;
  const int rows = source.heights.rows;
  double cell = t[1];
  if (!same(source.crs, crs) || t[2] != 0 || t[4] != 0 || cell <= 0 ||
      std::abs(cell + t[5]) * rows > drift)
    return std::nullopt;
  const double spacing = wanted.value_or(default_spacing(cell));
  if (const double whole = std::round(cell / spacing) * spacing;
      std::abs(whole - cell) * std::max(columns, rows) <= drift)
    cell = whole;
  if (cell < spacing) return std::nullopt;
  return Target{crs,     source.is_heightmap ? Vec2{} : centre_of_pixel(source, 0, rows - 1),
                columns, rows,
                cell,    spacing};
}

}  // namespace

Result<Target> choose_target(std::span<const Source> sources, const ImportSettings& settings,
                             const Log& log) {
  const Result<Crs> crs = choose_crs(sources, settings, log);
  BERM_TRY(crs);
  if (format_crs(*crs) == "EPSG:3857") {
    log("Web Mercator stretches distances away from the equator; --crs with a UTM zone gives true "
        "metres");
  }
  if (sources.size() == 1) {
    if (std::optional<Target> target = own_grid(sources.front(), *crs, settings.spacing))
      return *target;
  }

  std::vector<Footprint> footprints;
  for (const Source& source : sources) {
    const Result<Footprint> footprint = footprint_of(source, *crs);
    BERM_TRY(footprint);
    footprints.push_back(*footprint);
  }
  const auto finest = std::ranges::min_element(footprints, {}, &Footprint::cell);
  Area area = finest->area;
  for (const Footprint& footprint : footprints) area = joined(area, footprint.area);

  // Where the finest source is in the world's system, its pixels stay on the grid.
  const bool is_projected = !same(sources[finest - footprints.begin()].crs, *crs);
  const Vec2 anchor = is_projected ? Vec2{} : finest->area.min;
  const double cell = is_projected ? rounded_down(finest->cell) : finest->cell;
  const double spacing = settings.spacing.value_or(default_spacing(cell));
  const double step = is_projected ? std::max(1.0, std::floor(cell / spacing + 1e-9)) * spacing
                                   : std::max(cell, spacing);
  const auto first = [&](double metres) { return std::ceil(metres / step - 1e-6); };
  const auto last = [&](double metres) { return std::floor(metres / step + 1e-6); };
  const Vec2 south_west{first(area.min.x - anchor.x), first(area.min.y - anchor.y)};
  const Vec2 size =
      Vec2{last(area.max.x - anchor.x) + 1, last(area.max.y - anchor.y) + 1} - south_west;
  if (size.x < 2 || size.y < 2) {
    return fail("{}: is {:.6g} x {:.6g} m, less than a cell of {} m; give a smaller --spacing",
                sources.front().name, extent(area).x, extent(area).y, step);
  }
  if (const Result<void> fits = require_size(size.x, size.y); !fits)
    return within(sources.front().name, fits.error());
  log(fmt::format("resampling to {:.0f} x {:.0f} samples, {:.6g} m apart", size.x, size.y, step));
  return Target{*crs,
                anchor + south_west * step,
                static_cast<int>(size.x),
                static_cast<int>(size.y),
                step,
                spacing,
                true};
}

}  // namespace berm
