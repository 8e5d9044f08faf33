#include "crossing.hpp"

namespace berm::python {
namespace {

py::dict stations_of(const Snapshot& ground, const std::string& corridor, double step) {
  const std::vector<Station> all = outcome_of([&] { return ground.stations(corridor, step); });
  const auto each = [&](auto field) { return column(all, {std::ssize(all)}, "f8", field); };
  return py::dict("station"_a = each(&Station::station), "position"_a = each(&Station::position),
                  "ground"_a = each([](const Station& at) { return at.ground.value_or(NAN); }),
                  "span"_a = names_of(all, &Station::span), "cant"_a = each(&Station::cant),
                  "heading"_a = each(&Station::heading), "grade"_a = each(&Station::grade),
                  "curvature"_a = each(&Station::curvature));
}

py::dict poses_of(const Snapshot& ground, const std::string& corridor, const py::buffer& array,
                  const Shape& shape, std::optional<int> lane, bool are_distances) {
  const std::span places = span_of<const double>(array);
  std::vector<Pose> all;
  outcome_of([&]() -> Result<void> {
    const Result<Line> line = ground.line(corridor);
    if (!line) return line.error();
    for (const double at : places) {
      const Result<Pose> pose =
          are_distances ? line->pose_at_distance(at, lane) : line->pose(at, lane);
      if (!pose) return pose.error();
      all.push_back(*pose);
    }
    return {};
  });
  const auto each = [&](auto field) { return column(all, shape, "f8", field); };
  py::list spans;
  for (const Pose& pose : all) spans.append(pose.span ? name_of(*pose.span) : "");
  return py::dict("station"_a = each(&Pose::station), "distance"_a = each(&Pose::distance),
                  "position"_a = each(&Pose::position), "tangent"_a = each(&Pose::tangent),
                  "up"_a = each(&Pose::up), "heading"_a = each(&Pose::heading),
                  "grade"_a = each(&Pose::grade), "cant"_a = each(&Pose::cant),
                  "curvature"_a = each(&Pose::curvature), "span"_a = spans,
                  "lanes"_a = column(all, shape, "i4", &Pose::lanes));
}

template <class Locate>
Result<std::vector<LinePoint>> locate_all(std::span<const Vec2> points, Locate locate) {
  std::vector<LinePoint> all;
  for (const Vec2 at : points) {
    const auto found = locate(at);
    if (!found) return found.error();
    all.push_back(std::optional(*found).value_or(LinePoint{"", NAN, NAN, NAN, nowhere}));
  }
  return all;
}

py::dict line_points_of(const Snapshot& ground, const py::buffer& array, const Shape& shape,
                        const std::optional<std::string>& corridor) {
  const std::span points = span_of<const Vec2>(array);
  const std::vector<LinePoint> all = outcome_of([&] {
    if (!corridor) return locate_all(points, [&](Vec2 at) { return ground.nearest_line(at); });
    const Result<Line> line = ground.line(*corridor);
    return line ? locate_all(points, [&](Vec2 at) { return line->locate(at); }) : line.error();
  });
  const auto each = [&](auto field) { return column(all, shape, "f8", field); };
  py::list features;
  for (const LinePoint& point : all) features.append(point.feature);
  return py::dict("feature"_a = features, "station"_a = each(&LinePoint::station),
                  "offset"_a = each(&LinePoint::offset), "distance"_a = each(&LinePoint::distance),
                  "position"_a = each(&LinePoint::position));
}

}  // namespace

void define_lines(py::class_<Snapshot>& snapshot) {
  snapshot.def("stations", stations_of);
  snapshot.def("poses", poses_of);
  snapshot.def("locate", line_points_of);
}

}  // namespace berm::python
