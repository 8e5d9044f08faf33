// An arc is halved again and again by bisecting its end directions, so only square roots are
// needed, and the points are the same on every machine.

#include "earthworks/curves.hpp"

#include "base/try.hpp"
#include "earthworks/design.hpp"

namespace berm {
namespace {

constexpr double max_sagitta_mm = 1;

/// A corner is a reversal, and stays sharp, if one plus the cosine of its turn is less than this.
constexpr double least_opening = 1e-6;

Vec2 unit(Vec2 vector) { return vector * (1 / length(vector)); }

struct Corner {
  Vec2 in;
  Vec2 out;
  /// The tangent of half of its turn.
  double turn = 0;
};

Corner corner_at(std::span<const Vec3> points, std::size_t index) {
  if (index == 0 || index + 1 == points.size()) return {};
  Corner corner{unit(plan(points[index] - points[index - 1])),
                unit(plan(points[index + 1] - points[index]))};
  const double opening = 1 + dot(corner.in, corner.out);
  if (opening > least_opening) corner.turn = std::abs(cross(corner.in, corner.out)) / opening;
  return corner;
}

void add_point(Vec3 point, std::vector<Vec3>& line) {
  const auto whole = [](double mm) { return static_cast<double>(round_to_int(mm)); };
  point = {whole(point.x), whole(point.y), whole(point.z)};
  // Where two arcs meet, their ends differ by rounding alone.
  if (line.empty() || length(plan(point - line.back())) > 2) line.push_back(point);
}

void add_arc(std::span<const Vec3, 3> points, const Corner& corner, double radius,
             std::vector<Vec3>& line) {
  std::vector<Vec2> directions{corner.in, corner.out};
  while (radius * (1 - dot(directions[0], unit(directions[0] + directions[1]))) > max_sagitta_mm) {
    std::vector<Vec2> halved{directions.front()};
    for (std::size_t i = 1; i < directions.size(); ++i)
      halved.insert(halved.end(), {unit(directions[i - 1] + directions[i]), directions[i]});
    directions = std::move(halved);
  }
  const double tangent = radius * corner.turn;
  const double inward = cross(corner.in, corner.out) > 0 ? radius : -radius;
  const auto rise_toward = [&](Vec3 point) {
    return (point.z - points[1].z) * tangent / length(plan(point - points[1]));
  };
  for (std::size_t i = 0; i < directions.size(); ++i) {
    const double share = static_cast<double>(i) / static_cast<double>(directions.size() - 1);
    const Vec2 offset = left_of(corner.in - directions[i]) * inward - corner.in * tangent;
    const double rise =
        rise_toward(points[0]) * (1 - share) * (1 - share) + rise_toward(points[2]) * share * share;
    add_point(points[1] + Vec3{offset.x, offset.y, rise}, line);
  }
}

}  // namespace

Result<std::vector<Vec3>> round_corners(std::span<const Vec3> points, double radius,
                                        const Log& warn) {
  // Two corners share the straight between them in proportion to their needs.
  const auto room_after = [&](std::size_t index) {
    return length(plan(points[index + 1] - points[index])) /
           (corner_at(points, index).turn + corner_at(points, index + 1).turn);
  };
  std::vector<Vec3> line{points.front()};
  std::size_t tight_corners = 0;
  std::pair tightest(radius, Vec2{});
  for (std::size_t i = 1; i + 1 < points.size(); ++i) {
    const Corner corner = corner_at(points, i);
    if (corner.turn == 0) {
      add_point(points[i], line);
      continue;
    }
    const double fitted = std::min({radius, room_after(i - 1), room_after(i)});
    if (fitted < radius * 0.9999) ++tight_corners;
    if (fitted < tightest.first) tightest = {fitted, in_metres(plan(points[i]))};
    add_arc(points.subspan(i - 1).first<3>(), corner, fitted, line);
    if (line.size() >= max_line_points) {
      return fail("with its curves the line has over {} points, which is the limit; split it",
                  max_line_points);
    }
  }
  if (line.size() > 1 && length(plan(points.back() - line.back())) <= 2) line.pop_back();
  if (plan(points.back()) != plan(line.back())) line.push_back(points.back());
  if (line.size() < 2) return fail("the line has no length once its corners are rounded");
  if (tight_corners > 0 && warn) {
    warn(fmt::format(
        "there is no room for \"curve_radius\" at {} of its corners; the tightest, at {},{}, has a "
        "radius of {:.1f} m",
        tight_corners, tightest.second.x, tightest.second.y, to_metres(tightest.first)));
  }
  return line;
}

}  // namespace berm
