// Among short elements a point is kept for each metre, or for each cell if that is less. The ends
// of long elements and of spans all stay. The new line is shorter, so the tables move with its
// points.

#include "earthworks/thinned_line.hpp"

#include "earthworks/chainage.hpp"

namespace berm {
namespace {

constexpr std::size_t least_worth_leaving_out = 64;

Vec3 rounded_to_mm(Vec3 mm) {
  const auto whole = [](double value) { return static_cast<double>(round_to_int(value)); };
  return {whole(mm.x), whole(mm.y), whole(mm.z)};
}

}  // namespace

std::optional<ThinnedLine> ThinnedLine::of(const Design& design) {
  const StationLine& line = design.line;
  const double stride = std::min(design.spacing, 1.0) * mm_per_metre;
  const std::vector<const Element*> elements = line.between(line.start(), line.end());
  std::vector<Vec3> points;
  Table<double> own_stations;
  const auto keep = [&](Vec3 point, double true_station) {
    point = rounded_to_mm(point);
    const double gone = points.empty() ? 0 : length(plan(point - points.back()));
    if (gone == 0 && !points.empty()) return;
    own_stations.push_back(
        {true_station, points.empty() ? true_station : own_stations.back().value + gone});
    points.push_back(point);
  };
  const Element* before = nullptr;
  for (const Element* element : elements) {
    if (before == nullptr || std::max(before->length, element->length) >= stride / 2 ||
        before->in_span != element->in_span ||
        length(plan(element->start - points.back())) >= stride)
      keep(element->start, line.station_of(*element));
    before = element;
  }
  keep(line.at(line.end()).position, line.end());
  if (points.size() < 2 || points.size() + least_worth_leaving_out > elements.size())
    return std::nullopt;

  const Corridor& given = design.corridor;
  Corridor thinned{.sections = given.sections,
                   .cant = given.cant,
                   .start_station = given.start_station,
                   .spans = given.spans};
  for (const Vec3& point : points) thinned.points.push_back(in_metres(point));
  for_each_station(thinned, [&](double& station, bool /*follows*/) {
    const double on_line = std::clamp(station_mm(station), line.start(), line.end());
    station = to_metres(value_at(own_stations, on_line) + (station_mm(station) - on_line));
  });
  for (auto& [from, to] : own_stations) std::swap(from, to);
  return ThinnedLine(thinned, std::move(own_stations));
}

VisitRim ThinnedLine::with_true_stations(const VisitRim& visit) const {
  return [this, &visit](Rim rim) {
    for (RimPoint& point : rim.points) {
      point.station =
          to_metres(round_to_int(value_at(true_stations_, point.station * mm_per_metre)));
    }
    return visit(rim);
  };
}

}  // namespace berm
