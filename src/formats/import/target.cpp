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
  return Target{crs,     source.is_heightmap ? Vec2{} : source.centre_of_pixel(0, rows - 1),
                columns, rows,
                cell,    spacing};
}

}  // namespace

Result<SourceExtent> footprint_of(const Source& source, const Crs& crs) {
  constexpr int steps = 32;
  const double last_column = source.heights.columns - 1;
  const double last_row = source.heights.rows - 1;
  std::vector<Vec2> points{source.centre_of_pixel(last_column / 2, last_row / 2),
                           source.centre_of_pixel(last_column / 2 + 1, last_row / 2),
                           source.centre_of_pixel(last_column / 2, last_row / 2 + 1)};
  for (int step = 0; step <= steps; ++step) {
    for (const double side : {0.0, 1.0}) {
      points.push_back(source.centre_of_pixel(last_column * step / steps, last_row * side));
      points.push_back(source.centre_of_pixel(last_column * side, last_row * step / steps));
    }
  }
  double across = length(Vec2{source.transform[1], source.transform[4]});
  double down = length(Vec2{source.transform[2], source.transform[5]});
  if (!same(source.crs, crs)) {
    if (!project(points, source.crs, crs)) {
      return fail("{}: cannot be projected from {} to {}; check --crs", source.name,
                  name_of(source.crs), name_of(crs));
    }
    across = length(points[1] - points[0]);
    down = length(points[2] - points[0]);
  }
  // Toward the poles, degrees of longitude get narrow without holding more detail.
  SourceExtent footprint{{points[0], points[0]},
                         std::max(std::min(across, down), std::max(across, down) / 4)};
  for (const Vec2& point : std::span(points).subspan(3))
    footprint.area = joined(footprint.area, {point, point});
  return footprint;
}

Result<Target> choose_target(std::span<const Source> sources, const Crs& crs,
                             const ImportSettings& settings, const Log& log) {
  if (sources.size() == 1) {
    if (std::optional<Target> target = own_grid(sources.front(), crs, settings.spacing))
      return *target;
  }

  std::vector<SourceExtent> footprints;
  for (const Source& source : sources) {
    const Result<SourceExtent> footprint = footprint_of(source, crs);
    BERM_TRY(footprint);
    footprints.push_back(*footprint);
  }
  const auto finest = std::ranges::min_element(footprints, {}, &SourceExtent::cell);
  Area area = finest->area;
  for (const SourceExtent& footprint : footprints) area = joined(area, footprint.area);

  // Where the finest source is in the world's system, its pixels stay on the grid.
  const bool is_projected = !same(sources[finest - footprints.begin()].crs, crs);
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
  return Target{crs,
                anchor + south_west * step,
                static_cast<int>(size.x),
                static_cast<int>(size.y),
                step,
                spacing,
                true};
}

}  // namespace berm
