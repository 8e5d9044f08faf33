#include "report.hpp"

namespace berm::cli {
namespace {

Result<Report> describe_feature(const FeatureInfo& feature, const Snapshot& ground,
                                Console& console) {
  const Result<Quantities> quantities =
      ground.quantities(feature.name, console.progress("Measuring"));
  if (!quantities) return quantities.error();
  const Result<std::vector<Wall>> found = ground.walls(feature.name);
  if (!found) return found.error();
  Report walls = Report::array();
  for (const Wall& wall : *found) {
    walls.push_back({{"kind", name_of(wall.kind)},
                     {"side", name_of(wall.side)},
                     {"from", wall.from},
                     {"to", wall.to},
                     {"max_height", wall.max_height}});
  }
  Report spans = Report::array();
  for (const Span& span : feature.spans)
    spans.push_back({{"kind", name_of(span.kind)}, {"from", span.from}, {"to", span.to}});
  Report report{{"name", feature.name},
                {"kind", feature.kind},
                {"length", feature.length},
                {"cut_m3", quantities->cut_m3},
                {"fill_m3", quantities->fill_m3},
                {"hole_cells", quantities->hole_cells},
                {"spans", spans},
                {"walls", walls}};
  if (!feature.corners.empty()) return report;
  if (feature.running) report["running"] = name_of(*feature.running);
  report["width"] = feature.width;
  if (!feature.running) return report;
  const Result<std::optional<TightestCurve>> found_curve = ground.tightest_curve(feature.name);
  if (!found_curve) return found_curve.error();
  const std::optional<TightestCurve>& curve = *found_curve;
  report["tightest_radius"] = curve ? Report(curve->radius) : Report();
  report["tightest_station"] = curve ? Report(curve->station) : Report();
  return report;
}

}  // namespace

Result<Report> report_of(std::span<const FeatureInfo> features, const Snapshot& ground,
                         Console& console) {
  Report list = Report::array();
  for (const FeatureInfo& feature : features) {
    Result<Report> described = describe_feature(feature, ground, console);
    if (!described) return described.error();
    list.push_back(std::move(*described));
  }
  return list;
}

}  // namespace berm::cli
