// Which coordinate system a new world gets. Its metres must be true ones, or every slope, length
// and volume in it would be wrong.

#include <algorithm>
#include <cmath>

#include "base/try.hpp"
#include "base/vectors.hpp"
#include "formats/import/target.hpp"

namespace berm {
namespace {

/// One UTM zone cannot hold more degrees than this with any accuracy.
constexpr double widest_for_utm = 30;

/// National grids and UTM zones keep well within this.
constexpr double allowed_scale_error = 0.01;

/// The middle, and then the corners, of a source, in degrees.
Result<std::array<Vec2, 5>> landmarks_of(const Source& source) {
  const double right = source.heights.columns - 1;
  const double bottom = source.heights.rows - 1;
  std::array points{source.centre_of_pixel(right / 2, bottom / 2), source.centre_of_pixel(0, 0),
                    source.centre_of_pixel(right, 0), source.centre_of_pixel(0, bottom),
                    source.centre_of_pixel(right, bottom)};
  BERM_TRY(to_degrees(points, source.crs));
  // They stay together across the antimeridian.
  for (Vec2& point : points) point.x = points[0].x + std::remainder(point.x - points[0].x, 360);
  return points;
}

double worst_error(const Crs& crs, std::span<const Vec2> degrees) {
  double worst = 0;
  for (const Vec2 point : degrees) worst = std::max(worst, scale_error(crs, point));
  return worst;
}

Area area_around(std::span<const Vec2> points) {
  Area area{points.front(), points.front()};
  for (const Vec2 point : points) area = joined(area, {point, point});
  return area;
}

/// Whether a source's own system is true to scale over it, or is no worse than the local one.
bool is_fit_for_a_world(const Source& source) {
  if (source.crs.IsGeographic() != 0) return false;
  if (source.crs.IsProjected() == 0 || source.is_designed) return true;
  const auto degrees = landmarks_of(source);
  if (!degrees) return true;
  const double worst = worst_error(source.crs, *degrees);
  if (worst <= allowed_scale_error) return true;
  if (scale_error(source.crs, degrees->front()) > allowed_scale_error) return false;
  return extent(area_around(*degrees)).x > widest_for_utm ||
         worst <= worst_error(local_system(source.crs, degrees->front()), *degrees);
}

Result<Crs> true_system_for(std::span<const Source> sources, const Log& log) {
  const Source& first = sources.front();
  std::vector<Vec2> degrees;
  for (const Source& source : sources) {
    const auto landmarks = landmarks_of(source);
    if (!landmarks) return within(source.name, landmarks.error());
    const double from_first = degrees.empty() ? 0 : landmarks->front().x - degrees.front().x;
    for (const Vec2 point : *landmarks)
      degrees.push_back({point.x - from_first + std::remainder(from_first, 360), point.y});
  }
  const Area area = area_around(degrees);
  const bool is_polar = area.min.y > 84 || area.max.y < -80;
  if (extent(area).x > widest_for_utm && !is_polar) {
    return fail(
        "{}: spans {:.0f} degrees of longitude, too many for a UTM zone; choose a projection with "
        "--crs",
        first.name, extent(area).x);
  }
  Crs local = local_system(first.crs, centre(area));
  const std::string cause =
      first.crs.IsGeographic() != 0
          ? "is in degrees"
          : fmt::format("is in {}, whose lengths are up to {:.3g}% out here", name_of(first.crs),
                        100 * worst_error(first.crs, std::span(degrees).first(5)));
  log(fmt::format("{}: {}; projecting it to {} (--crs names another system)", first.name, cause,
                  name_of(local)));
  return local;
}

}  // namespace

Result<Crs> choose_crs(std::span<const Source> sources, const ImportSettings& settings,
                       const Log& log) {
  const Source& first = sources.front();
  Result<Crs> given = parse_crs(settings.crs);
  BERM_TRY(given);
  take_vertical(*given);
  if (!given->IsEmpty() && given->IsGeographic() == 0) {
    const bool is_converted = convert_to_metres(*given) != 1;
    if (!std::ranges::all_of(sources, &Source::crs_is_given) || is_fit_for_a_world(first)) {
      if (is_converted)
        log(fmt::format("a world is always in metres, so its system is {}", name_of(*given)));
      return given;
    }
  } else if (!settings.crs.empty() && !same(*given, first.crs) && first.crs.IsGeographic() == 0) {
    return fail("{}: is in {}; --crs can only name another projected system to move it to",
                first.name, name_of(first.crs));
  }
  const auto fit = std::ranges::find_if(sources, is_fit_for_a_world);
  return fit != sources.end() ? fit->crs : true_system_for(sources, log);
}

}  // namespace berm
