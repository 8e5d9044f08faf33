// Lines in the formats that GDAL reads: Shapefile, GeoPackage, KML, DXF, OpenStreetMap's PBF and
// others.

#include <algorithm>

#include <ogrsf_frmts.h>

#include "base/spelling.hpp"
#include "base/vectors.hpp"
#include "formats/gdal/crs.hpp"
#include "formats/gdal/scope.hpp"
#include "formats/lines/drawing.hpp"
#include "formats/lines/gdal_features.hpp"
#include "formats/lines/ways.hpp"

namespace berm {
namespace {

/// An arc is divided at every tenth of a degree. A tight one needs no chords shorter than this.
constexpr double shortest_arc_chord = 0.1;

void thin(FileLine& way) {
  std::vector<Vec3> kept{way.points.front()};
  for (const Vec3& point : std::span(way.points).first(way.points.size() - 1)) {
    if (std::min(length(plan(point - kept.back())), length(plan(point - way.points.back()))) >=
        shortest_arc_chord)
      kept.push_back(point);
  }
  kept.push_back(way.points.back());
  way.points = std::move(kept);
  for (FileLine::Run& run : way.runs) run.last = way.points.size() - 1;
}

class FeatureReader {
 public:
  explicit FeatureReader(const LineRequest& request) : list_{request} {}

  Result<void> read(const LocalFile& file) {
    driver_ = vector_driver_for(file);
    system_.start_file();
    BERM_TRY(for_each_feature(file, "lines", std::bind_front(&FeatureReader::add_feature, this)));
    if (driver_ == "OSM") keep_roads_and_rails(list_.ways);
    return {};
  }

  FileLines take() {
    found_.lines = std::move(list_.ways);
    found_.crs = system_.name();
    return std::move(found_);
  }
  bool is_drawing() const { return driver_ == "DXF"; }
  bool has_arcs() const { return (has_arcs_ || is_drawing()) && system_.crs().IsGeographic() == 0; }

 private:
  Result<void> add_feature(const OGRFeature& feature, OGRLayer& layer) {
    const OGRGeometry* given = feature.GetGeometryRef();
    // A row whose text is no shape comes with none.
    if (const int text = feature.GetFieldIndex("WKT");
        given == nullptr && text >= 0 && *feature.GetFieldAsString(text) != 0) {
      return fail("feature {}: {} is no shape in WKT", feature.GetFID(),
                  quote(feature.GetFieldAsString(text)));
    }
    if (given == nullptr || given->getDimension() == 0) return {};
    has_arcs_ = has_arcs_ || given->hasCurveGeometry() != 0;
    const OGRGeometryUniquePtr geometry(given->getLinearGeometry());
    const Tags tags = tags_of(feature);
    FileLine way;
    if (is_drawing()) {
      way.kind = tags("Layer");
      if (way.kind != "0") way.name = way.kind;
    } else if (driver_ == "OSM") {
      way.ids = {tags("osm_id")};
    } else {
      way.name = layer.GetName();
    }
    // Any other height in KML is ignored, or is above the ground.
    way.has_heights = geometry && geometry->Is3D() != 0 &&
                      (!driver_.ends_with("KML") || tags("altitudeMode") == "absolute");
    return geometry ? add_shape(*geometry, way, tags) : Result<void>();
  }

  Result<void> add_shape(OGRGeometry& geometry, FileLine way, const Tags& tags) {
    if (OGR_GT_IsSubClassOf(geometry.getGeometryType(), wkbGeometryCollection) != 0) {
      for (OGRGeometry* part : *geometry.toGeometryCollection()) {
        BERM_TRY(add_shape(*part, way, tags));
      }
    }
    if (wkbFlatten(geometry.getGeometryType()) != wkbLineString) return {};
    BERM_TRY(system_.adopt(geometry));
    for (const OGRPoint& point : *geometry.toLineString())
      way.points.push_back({point.getX(), point.getY(), way.has_heights ? point.getZ() : 0});
    list_.add(std::move(way), tags);
    return {};
  }

  WayList list_;
  std::string driver_;
  FileLines found_{.are_ways = true, .zero_means_none = true};
  FirstSystem system_;
  bool has_arcs_ = false;
};

}  // namespace

Result<FileLines> read_with_gdal(std::span<const LocalFile> files, const Snapshot& ground,
                                 const LineRequest& settings) {
  const GdalScope gdal;
  FeatureReader reader(settings);
  for (const LocalFile& file : files) {
    if (const Result<void> read = reader.read(file); !read)
      return file.member.empty() ? read.error() : within(file.member, read.error());
  }
  FileLines found = reader.take();
  if (reader.is_drawing()) BERM_TRY(settle_drawing(files.back(), ground, settings, found));
  if (reader.has_arcs()) std::ranges::for_each(found.lines, thin);
  return found;
}

}  // namespace berm
