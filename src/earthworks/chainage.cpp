#include "earthworks/chainage.hpp"

#include <algorithm>

#include <berm/limits.hpp>

#include "base/require.hpp"
#include "base/try.hpp"
#include "earthworks/millimetres.hpp"

namespace berm {
namespace {

constexpr std::size_t max_equations = 1000;

/// Where a station falls, counted straight on, by the counting that starts at an equation.
double place_after(const StationEquation& equation, double station) {
  return to_the_millimetre(equation.decreasing ? equation.back + (equation.ahead - station)
                                               : station + (equation.back - equation.ahead));
}

}  // namespace

Result<double> place_of(std::span<const StationEquation> equations, double station,
                        double earliest) {
  std::optional<double> found;
  for (std::size_t i = 0; i <= equations.size() && !(found && *found >= earliest); ++i) {
    const double place =
        i == 0 ? to_the_millimetre(station) : place_after(equations[i - 1], station);
    if ((i == 0 || place >= equations[i - 1].back) &&
        (i == equations.size() || place <= equations[i].back))
      found = place;
  }
  if (found) return *found;
  return fail("an equation jumps over station {}, so the line does not have it", station);
}

Result<void> count_straight_on(Corridor& corridor) {
  if (corridor.equations.size() > max_equations) {
    return fail(ErrorCode::limit, "it has {} equations; the limit is {}", corridor.equations.size(),
                max_equations);
  }
  StationEquation counting;
  for (StationEquation& equation : corridor.equations) {
    for (const double station : {equation.back, equation.ahead}) {
      BERM_TRY(require_range("the station of an equation", station, -limits::coordinate,
                             limits::coordinate));
    }
    equation.back = place_after(counting, equation.back);
    equation.ahead = to_the_millimetre(equation.ahead);
    counting = equation;
  }

  if (corridor.sections.size() == 1) corridor.sections.front().station = corridor.start_station;
  Result<void> status;
  // Where stations count down, those that are lower than the first lie on the line.
  const double earliest = std::ranges::any_of(corridor.equations, &StationEquation::decreasing)
                              ? corridor.start_station
                              : -HUGE_VAL;
  double previous = 0;
  const auto convert = [&](double& station, bool follows) {
    if (status && !(std::abs(station) <= 2 * limits::coordinate))
      status = fail("station {} is not on the line", station);
    if (!status) return;
    const Result<double> place =
        place_of(corridor.equations, station, follows ? previous : earliest);
    if (place) {
      station = previous = *place;
    } else {
      status = place.error();
    }
  };
  for_each_station(corridor, convert);
  if (corridor.profile) {
    for (auto& pin : corridor.profile->pins) convert(pin[0], false);
  }
  return status;
}

Corridor counted_with_equations(Corridor corridor) {
  const std::vector<StationEquation> equations = corridor.equations;
  for_each_station(corridor, [&](double& station, bool follows) {
    station = to_the_millimetre(with_equations(equations, station, follows));
  });
  for (StationEquation& equation : corridor.equations)
    equation.back = to_the_millimetre(with_equations(equations, equation.back, true));
  return corridor;
}

double with_equations(std::span<const StationEquation> equations, double station, bool ends) {
  const auto next = ends ? std::ranges::lower_bound(equations, station, {}, &StationEquation::back)
                         : std::ranges::upper_bound(equations, station, {}, &StationEquation::back);
  if (next == equations.begin()) return station;
  const auto [back, ahead, decreasing] = next[-1];
  return (decreasing ? back - station : station - back) + ahead;
}

}  // namespace berm
