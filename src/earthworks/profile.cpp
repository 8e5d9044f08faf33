// The heights that are nearest to the ground, by the sum of their distances from it, and keep
// within the grade, are found exactly: the best cost so far is a convex polyline in the last
// height, kept as two heaps of its corners. Unlike least squares, that lets a deep gorge or a high
// spur go, as a bridge or a tunnel would. Moving averages then round the changes of grade into
// parabolas; they never steepen it.

#include "earthworks/profile.hpp"

#include <algorithm>
#include <queue>

#include "base/require.hpp"
#include "base/try.hpp"
#include "earthworks/chainage.hpp"

namespace berm {
namespace {

/// Between the stations at which the ground is read, in metres.
constexpr double usual_step = 5;

/// Levels are put no nearer than this to a pin, in metres, so that rounding cannot spoil a grade.
constexpr double least_gap = 1;

/// A line's ends count for this many stations, so that they come down to the ground if they can.
constexpr int weight_of_ends = 25;

/// [station, height].
using Pin = std::array<double, 2>;

Result<std::vector<Pin>> checked_pins(const Profile& profile,
                                      std::span<const StationEquation> equations, double first,
                                      double last) {
  BERM_TRY(require_range("\"max_grade\"", profile.max_grade, 0, 10));
  BERM_TRY(require_range("\"vertical_radius\"", profile.vertical_radius, 0, 100e3));
  std::vector<Pin> pins = profile.pins;
  for (const auto& [station, height] : pins) {
    BERM_TRY(require_range("the station of a pin", station, first, last + to_metres(1)));
    BERM_TRY(
        require_height(fmt::format("the height that is pinned at station {}", station), height));
  }
  std::ranges::sort(pins);
  for (std::size_t i = 1; i < pins.size(); ++i) {
    const double run = pins[i][0] - pins[i - 1][0];
    const double rise = std::abs(pins[i][1] - pins[i - 1][1]);
    if (rise <= profile.max_grade * run + to_metres(0.5)) continue;
    return fail(
        "the heights pinned at stations {:.3f} and {:.3f} are {:.3f} m apart, and \"max_grade\" {} "
        "allows {:.3f}; raise it, or move a pin",
        with_equations(equations, pins[i - 1][0]), with_equations(equations, pins[i][0]), rise,
        profile.max_grade, profile.max_grade * run);
  }
  return pins;
}

/// The height nearest to `height` from which the pins on both sides can be reached.
double within_reach(double height, double station, std::span<const Pin> pins, double grade) {
  const auto after =
      std::ranges::upper_bound(pins, station, {}, [](const Pin& pin) { return pin[0]; });
  for (const Pin& pin :
       std::span(after - (after != pins.begin() ? 1 : 0), after + (after != pins.end() ? 1 : 0))) {
    const double room = grade * std::abs(station - pin[0]);
    height = std::clamp(height, pin[1] - room, pin[1] + room);
  }
  return height;
}

/// Neighbours differ by at most `rise`. NaN in the ground asks for nothing, but not all of it is.
std::vector<double> nearest_within_grade(std::span<const double> ground, double rise) {
  // The cost falls up to the top of `lower`, and rises from the top of `upper`. Each step moves
  // them apart.
  std::priority_queue<double> lower;
  std::priority_queue<double, std::vector<double>, std::greater<>> upper;
  std::vector<double> best(ground.size(), NAN);
  for (std::size_t i = 0; i < ground.size(); ++i) {
    const double shift = rise * static_cast<double>(i);
    const int weight = i == 0 || i + 1 == ground.size() ? weight_of_ends : 1;
    for (int count = 0; count < weight && !std::isnan(ground[i]); ++count) {
      lower.push(ground[i] + shift);
      upper.push(lower.top() - 2 * shift);
      lower.pop();
      upper.push(ground[i] - shift);
      lower.push(upper.top() + 2 * shift);
      upper.pop();
    }
    if (!lower.empty()) best[i] = (lower.top() + upper.top()) / 2;
  }
  for (std::size_t i = best.size() - 1; i-- > 0;) {
    best[i] = std::isnan(best[i]) ? best[i + 1]
                                  : std::clamp(best[i], best[i + 1] - rise, best[i + 1] + rise);
  }
  // Where nothing is asked, an even grade is as good as any.
  for (std::size_t from = 0, to = 1; to < best.size(); ++to) {
    if (std::isnan(ground[to]) && to + 1 < best.size()) continue;
    for (std::size_t i = from + 1; i < to; ++i) {
      best[i] = best[from] + (best[to] - best[from]) *
                                 (static_cast<double>(i - from) / static_cast<double>(to - from));
    }
    from = to;
  }
  return best;
}

/// Beyond each end the heights are taken to be turned about it, so the ends stay where they are.
std::vector<double> averaged(const std::vector<double>& heights, std::int64_t reach) {
  const std::int64_t last = std::ssize(heights) - 1;
  reach = std::min(reach, last);
  const auto at = [&](std::int64_t i) {
    if (i < 0) return 2 * heights.front() - heights[-i];
    return i > last ? 2 * heights.back() - heights[2 * last - i] : heights[i];
  };
  double sum = 0;
  for (std::int64_t i = -reach; i < reach; ++i) sum += at(i);
  std::vector<double> means(heights.size());
  for (std::int64_t i = 0; i <= last; ++i) {
    sum += at(i + reach);
    means[i] = sum / static_cast<double>(2 * reach + 1);
    sum -= at(i - reach);
  }
  return means;
}

/// The stations of a line's ends, of the pins, and of as many steps as are not too near those.
std::vector<double> stations_to_keep(const StationLine& line, std::span<const Pin> pins,
                                     double step) {
  std::vector<double> kept{to_metres(line.start()), to_metres(line.end())};
  const auto add_apart = [&](std::span<const double> more, double gap) {
    std::ranges::sort(kept);
    const std::vector<double> old = kept;
    for (const double station : more) {
      const auto next = std::ranges::lower_bound(old, station - gap);
      if (next != old.end() && *next > station + gap && std::abs(station - kept.back()) > gap)
        kept.push_back(station);
    }
  };
  std::vector<double> more;
  for (const Pin& pin : pins) more.push_back(pin[0]);
  add_apart(more, 0.01);
  more.resize(static_cast<std::size_t>(to_metres(line.length()) / step) + 1);
  for (std::size_t i = 0; i < more.size(); ++i)
    more[i] = to_metres(line.start()) + static_cast<double>(i) * step;
  add_apart(more, least_gap);
  std::ranges::sort(kept);
  return kept;
}

}  // namespace

Result<std::vector<Level>> fit_profile(const StationLine& line, const Profile& profile,
                                       const Corridor& corridor, const BuildingSite& site) {
  const double first = to_metres(line.start());
  const double length = to_metres(line.length());
  const Result<std::vector<Pin>> pins =
      checked_pins(profile, corridor.equations, first, first + length);
  BERM_TRY(pins);
  const std::int64_t steps = std::max<std::int64_t>(2, ceil_to_int(length / usual_step));
  const double step = length / static_cast<double>(steps);
  const auto station_of = [&](std::int64_t i) { return first + static_cast<double>(i) * step; };
  std::vector<Vec2> places(steps + 1);
  for (std::int64_t i = 0; i <= steps; ++i)
    places[i] = in_metres(plan(line.at(station_of(i) * mm_per_metre).position));
  std::vector<double> heights(places.size());
  BERM_TRY(site.ground(places, heights));
  if (std::ranges::all_of(heights, [](double height) { return std::isnan(height); })) {
    return fail(
        "there is no ground under the line to fit it to; give x and y in the world's coordinates");
  }

  for (const Span& span : corridor.spans) {
    if (!(span.from < span.to)) continue;
    const auto index = [&](double station) {
      return std::clamp((station - first) / step, 0.0, static_cast<double>(steps));
    };
    for (std::int64_t i = floor_to_int(index(span.from)) + 1; i < ceil_to_int(index(span.to)); ++i)
      heights[i] = NAN;
  }
  if (std::ranges::all_of(heights, [](double height) { return std::isnan(height); })) {
    return fail(
        "all of the line that is over the world's data is in its spans, so there is no ground to "
        "fit it to; give its heights");
  }

  const auto bring_within_reach = [&] {
    for (std::int64_t i = 0; i <= steps; ++i)
      heights[i] = within_reach(heights[i], station_of(i), *pins, profile.max_grade);
  };
  // Room is left for rounding the heights of points that are a metre apart.
  const double grade =
      std::max(profile.max_grade * 0.8, profile.max_grade - to_metres(1) / least_gap);
  bring_within_reach();
  heights = nearest_within_grade(heights, grade * step);
  for (std::int64_t reach = ceil_to_int(profile.vertical_radius * grade / step); reach > 0;
       reach /= 2) {
    bring_within_reach();
    heights = averaged(heights, reach);
  }

  std::vector<Level> levels;
  for (const double station : stations_to_keep(line, *pins, step)) {
    const double index = (station - first) / step;
    const std::int64_t before = std::clamp<std::int64_t>(floor_to_int(index), 0, steps - 1);
    const double height = heights[before] + (heights[before + 1] - heights[before]) *
                                                (index - static_cast<double>(before));
    levels.push_back({to_the_millimetre(station),
                      to_the_millimetre(within_reach(height, station, *pins, profile.max_grade))});
  }
  return levels;
}

std::vector<Level> through_pins(const std::vector<Level>& levels, const StationLine& line,
                                const Profile& profile) {
  std::vector<Pin> pins = profile.pins;
  std::ranges::sort(pins);
  Table<double> heights;
  for (const Level& level : levels) heights.push_back({level.station, level.height});
  std::vector<Level> moved = levels;
  if (!pins.empty()) {
    moved.clear();
    for (const double station : stations_to_keep(line, pins, usual_step))
      moved.push_back({to_the_millimetre(station), value_at(heights, station)});
  }
  for (std::size_t i = 0; i < moved.size(); ++i) {
    double& height = moved[i].height;
    if (i > 0) {
      const double room =
          profile.max_grade * (moved[i].station - moved[i - 1].station) - to_metres(0.5);
      height = std::clamp(height, moved[i - 1].height - std::max(0.0, room),
                          moved[i - 1].height + std::max(0.0, room));
    }
    height = to_the_millimetre(within_reach(height, moved[i].station, pins, profile.max_grade));
  }
  return moved;
}

}  // namespace berm
