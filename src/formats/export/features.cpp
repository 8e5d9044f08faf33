// The feature stack as GeoJSON, and its quantities as CSV.

#include <fstream>

#include <nlohmann/json.hpp>

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "formats/export/geojson_shapes.hpp"
#include "formats/export/writers.hpp"
#include "formats/gdal/crs.hpp"
#include "formats/gdal/scope.hpp"

namespace berm {
namespace {

using Ordered = nlohmann::ordered_json;

/// Between the points of a corridor's line, in metres.
constexpr double line_step = 2;

Result<void> write_text(const ExportJob& job, const std::string& text) {
  std::ofstream out(job.path, std::ios::binary);
  out << text;
  out.close();
  return out ? Result<void>() : cannot_write(job.name);
}

Result<std::vector<Interval>> rows_of(const FeatureInfo& feature, const ExportJob& job) {
  if (feature.corners.empty()) {
    return job.ground.intervals(feature.name, job.settings.step.value_or(limits::coordinate),
                                job.settings.progress);
  }
  const Result<Quantities> whole = job.ground.quantities(feature.name, job.settings.progress);
  BERM_TRY(whole);
  return std::vector<Interval>{{0, feature.length, whole->cut_m3, whole->fill_m3}};
}

class GeoJsonWriter {
 public:
  /// Without a transform, coordinates stay the world's.
  explicit GeoJsonWriter(OGRCoordinateTransformation* transform) : transform_(transform) {}

  Result<void> add(const FeatureInfo& feature, const Snapshot& ground) {
    Ordered properties{{"name", feature.name}, {"kind", feature.kind}, {"length", feature.length}};
    if (feature.corners.empty()) {
      const Result<std::vector<Station>> stations = ground.stations(feature.name, line_step);
      BERM_TRY(stations);
      std::vector<Vec3> line(stations->size());
      std::ranges::transform(*stations, line.begin(), &Station::position);
      properties["spans"] = Ordered::array();
      for (const Span& span : feature.spans) {
        properties["spans"].push_back(
            {{"kind", name_of(span.kind)}, {"from", span.from}, {"to", span.to}});
      }
      add_lines({line}, properties);
    } else {
      std::vector<Vec3> ring = feature.corners;
      ring.push_back(ring.front());
      add_polygon(ring, properties);
    }
    const Result<std::vector<Wall>> walls = ground.walls(feature.name);
    BERM_TRY(walls);
    for (const Wall& wall : *walls) {
      if (wall.top.size() < 2) continue;
      add_lines({wall.top, wall.foot}, {{"feature", feature.name},
                                        {"kind", name_of(wall.kind)},
                                        {"side", name_of(wall.side)},
                                        {"from", wall.from},
                                        {"to", wall.to},
                                        {"max_height", wall.max_height}});
    }
    return projected_ ? Result<void>()
                      : gdal_error("a feature cannot be projected to longitude and latitude");
  }

  std::string text() const {
    // Without this member, which RFC 7946 leaves to agreement, a reader takes metres for degrees.
    constexpr std::string_view local =
        R"("crs":{"type":"name","properties":{"name":"LOCAL_CS[\"Local metres\",UNIT[\"metre\",1]]"}},)";
    return fmt::format("{}{}\"features\":{}}}\n", signature::geojson,
                       transform_ == nullptr ? local : "", features_.dump());
  }

 private:
  static Ordered positions_of(const Polyline& points) {
    Ordered positions = Ordered::array();
    for (const Vec3 point : points) positions.push_back({point.x, point.y, point.z});
    return positions;
  }

  Polyline projected(Polyline points) {
    for (Vec3& point : points) {
      if (transform_ != nullptr && transform_->Transform(1, &point.x, &point.y) == 0)
        projected_ = false;
    }
    return points;
  }

  void add_lines(const std::vector<Polyline>& lines, const Ordered& properties) {
    Ordered parts = Ordered::array();
    for (const Polyline& line : lines) {
      for (const Polyline& part :
           transform_ == nullptr ? std::vector(1, line) : line_cut_at_antimeridian(projected(line)))
        parts.push_back(positions_of(part));
    }
    add("LineString", parts, properties);
  }

  void add_polygon(const Polyline& ring, const Ordered& properties) {
    Ordered parts = Ordered::array();
    for (const Polyline& part :
         transform_ == nullptr ? std::vector(1, ring) : ring_cut_at_antimeridian(projected(ring)))
      parts.push_back(Ordered::array({positions_of(counterclockwise(part))}));
    add("Polygon", parts, properties);
  }

  void add(const std::string& kind, const Ordered& parts, const Ordered& properties) {
    const std::string type = parts.size() == 1 ? kind : "Multi" + kind;
    const Ordered& coordinates = parts.size() == 1 ? parts[0] : parts;
    features_.push_back({{"type", "Feature"},
                         {"properties", properties},
                         {"geometry", {{"type", type}, {"coordinates", coordinates}}}});
  }

  OGRCoordinateTransformation* transform_;
  bool projected_ = true;
  Ordered features_ = Ordered::array();
};

}  // namespace

Result<void> write_geojson(ExportJob& job) {
  const GdalScope gdal;
  std::unique_ptr<OGRCoordinateTransformation> transform;
  if (!job.ground.crs().empty()) {
    const Result<Crs> from = parse_crs(job.ground.crs());
    const Result<Crs> to = parse_crs("EPSG:4326");
    if (from && to) transform.reset(OGRCreateCoordinateTransformation(&*from, &*to));
    if (!transform)
      return gdal_error(job.name + ": the world cannot be projected to longitude and latitude");
  }
  GeoJsonWriter writer(transform.get());
  const Result<std::vector<FeatureInfo>> features = job.ground.features(job.area);
  BERM_TRY(features);
  for (const FeatureInfo& feature : *features) {
    BERM_TRY(report(job.settings.progress, 0));
    BERM_TRY(writer.add(feature, job.ground));
  }
  return write_text(job, writer.text());
}

Result<void> write_quantities(ExportJob& job) {
  std::string text(signature::csv);
  const Result<std::vector<FeatureInfo>> features = job.ground.features(job.area);
  BERM_TRY(features);
  for (const FeatureInfo& feature : *features) {
    const Result<std::vector<Interval>> rows = rows_of(feature, job);
    BERM_TRY(rows);
    for (const auto& [from, to, cut, fill] : *rows) {
      text += fmt::format("{},{},{:.3f},{:.3f},{:.3f},{:.3f}\n", csv_text(feature.name),
                          feature.kind, from, to, cut, fill);
    }
  }
  return write_text(job, text);
}

}  // namespace berm
