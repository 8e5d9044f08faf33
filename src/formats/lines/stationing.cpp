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

/// A road that is the same on both sides and all along needs no sections.
void give_lanes(const std::vector<FileLine::Lanes>& lanes, Corridor& corridor) {
  const auto side_of = [](double paved, double all) {
    return Side{.half_width = to_the_millimetre(std::max(Side{}.half_width, all)),
                .paved = to_the_millimetre(std::max(0.0, paved))};
  };
  std::vector<Section>& sections = corridor.sections;
  for (const auto& [station, paved, all] : lanes) {
    const Section section{station, side_of(paved[0], all[0]), side_of(-paved[1], -all[1])};
    const auto is_like = [&](const Section& other) {
      return other.left == section.left && other.right == section.right;
    };
    if (!sections.empty() && station < sections.back().station + 0.002) continue;
    if (sections.size() > 1 && is_like(sections.back()) && is_like(sections[sections.size() - 2]))
      sections.pop_back();
    sections.push_back(section);
  }
  if (sections.empty()) return;
  const auto [station, left, right] = sections.front();
  if (sections.size() == 2 && left == sections.back().left && right == sections.back().right)
    sections.pop_back();
  if (sections.size() > 1 || left.paved != right.paved) return;
  corridor.width = 2 * left.paved.value_or(0);
  corridor.half_width = {left.half_width, right.half_width};
  sections.clear();
}

}  // namespace

Result<void> give_stations(const FileLine& line, Corridor& corridor) {
  if (line.runs.empty() && line.cant.empty() && line.equations.empty() && line.lanes.empty())
    return {};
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
  std::vector<FileLine::Lanes> lanes = line.lanes;
  for (FileLine::Lanes& each : lanes) each.distance = station_at(each.distance);
  give_lanes(lanes, corridor);
  corridor.lanes = lanes.empty() ? 0 : line.lane_count.value_or(0);
  corridor = counted_with_equations(std::move(corridor));
  return {};
}

}  // namespace berm
