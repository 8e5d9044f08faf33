// Straights, arcs, clothoids and parabolas are cut into pieces from the line's own design, and not
// from its chords. Where two straights meet at a corner so slight that a curve through their ends
// would stay within a tolerance of them, they are taken to stand for that curve. The corner is
// shared between them so that it would stray equally far from each, which leaves a long straight
// straight.

#include "earthworks/poses/pieces.hpp"

#include "base/angles.hpp"

namespace berm {
namespace {

/// Of one piece, and of a corner that is smoothed.
constexpr double most_turn = 0.1;
constexpr double most_smoothed = 0.2;

constexpr double plan_tolerance = 0.02;
constexpr double height_tolerance = 0.005;

/// Points are rounded to millimetres, so their curvature is taken over this far to each side.
constexpr double curvature_reach = 6;

/// A piece that is shorter is left out.
constexpr double shortest_piece = 1e-6;

/// Gives whether they stand for a curve. `turn` is from the first to the second.
template <class Piece>
bool smooth(Piece& before, Piece& after, double turn, double tolerance) {
  const double share = turn * after.length / (before.length + after.length);
  if (std::abs(turn) > most_smoothed || std::abs(share) * before.length / 4 > tolerance)
    return false;
  before.smoothing.rate += share / before.length;
  after.smoothing.start = share - turn;
  after.smoothing.rate += (turn - share) / after.length;
  return true;
}

/// Of straights that are smoothed into each other.
void find_curvatures(std::span<PlanPiece> run) {
  std::size_t first = 0;
  std::size_t end = 0;
  double turn = 0;
  const auto end_of = [](const PlanPiece& piece) { return piece.station + piece.length; };
  for (PlanPiece& piece : run) {
    const double middle = piece.station + piece.length / 2;
    const auto is_near = [&](const PlanPiece& other, double far_end) {
      return &other == &piece || std::abs(far_end - middle) <= curvature_reach;
    };
    for (; end < run.size() && (&run[end] <= &piece || is_near(run[end], end_of(run[end]))); ++end)
      turn += run[end].smoothing.rate * run[end].length;
    for (; !is_near(run[first], run[first].station); ++first)
      turn -= run[first].smoothing.rate * run[first].length;
    piece.smoothed_curvature = turn / (end_of(run[end - 1]) - run[first].station);
  }
}

void smooth_plan(std::vector<PlanPiece>& pieces, bool is_closed) {
  const auto join = [](PlanPiece& before, PlanPiece& after) {
    const Vec2 turn{dot(before.direction, after.direction),
                    cross(before.direction, after.direction)};
    return before.is_straight() && after.is_straight() &&
           smooth(before, after, angle_of(turn), plan_tolerance);
  };
  if (is_closed) join(pieces.back(), pieces.front());
  for (std::size_t first = 0, next = 1; first < pieces.size(); ++next) {
    if (next < pieces.size() && join(pieces[next - 1], pieces[next])) continue;
    find_curvatures(std::span(pieces).subspan(first, next - first));
    first = next;
  }
}

void smooth_heights(std::vector<HeightPiece>& pieces, bool is_closed) {
  for (std::size_t next = 1; next < pieces.size() + (is_closed ? 1 : 0); ++next) {
    HeightPiece& before = pieces[next - 1];
    HeightPiece& after = pieces[next % pieces.size()];
    if (before.grade_rate == 0 && after.grade_rate == 0)
      smooth(before, after, after.grade - before.grade, height_tolerance);
  }
}

/// The part of a point's curve between two shares of its length, which starts at a station.
void add_curve(const LaidCurve& curve, Vec3 at, double from, double to, double station,
               Pieces& pieces) {
  const Corner& corner = curve.corner;
  const double whole = to_metres(curve.length) / (to - from);
  const double eased = 2 * corner.easing / (corner.turn + 2 * corner.easing);
  const double sharpest = corner.inward() / to_metres(corner.radius);
  const auto curvature_at = [&](double share) {
    return eased > 0 ? sharpest * std::min({1.0, share / eased, (1 - share) / eased}) : sharpest;
  };
  const auto turn_at = [&](double share) {
    const double near = std::min(share, 1 - share);
    const double turn = (corner.turn + 2 * corner.easing) *
                        (near < eased ? near * near / (2 * eased) : near - eased / 2);
    return corner.inward() * (share <= 0.5 ? turn : corner.turn - turn);
  };
  const std::array ends{0.0, eased, 1 - eased, 1.0};
  for (std::size_t part = 0; part + 1 < ends.size(); ++part) {
    const double first = std::max(from, ends[part]);
    const double span = std::min(to, ends[part + 1]) - first;
    if (span * whole < shortest_piece) continue;
    const std::int64_t count = ceil_to_int(span * whole * std::abs(sharpest) / most_turn);
    const double step = span / static_cast<double>(count);
    for (std::int64_t i = 0; i < count; ++i) {
      const double share = first + step * static_cast<double>(i);
      const Vec2 turn = direction_at(turn_at(share));
      pieces.plan.push_back(
          {.station = station + (share - from) * whole,
           .length = step * whole,
           .start = in_metres(plan(at) + corner.offset_at(share)),
           .direction = corner.in * turn.x + left_of(corner.in) * turn.y,
           .curvature = curvature_at(share),
           .curvature_rate = (curvature_at(share + step) - curvature_at(share)) / (step * whole)});
    }
  }
  const double before = to_metres(curve.rises[0]);
  const double after = to_metres(curve.rises[1]);
  const HeightPiece all{0, whole, to_metres(at.z) + before, -2 * before / whole,
                        2 * (before + after) / (whole * whole)};
  pieces.heights.push_back({station, (to - from) * whole, all.height_at(from * whole),
                            all.grade + all.grade_rate * from * whole, all.grade_rate});
}

Pieces pieces_of_points(const StationLine& line) {
  const std::vector<Waypoint>& points = line.points();
  Pieces pieces;
  double reached = to_metres(line.start());
  Vec3 from;
  for_each_curve(points, [&](const LaidCurve& curve) {
    const Vec3 at = points[curve.point].at;
    const Corner& corner = curve.corner;
    const auto end_of_curve = [&](Vec2 way, double rise) {
      return in_metres(at + Vec3{way.x * corner.tangent, way.y * corner.tangent, rise});
    };
    const double station = to_metres(line.start() + curve.end - curve.length);
    if (curve.point > 0) {
      const Vec2 direction = unit(plan(at - points[curve.point - 1].at));
      const double length = std::max(shortest_piece, station - reached);
      const double rise = end_of_curve(corner.in * -1, curve.rises[0]).z - from.z;
      pieces.plan.push_back({reached, length, plan(from), direction});
      pieces.heights.push_back({reached, length, from.z, rise / length});
    }
    if (corner.radius > 0) {
      add_curve(curve, at, curve.point == 0 ? 0.5 : 0, curve.point + 1 == points.size() ? 0.5 : 1,
                station, pieces);
    }
    from = end_of_curve(corner.out, curve.rises[1]);
    reached = to_metres(line.start() + curve.end);
  });
  return pieces;
}

/// Each stretch between the levels and the ends of their curves is one parabola.
std::vector<HeightPiece> pieces_of_levels(const StationLine& line) {
  const StationTables& tables = line.station_tables();
  std::vector<double> ends{line.start(), line.end()};
  for (const auto& [station, summit] : tables.levels) {
    for (const double side : {-0.5, 0.0, 0.5})
      ends.push_back(std::clamp(station + side * summit.curve_length, line.start(), line.end()));
  }
  std::ranges::sort(ends);
  ends.erase(std::ranges::unique(ends, [](double a, double b) { return b - a < 0.5; }).begin(),
             ends.end());
  if (ends.size() < 2) ends.push_back(line.end());
  std::vector<HeightPiece> pieces;
  for (std::size_t i = 0; i + 1 < ends.size(); ++i) {
    const double length = to_metres(ends[i + 1] - ends[i]);
    const double first = to_metres(tables.height_at(ends[i]));
    const double last = to_metres(tables.height_at(ends[i + 1]));
    const double sag =
        (first + last) / 2 - to_metres(tables.height_at((ends[i] + ends[i + 1]) / 2));
    const double rate = std::abs(sag) < 1e-9 ? 0 : 8 * sag / (length * length);
    pieces.push_back(
        {to_metres(ends[i]), length, first, (last - first) / length - rate * length / 2, rate});
  }
  return pieces;
}

}  // namespace

Pieces pieces_of(const StationLine& line) {
  Pieces pieces = pieces_of_points(line);
  if (!line.station_tables().levels.empty()) pieces.heights = pieces_of_levels(line);
  for (PlanPiece& piece : pieces.plan) piece.heading = angle_of(piece.direction);
  const bool is_closed = line.points().front().is_seam;
  smooth_plan(pieces.plan, is_closed);
  smooth_heights(pieces.heights, is_closed);
  return pieces;
}

}  // namespace berm
