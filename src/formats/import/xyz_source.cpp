// Rows of x, y and z, in any order, whose points lie on a grid. The grid is found from the distinct
// values along each axis, and its missing points are voids.

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "base/require.hpp"
#include "base/try.hpp"
#include "formats/import/source.hpp"
#include "formats/text/table.hpp"

namespace berm {
namespace {

constexpr const char* not_a_grid =
    "its points do not lie on a regular grid; make one of them first, with gdal_grid for example";

struct GridAxis {
  double first;
  double step;
  double count;

  double index_of(double value) const { return std::round((value - first) / step); }
};

/// Coordinates may have been rounded, so the gaps between them need not be equal.
Result<GridAxis> axis_through(const std::vector<Vec3>& points, double Vec3::* coordinate) {
  std::vector<double> values(points.size());
  std::ranges::transform(points, values.begin(), coordinate);
  std::ranges::sort(values);
  const auto is_same = [](double a, double b) { return b - a <= 1e-13 * std::abs(a) + 1e-10; };
  values.erase(std::ranges::unique(values, is_same).begin(), values.end());
  if (values.size() < 2) return fail("its points are all in one row or column; a grid needs two");
  std::vector<double> gaps(values.size() - 1);
  for (std::size_t i = 0; i < gaps.size(); ++i) gaps[i] = values[i + 1] - values[i];

  const double least = std::ranges::min(gaps);
  double single_gaps = 0;
  double their_sum = 0;
  for (const double gap : gaps) {
    if (gap >= 1.5 * least) continue;
    ++single_gaps;
    their_sum += gap;
  }
  double steps = 0;
  for (const double gap : gaps) steps += std::round(gap * single_gaps / their_sum);
  const GridAxis axis{values.front(), (values.back() - values.front()) / steps, steps + 1};
  for (const double value : values) {
    if (std::abs((value - axis.first) / axis.step - axis.index_of(value)) > 0.1)
      return Error{not_a_grid};
  }
  return axis;
}

/// For a point whose x and y are a column and a row.
std::pair<double, double> place_in_rows(const Vec3& point) { return {point.y, point.x}; }

/// Scattered points lie on a grid too, as fine as their last digit, but have no neighbours on it.
Result<void> require_a_grid(const std::vector<Vec3>& points, const GridAxis& x, const GridAxis& y) {
  std::size_t with_neighbour = 0;
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const Vec3& point = points[i];
    const Vec3& next = points[i + 1];
    if (place_in_rows(point) == place_in_rows(next) && std::abs(point.z - next.z) > 0) {
      return fail("the point {:.10g},{:.10g} has two heights, {} and {}",
                  x.first + point.x * x.step, y.first + (y.count - 1 - point.y) * y.step, point.z,
                  next.z);
    }
    with_neighbour += static_cast<std::size_t>(next.y == point.y && next.x <= point.x + 1);
  }
  if (3 * with_neighbour < points.size()) return Error{not_a_grid};
  return {};
}

/// Every void is read too, so one mistyped point could turn a small file into hours of work.
Result<void> require_fill(std::size_t points, const GridAxis& x, const GridAxis& y) {
  constexpr double small_grid = 1U << 24U;
  constexpr double most_places_a_point = 10'000;
  if (x.count * y.count <= std::max(small_grid, most_places_a_point * static_cast<double>(points)))
    return {};
  return fail(
      "its {} points are spread over a grid of {:.0f} x {:.0f}, from {:.10g},{:.10g} to "
      "{:.10g},{:.10g}; "
      "take out any stray point, or split the file",
      points, x.count, y.count, x.first, y.first, x.first + (x.count - 1) * x.step,
      y.first + (y.count - 1) * y.step);
}

Crs crs_beside(const LocalFile& file) {
  Crs crs;
  CPLStringList lines(
      CSLLoad2(CPLResetExtension(file.gdal_path.c_str(), "prj"), 100, 10'000, nullptr));
  if (!lines.empty() && crs.importFromESRI(lines.List()) != OGRERR_NONE) crs.Clear();
  return crs;
}

}  // namespace

Result<StoredRaster> open_xyz(const LocalFile& file, const ImportSettings& settings,
                              const Log& log) {
  const Result<std::string> text = read_bytes(file.gdal_path);
  BERM_TRY(text);
  // Scanners add an intensity or a colour to each point.
  constexpr std::array<std::string_view, 7> columns{"x", "y", "z", "", "", "", ""};
  StoredRaster stored;
  stored.crs = crs_beside(file);
  const auto points = std::make_shared<std::vector<Vec3>>();
  bool is_in_degrees = false;
  const TableLayout layout{.columns = columns, .required = 3, .has_voids = true};
  BERM_TRY(read_table(*text, layout, log, [&](const TableRow& row) -> Result<void> {
    if (points->size() % (1U << 16U) == 0) BERM_TRY(report(settings.progress, 0));
    is_in_degrees = row.is_in_degrees;
    stored.is_in_metres = row.factors[0] != 1;
    stored.has_unit = row.factors[2] != 1;
    points->push_back({row.values[0], row.values[1], row.values[2]});
    return require_position("the point", Vec2{row.values[0], row.values[1]});
  }));
  const Result<GridAxis> x = axis_through(*points, &Vec3::x);
  BERM_TRY(x);
  const Result<GridAxis> y = axis_through(*points, &Vec3::y);
  BERM_TRY(y);
  for (Vec3& point : *points)
    point = {x->index_of(point.x), y->count - 1 - y->index_of(point.y), point.z};
  std::ranges::sort(*points, {}, place_in_rows);
  BERM_TRY(require_a_grid(*points, *x, *y));
  BERM_TRY(require_fill(points->size(), *x, *y));
  BERM_TRY(require_size(x->count, y->count));

  if (is_in_degrees && stored.crs.IsEmpty()) stored.crs.SetWellKnownGeogCS("WGS84");
  stored.datum = take_vertical(stored.crs).datum;
  stored.transform = {
      x->first - x->step / 2, x->step, 0, y->first + (y->count - 0.5) * y->step, 0, -y->step};
  stored.values = {
      static_cast<int>(x->count), static_cast<int>(y->count),
      [points](const Pixels& pixels, std::span<double> out) {
        std::ranges::fill(out, NAN);
        for (int row = pixels.row; row < pixels.row + pixels.height; ++row) {
          for (auto point = std::ranges::lower_bound(
                   *points, std::pair<double, double>(row, pixels.column), {}, place_in_rows);
               point != points->end() && point->y == row && point->x < pixels.column + pixels.width;
               ++point)
            out[pixels.index(static_cast<int>(point->x), row)] = point->z;
        }
        return Result<void>();
      }};
  return stored;
}

}  // namespace berm
