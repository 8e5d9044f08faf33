// A pose comes from the one piece at its station, in plan and in height. A lane's is moved sideways
// and up, and its slopes are those of the line that the moved points make. The nearest place on a
// curved piece is found by Newton's method, from a first guess that is exact on a straight.

#include "earthworks/poses/true_line.hpp"

#include <berm/limits.hpp>

#include "base/angles.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "earthworks/chainage.hpp"

namespace berm {
namespace {

/// Users see a line's length to the millimetre, so they may ask for this much beyond its end.
constexpr double overrun_tolerance = 0.001;

/// The change of a width or of the cant is taken over this far to each side.
constexpr double slope_reach = 0.01;

/// A lane or a point is taken to be at a curve's centre within this share of the radius.
constexpr double least_stretch = 1e-6;

}  // namespace

TrueLine::TrueLine(const Alignment& alignment, Pieces pieces)
    : alignment_(alignment),
      start_(to_metres(alignment.line.start())),
      end_(to_metres(alignment.line.end())),
      plan_(std::move(pieces.plan)),
      heights_(std::move(pieces.heights)),
      boxes_(plan_.all().size(), [&](std::size_t index) {
        const PlanPiece& piece = plan_.all()[index];
        const Vec2 end = piece.point(piece.length);
        return BoxTree::Box{grown(joined({piece.start, piece.start}, {end, end}), piece.bulge())};
      }) {
  const Table<CrossSection>& sections = alignment.line.station_tables().sections;
  if (sections.size() == 1 || alignment.running.is_track())
    edges_ = alignment.running.edges(sections.front().value);
}

Error TrueLine::off_the_line(std::string_view what, double value, double first, double last) const {
  return fail("{} {} is not on {}, which runs from {} to {}", what, value,
              quote(alignment_.corridor.name), to_the_millimetre(first), to_the_millimetre(last));
}

Result<double> TrueLine::place_of_station(double station) const {
  const std::vector<StationEquation>& equations = alignment_.corridor.equations;
  double place = station;
  if (!equations.empty() && std::abs(station) <= 4 * limits::coordinate) {
    const Result<double> found = place_of(equations, station, start_);
    if (!found) return within(quote(alignment_.corridor.name), found.error());
    place = *found;
  }
  if (place >= start_ - overrun_tolerance && place <= end_ + overrun_tolerance)
    return std::clamp(place, start_, end_);
  return off_the_line("station", station, start_, with_equations(equations, end_, true));
}

Result<double> TrueLine::place_of_distance(double distance) const {
  if (distance >= -overrun_tolerance && distance <= end_ - start_ + overrun_tolerance)
    return std::clamp(start_ + distance, start_, end_);
  return off_the_line("the distance", distance, 0, end_ - start_);
}

HalfWidths TrueLine::edges_at(double place) const {
  if (edges_) return *edges_;
  return alignment_.running.edges(
      value_at(alignment_.line.station_tables().sections, place * mm_per_metre));
}

double TrueLine::lateral_of(int lane, int lanes, double place) const {
  if (alignment_.running.is_track()) return alignment_.running.centres[lane];
  const auto [left, right] = edges_at(place);
  return left - (left + right) * (lane + 0.5) / lanes;
}

Result<Pose> TrueLine::pose(double place, std::optional<int> lane) const {
  const Corridor& corridor = alignment_.corridor;
  const Table<double>& cant = alignment_.line.station_tables().cant;
  const PlanPiece& piece = plan_.at(place);
  const HeightPiece& rise = heights_.at(place);
  const double along = place - piece.station;
  const double risen = place - rise.station;
  const double turn = piece.turn_at(along) + piece.smoothing.at(along);
  Vec2 ahead = piece.turned(direction_of_small(turn));
  const Vec2 left = left_of(ahead);
  const Vec2 point = piece.point(along);
  Pose pose{
      .station = corridor.equations.empty() ? place : with_equations(corridor.equations, place),
      .distance = place - start_,
      .position = {point.x, point.y, rise.height_at(risen)},
      .heading = piece.heading + turn,
      .grade = rise.grade + rise.grade_rate * risen + rise.smoothing.at(risen),
      .cant = value_at(cant, place * mm_per_metre),
      .curvature = piece.curvature + piece.curvature_rate * along + piece.smoothed_curvature,
      .lanes = alignment_.running.lanes_in(2 * edges_at(place).mean())};
  const auto span = std::ranges::lower_bound(corridor.spans, place, {}, &Span::to);
  if (span != corridor.spans.end() && span->from <= place) pose.span = span->kind;

  if (lane) {
    if (*lane < 0 || *lane >= pose.lanes) {
      const std::string_view noun = alignment_.running.is_track() ? "track" : "lane";
      return fail("{} has no {} {} at station {}: it has {}, counted from 0", quote(corridor.name),
                  noun, *lane, pose.station, pose.lanes);
    }
    const auto slope_of = [&](const auto& value) {
      return (value(place + slope_reach) - value(place - slope_reach)) / (2 * slope_reach);
    };
    const double lateral = lateral_of(*lane, pose.lanes, place);
    const double drift =
        edges_ ? 0 : slope_of([&](double at) { return lateral_of(*lane, pose.lanes, at); });
    const double twist =
        cant.empty() ? 0 : slope_of([&](double at) { return value_at(cant, at * mm_per_metre); });
    double stretch = std::max(least_stretch, 1 - pose.curvature * lateral);
    pose.position = pose.position + Vec3{left.x * lateral, left.y * lateral,
                                         pose.cant * lateral + alignment_.running.top()};
    if (drift != 0) {
      pose.heading += angle_of({stretch, drift});
      ahead = unit(ahead * stretch + left * drift);
      stretch = length(Vec2{stretch, drift});
    }
    const double shrink = 1 / stretch;
    pose.curvature *= shrink;
    pose.grade = (pose.grade + twist * lateral + pose.cant * drift) * shrink;
  }
  pose.heading = in_degrees_from_east(pose.heading);
  const Vec3 tangent{ahead.x, ahead.y, pose.grade};
  pose.tangent = normalized(tangent);
  pose.up = normalized(cross(tangent, {left.x, left.y, pose.cant}));
  return pose;
}

TrueLine::Foot TrueLine::foot_on(const PlanPiece& piece, Vec2 point) {
  const Vec2 from_start = point - piece.start;
  const Vec2 local{dot(from_start, piece.direction), cross(piece.direction, from_start)};
  const auto foot_at = [&](double along) {
    const Vec2 own = piece.local_point(along);
    return Foot{&piece, along, dot(local - own, local - own), own};
  };
  const auto within_piece = [&](double along) { return std::clamp(along, 0.0, piece.length); };
  Foot foot;
  const double middle = piece.curvature + piece.curvature_rate * piece.length / 2;
  if (const double stretch = 1 - middle * local.y; stretch > least_stretch) {
    foot = foot_at(within_piece(local.x / stretch));
  } else {
    // From about the centre and beyond, every place between the ends is as far or further.
    foot = std::ranges::min({foot_at(0), foot_at(piece.length)}, {}, &Foot::gap);
  }
  for (int left = piece.is_straight() ? 0 : 4; left > 0; --left) {
    const Vec2 ahead = direction_of_small(piece.turn_at(foot.along));
    const Vec2 gap = local - foot.position;
    const double stretch =
        1 - (piece.curvature + piece.curvature_rate * foot.along) * cross(ahead, gap);
    const double next = within_piece(foot.along + dot(ahead, gap) / stretch);
    if (!(stretch > least_stretch) || std::abs(next - foot.along) < 1e-6) break;
    foot = foot_at(next);
  }
  foot.position = piece.start + piece.turned(foot.position);
  return foot;
}

TrueLine::Foot TrueLine::nearest(Vec2 point) const {
  const auto distance = [&](std::size_t index) {
    return std::sqrt(foot_on(plan_.all()[index], point).gap);
  };
  return foot_on(plan_.all()[boxes_.nearest(point, distance).value_or(0)], point);
}

LinePoint TrueLine::describe(const Foot& foot, Vec2 point) const {
  const PlanPiece& piece = *foot.piece;
  const std::vector<PlanPiece>& all = plan_.all();
  const auto ahead_at = [](const PlanPiece& of, double along) {
    return of.is_straight() ? of.direction : of.turned(direction_of_small(of.turn_at(along)));
  };
  const Vec2 gap = point - foot.position;
  const double distance = std::sqrt(foot.gap);
  const Vec2 ahead = ahead_at(piece, foot.along);
  double offset = cross(ahead, gap);
  const bool is_at_start = foot.along == 0;
  if (is_at_start || foot.along == piece.length) {
    const bool ends_line = &piece == (is_at_start ? &all.front() : &all.back());
    const PlanPiece& other =
        ends_line ? (is_at_start ? all.back() : all.front()) : (&piece)[is_at_start ? -1 : 1];
    // Off a corner, the side is that of the direction midway between its two pieces.
    if (!ends_line || alignment_.corridor.closed) {
      offset = std::copysign(distance,
                             cross(ahead + ahead_at(other, is_at_start ? other.length : 0), gap));
    }
  }
  const double place = std::min(piece.station + foot.along, end_);
  const HeightPiece& rise = heights_.at(place);
  const std::vector<StationEquation>& equations = alignment_.corridor.equations;
  return {alignment_.corridor.name,
          equations.empty() ? place : with_equations(equations, place),
          offset,
          distance,
          {foot.position.x, foot.position.y, rise.height_at(place - rise.station)}};
}

}  // namespace berm
