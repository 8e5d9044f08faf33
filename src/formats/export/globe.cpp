// The world is stood on the ellipsoid by one matrix, from the ground's own axes at its middle. What
// that leaves of the earth's curve is measured at 3 x 3 points of an area, and interpolated between
// them by parabolas.

#include "formats/export/globe.hpp"

#include <cmath>
#include <vector>

#include "base/try.hpp"
#include "base/units.hpp"
#include "base/vectors.hpp"
#include "formats/gdal/crs.hpp"
#include "formats/gdal/scope.hpp"

namespace berm {
namespace {

/// A point at height 0, and the way up from it.
struct Foot {
  Vec3 point;
  Vec3 up;
};

Result<std::vector<Foot>> on_the_ellipsoid(std::vector<Vec2> points, const std::string& crs) {
  const GdalScope gdal;
  const Result<Crs> from = parse_crs(crs);
  BERM_TRY(from);
  const Result<Crs> to = parse_crs("EPSG:4326");
  BERM_TRY(to);
  BERM_TRY(project(points, *from, *to));
  const double eccentricity_squared = to->GetSquaredEccentricity();
  std::vector<Foot> feet;
  for (const Vec2 degrees : points) {
    const auto [longitude, latitude] = degrees * radians_per_degree;
    const Vec3 up{std::cos(latitude) * std::cos(longitude),
                  std::cos(latitude) * std::sin(longitude), std::sin(latitude)};
    const double radius = to->GetSemiMajor() / std::sqrt(1 - eccentricity_squared * up.z * up.z);
    feet.push_back({Vec3{up.x, up.y, up.z * (1 - eccentricity_squared)} * radius, up});
  }
  return feet;
}

/// Of the values at the start, the middle and the end, for the parabola through them.
std::array<double, 3> parabola_weights(double share) {
  return {(1 - share) * (1 - 2 * share), 4 * share * (1 - share), share * (2 * share - 1)};
}

}  // namespace

std::optional<Globe> Globe::about(const std::string& crs, Vec2 middle) {
  if (crs.empty()) return std::nullopt;
  const auto feet = on_the_ellipsoid({middle, middle - Vec2{50, 0}, middle + Vec2{50, 0},
                                      middle - Vec2{0, 50}, middle + Vec2{0, 50}},
                                     crs);
  if (!feet) return std::nullopt;
  const std::vector<Foot>& at = *feet;
  Globe globe;
  globe.crs_ = crs;
  globe.middle_ = middle;
  globe.anchor_ = at[0].point;
  globe.axes_ = {(at[2].point - at[1].point) * 0.01, (at[4].point - at[3].point) * 0.01, at[0].up};
  return globe;
}

std::array<double, 16> Globe::matrix() const {
  const auto& [x, y, z] = axes_;
  const Vec3 zero = anchor_ - x * middle_.x - y * middle_.y;
  return {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, zero.x, zero.y, zero.z, 1};
}

Result<std::function<Vec3(Vec3)>> Globe::curvature_over(const Area& area) const {
  std::vector<Vec2> points;
  for (const double y : {area.min.y, centre(area).y, area.max.y}) {
    for (const double x : {area.min.x, centre(area).x, area.max.x}) points.push_back({x, y});
  }
  Result<std::vector<Foot>> feet = on_the_ellipsoid(points, crs_);
  BERM_TRY(feet);
  const auto in_the_world = [&](Vec3 way) {
    const auto& [x, y, z] = axes_;
    return Vec3{dot(way, cross(y, z)), dot(way, cross(z, x)), dot(way, cross(x, y))} *
           (1 / dot(x, cross(y, z)));
  };
  // What is kept is how far each point moves, and how far the way up leans.
  for (std::size_t i = 0; i < points.size(); ++i) {
    Foot& foot = (*feet)[i];
    const Vec2 flat = points[i] - middle_;
    foot = {in_the_world(foot.point - anchor_) - Vec3{flat.x, flat.y, 0},
            in_the_world(foot.up) - Vec3{0, 0, 1}};
  }
  return [area, moves = *feet](Vec3 point) {
    const auto across = parabola_weights((point.x - area.min.x) / extent(area).x);
    const auto along = parabola_weights((point.y - area.min.y) / extent(area).y);
    Vec3 move;
    for (std::size_t i = 0; i < moves.size(); ++i)
      move = move + (moves[i].point + moves[i].up * point.z) * (across[i % 3] * along[i / 3]);
    return point + move;
  };
}

}  // namespace berm
