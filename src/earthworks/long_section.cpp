#include "earthworks/long_section.hpp"

#include <berm/limits.hpp>

#include "base/require.hpp"
#include "base/try.hpp"
#include "earthworks/chainage.hpp"
#include "earthworks/millimetres.hpp"

namespace berm {

Result<std::vector<Station>> long_section_of(const Design& design, const TrueLine& true_line,
                                             double step) {
  constexpr double max_stations = 10e6;
  const StationLine& line = design.line;
  const double length = to_metres(line.length());
  BERM_TRY(require_range("the step", step, std::max(to_metres(1), length / max_stations),
                         limits::coordinate));

  std::vector<Station> stations(
      std::max<std::int64_t>(1, ceil_to_int((length - to_metres(0.5)) / step)) + 1);
  const std::vector<Span>& spans = design.corridor.spans;
  auto span = spans.begin();
  for (std::size_t i = 0; i < stations.size(); ++i) {
    const double distance = i + 1 == stations.size() ? length : static_cast<double>(i) * step;
    const double station = to_metres(line.start()) + distance;
    const Result<Pose> pose = true_line.pose(station, std::nullopt);
    BERM_TRY(pose);
    stations[i] = {.station = with_equations(design.corridor.equations, station),
                   .position = in_metres(line.at(station * mm_per_metre).position),
                   .distance = distance,
                   .cant = pose->cant,
                   .heading = pose->heading,
                   .grade = pose->grade,
                   .curvature = pose->curvature};
    while (span != spans.end() && to_mm(span->to) < to_mm(station)) ++span;
    if (span != spans.end() && to_mm(span->from) <= to_mm(station)) stations[i].span = span->kind;
  }
  return stations;
}

}  // namespace berm
