#include "formats/lines/stationing.hpp"

#include <algorithm>

#include "base/try.hpp"
#include "earthworks/chainage.hpp"
#include "earthworks/design.hpp"

namespace berm {
namespace {

/// Spans of one kind that meet or overlap become one.
std::vector<Span> spans_of(std::vector<FileLine::Run> runs, std::span<const double> stations) {
  std::ranges::sort(runs, {}, &FileLine::Run::first);
  std::vector<Span> spans;
  for (const auto& [kind, first, last] : runs) {
    if (stations[last] - stations[first] < 0.1) continue;
    if (spans.empty() || spans.back().kind != kind || spans.back().to < stations[first])
      spans.push_back({kind, stations[first], stations[last]});
    spans.back().to = std::max(spans.back().to, stations[last]);
  }
  return spans;
}

/// In order and apart. It has an entry just before each equation, so that a station beyond one can
/// mean only one place.
std::vector<Cant> tidied(std::vector<Cant> cant, std::span<const StationEquation> equations) {
  constexpr double apart = 0.002;
  if (std::ranges::all_of(cant, [](const Cant& each) { return each.slope == 0; })) return {};
  std::ranges::stable_sort(cant, {}, &Cant::station);
  Table<double> table;
  for (const auto& [station, slope] : cant) table.push_back({station, slope});
  for (const StationEquation& equation : equations)
    cant.push_back({equation.back - apart, value_at(table, equation.back)});
  std::ranges::stable_sort(cant, {}, &Cant::station);
  for (std::size_t i = 1; i < cant.size(); ++i)
    cant[i].station = std::max(cant[i].station, cant[i - 1].station + apart);
  return cant;
}

}  // namespace

Result<void> give_stations(const FileLine& line, Corridor& corridor) {
  if (line.runs.empty() && line.cant.empty() && line.equations.empty()) return {};
  const Result<std::vector<double>> stations = stations_of_points(corridor);
  BERM_TRY(stations);
  corridor.spans = spans_of(line.runs, *stations);

  Table<double> shifts;
  for (std::size_t i = 0; i < line.distances.size(); ++i)
    shifts.push_back({line.distances[i], (*stations)[i] - line.distances[i]});
  const auto station_at = [&](double distance) {
    return to_the_millimetre(distance + value_at(shifts, distance));
  };
  for (const auto& [distance, ahead, decreasing] : line.equations)
    corridor.equations.push_back({station_at(distance), ahead, decreasing});
  for (const auto& [distance, slope] : line.cant)
    corridor.cant.push_back({station_at(distance), slope});
  corridor.cant = tidied(std::move(corridor.cant), corridor.equations);
  corridor = counted_with_equations(std::move(corridor));
  return {};
}

}  // namespace berm
