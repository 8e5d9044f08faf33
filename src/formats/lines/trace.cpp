// A designed line becomes points by halving each element until every chord is within 0.4 mm of it,
// with a point at every break. Curves that are known by their heading are integrated by Gauss's
// rule, and those that are known by a parameter are inverted through a table of arc lengths.

#include "formats/lines/trace.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <berm/limits.hpp>

#include "base/try.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

constexpr double chord_tolerance = 0.0004;
constexpr double shortest_chord = 0.01;
constexpr double unremarkable_misfit = 0.005;
constexpr double allowed_misfit = 0.1;
constexpr std::size_t max_traced_points = 2'000'000;
constexpr double max_curve_length = 100e3;
constexpr double max_curve_turn = 100;

class Tracer {
 public:
  Tracer(const DesignedLine& design, FileLine& line) : design_(design), line_(line) {}

  /// Adds the points after `from` and up to `to`, which are distances along an element that starts
  /// at `offset`.
  void add(const PlanElement& element, double offset, double from, double to) {
    const auto point = [&](double along) {
      const Vec2 at = element.at(along);
      return Vec3{at.x, at.y, design_.height ? design_.height(offset + along) : 0};
    };
    if (line_.points.empty()) keep(point(from), offset + from);
    const Vec3 first = point(from);
    const Vec3 last = point(to);
    // The middle alone would miss an S.
    const bool strays = std::ranges::any_of(std::array{0.25, 0.5, 0.75}, [&](double share) {
      return length(point(std::lerp(from, to, share)) - first - (last - first) * share) >
             chord_tolerance;
    });
    if (strays && to - from > 20 * shortest_chord && line_.points.size() <= max_traced_points) {
      add(element, offset, from, (from + to) / 2);
      add(element, offset, (from + to) / 2, to);
    } else if (length(plan(last - line_.points.back())) >= shortest_chord) {
      keep(last, offset + to);
    }
  }

  std::size_t index_near(double distance) const {
    const std::size_t index = std::ranges::lower_bound(line_.distances, distance - shortest_chord) -
                              line_.distances.begin();
    return std::min(index, line_.distances.size() - 1);
  }

 private:
  void keep(Vec3 point, double distance) {
    line_.points.push_back(point);
    line_.distances.push_back(distance);
  }

  const DesignedLine& design_;
  FileLine& line_;
};

}  // namespace

PlanElement by_heading(Vec2 start, double length, double sharpest_curvature,
                       std::function<double(double)> heading) {
  // Gauss's rule of three points, on pieces that turn by at most a tenth of a radian. The sum up to
  // each piece is kept.
  const double turn = sharpest_curvature * length;
  const int pieces = turn > 0 ? 2 * (4 + static_cast<int>(5 * std::fmin(turn, max_curve_turn))) : 1;
  const double step = length / pieces;
  const auto advance = [heading = std::move(heading)](double from, double to) {
    const double node = std::sqrt(0.15);
    Vec2 sum;
    for (const auto& [place, weight] :
         {std::pair(0.5 - node, 5.0), {0.5, 8.0}, {0.5 + node, 5.0}}) {
      const double angle = heading(std::lerp(from, to, place));
      sum = sum + Vec2{std::cos(angle), std::sin(angle)} * weight;
    }
    return sum * ((to - from) / 18);
  };
  std::vector<Vec2> sums(1);
  for (int piece = 1; piece < pieces; ++piece)
    sums.push_back(sums.back() + advance((piece - 1) * step, piece * step));
  return {length,
          [=](double along) {
            const auto piece = static_cast<int>(std::fmin(std::fmax(along / step, 0), pieces - 1));
            return start + (sums[piece] + advance(piece * step, along));
          },
          turn};
}

PlanElement clothoid(Vec2 start, double heading, double first_curvature, double last_curvature,
                     double length) {
  const double change = length > 0 ? (last_curvature - first_curvature) / length : 0;
  return by_heading(start, length, std::max(std::abs(first_curvature), std::abs(last_curvature)),
                    [=](double s) { return heading + s * (first_curvature + change * s / 2); });
}

PlanElement by_arc_length(std::function<Vec2(double)> curve, std::optional<double> stated_length) {
  constexpr int steps = 512;
  std::vector<double> lengths{0};
  for (int i = 1; i <= steps; ++i)
    lengths.push_back(lengths.back() + length(curve(1.0 * i / steps) - curve((i - 1.0) / steps)));
  const double run = stated_length.value_or(lengths.back());
  return {run, [=, curve = std::move(curve)](double along) {
            const double wanted = run > 0 ? lengths.back() * along / run : 0;
            const auto next = std::upper_bound(lengths.begin() + 1, lengths.end() - 1, wanted);
            const double first = static_cast<double>(next - lengths.begin() - 1) / steps;
            const double speed = std::fmax(next[0] - next[-1], 1e-12) * steps;
            // A first guess, and then one correction for the speed's change within the step.
            const double guess = first + (wanted - next[-1]) / speed;
            return curve(guess + (wanted - next[-1] - length(curve(guess) - curve(first))) / speed);
          }};
}

Result<void> trace(DesignedLine design, FileLine& line) {
  for (const Span& span : design.spans)
    design.breaks.insert(design.breaks.end(), {span.from, span.to});
  std::ranges::sort(design.breaks);
  Tracer tracer(design, line);
  double offset = 0;
  for (const PlanElement& element : design.elements) {
    if (!(element.length >= 0 && element.length <= limits::coordinate))
      return fail("an element is {} m long", element.length);
    if (element.turn > max_curve_turn || (element.turn > 0 && element.length > max_curve_length)) {
      return fail(ErrorCode::limit,
                  "a curve of {} m turns by {:.3g} radians; the limits are {} m and {} radians",
                  element.length, element.turn, max_curve_length, max_curve_turn);
    }
    if (element.length == 0) continue;
    double from = 0;
    for (auto next = std::ranges::upper_bound(design.breaks, offset);
         next != design.breaks.end() && *next < offset + element.length; ++next)
      tracer.add(element, offset, std::exchange(from, *next - offset), *next - offset);
    tracer.add(element, offset, from, element.length);
    offset += element.length;
  }
  if (line.points.size() > max_traced_points)
    return fail(ErrorCode::limit, "the line needs over {} points; split it", max_traced_points);
  if (line.points.size() < 2) return {};
  line.has_heights = static_cast<bool>(design.height);
  for (const Span& span : design.spans)
    line.runs.push_back({span.kind, tracer.index_near(span.from), tracer.index_near(span.to)});
  return {};
}

void Misfit::include(double gap, double at_station) {
  if (!(gap <= metres)) *this = {gap, at_station};
}

Result<void> Misfit::judge(FileLine& line) const {
  if (metres <= unremarkable_misfit) return {};
  const std::string text = fmt::format(
      "the element that ends at station {:.3f} misses the end that the file gives by {:.3f} m",
      station, metres);
  if (!(metres <= allowed_misfit))
    return fail("{}; mend the line in the program that made it, and export it again", text);
  line.notes.push_back(text);
  return {};
}

double plan_length(const std::vector<Vec3>& points) {
  double sum = 0;
  for (std::size_t i = 1; i < points.size(); ++i) sum += length(plan(points[i] - points[i - 1]));
  return sum;
}

}  // namespace berm
