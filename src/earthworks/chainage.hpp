#pragma once

#include <span>

#include <berm/earthworks.hpp>
#include <berm/result.hpp>

/// Users count stations with a line's equations; everything else here counts straight on from its
/// start. These turn the one into the other, in metres.

namespace berm {

/// Calls `visit(station, follows)` for the stations of a corridor's tables and spans. It `follows`
/// if it cannot lie before the one that was visited last.
template <class Visit>
void for_each_station(Corridor& corridor, Visit visit) {
  const auto visit_table = [&](auto& table) {
    for (auto& entry : table) visit(entry.station, &entry != table.data());
  };
  visit_table(corridor.sections);
  visit_table(corridor.cant);
  visit_table(corridor.levels);
  for (Span& span : corridor.spans) {
    visit(span.from, false);
    visit(span.to, true);
  }
}

/// Also rounds its stations to millimetres. The `back` of each equation is then counted straight
/// on.
Result<void> count_straight_on(Corridor& corridor);

/// The first place, counted straight on, that has a station and is not before `earliest`; or else
/// the last that has it. `equations` are counted straight on.
Result<double> place_of(std::span<const StationEquation> equations, double station,
                        double earliest);

/// The reverse of `count_straight_on`, rounded to millimetres: a settled corridor as users are
/// shown it.
Corridor counted_with_equations(Corridor corridor);

/// `equations` are those of a corridor that is counted straight on. At an equation itself, a
/// station that `ends` something is counted as before it.
double with_equations(std::span<const StationEquation> equations, double station,
                      bool ends = false);

}  // namespace berm
