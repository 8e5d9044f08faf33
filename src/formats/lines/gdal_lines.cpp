// Lines in the formats that GDAL reads: Shapefile, GeoPackage, KML, DXF, OpenStreetMap's PBF and
// others.

#include <algorithm>

#include <ogrsf_frmts.h>

#include "base/spelling.hpp"
#include "base/vectors.hpp"
#include "formats/gdal/crs.hpp"
#include "formats/gdal/scope.hpp"
#include "formats/lines/drawing.hpp"
#include "formats/lines/ways.hpp"

namespace berm {
namespace {

/// Drivers whose files are, or may be, directions to a server, another program or other files.
constexpr std::array<std::string_view, 23> indirect_vector_drivers{
    "AmigoCloud", "Carto", "CSW",       "EEDA",         "Elasticsearch", "GMLAS", "GPSBabel",
    "HANA",       "HTTP",  "MongoDBv3", "MSSQLSpatial", "MySQL",         "NAS",   "NGW",
    "OAPIF",      "ODBC",  "OGCAPI",    "OGR_OGDI",     "OGR_VRT",       "PGeo",  "PLSCENES",
    "PostgreSQL", "WFS"};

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
    checked_ = nullptr;
    const std::array<const char*, 2> only{driver_.c_str(), nullptr};
    const std::array<const char*, 2> options{driver_ == "GML" ? "WRITE_GFS=NO" : nullptr, nullptr};
    CPLErrorReset();
    const GDALDatasetUniquePtr dataset(GDALDataset::Open(
        file.gdal_path.c_str(), GDAL_OF_VECTOR | GDAL_OF_READONLY, only.data(), options.data()));
    if (!dataset) {
      return gdal_error(fmt::format("cannot be opened as {}: it is damaged, or lacks a file that "
                                    "goes with it",
                                    driver_),
                        ErrorCode::damaged);
    }
    if (driver_ == "OSM") dataset->ExecuteSQL("SET interest_layers = lines", nullptr, nullptr);
    OGRLayer* layer = nullptr;
    CPLErrorReset();
    while (const OGRFeatureUniquePtr feature{
        dataset->GetNextFeature(&layer, nullptr, nullptr, nullptr)}) {
      BERM_TRY(add_feature(*feature, *layer));
    }
    if (CPLGetLastErrorType() == CE_Failure)
      return gdal_error("cannot be read: it is cut short or damaged", ErrorCode::damaged);
    if (driver_ == "OSM") keep_roads_and_rails(list_.ways);
    return {};
  }

  FileLines take() {
    found_.lines = std::move(list_.ways);
    return std::move(found_);
  }
  bool is_drawing() const { return driver_ == "DXF"; }
  bool has_arcs() const { return (has_arcs_ || is_drawing()) && crs_.IsGeographic() == 0; }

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
    const Tags tags = with_other_tags([&](const char* key) -> std::string {
      const int field = feature.GetFieldIndex(key);
      return field < 0 ? "" : feature.GetFieldAsString(field);
    });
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
    if (const Crs* own = geometry.getSpatialReference()) {
      if (crs_.IsEmpty()) {
        crs_ = *own;
        crs_.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
        found_.crs = format_crs(crs_);
      }
      if (own != checked_ && !same(*own, crs_)) {
        if (geometry.transformTo(&crs_) != OGRERR_NONE)
          return gdal_error("has layers in systems that cannot be projected into each other");
      } else {
        checked_ = own;
      }
    }
    for (const OGRPoint& point : *geometry.toLineString())
      way.points.push_back({point.getX(), point.getY(), way.has_heights ? point.getZ() : 0});
    list_.add(std::move(way), tags);
    return {};
  }

  WayList list_;
  std::string driver_;
  FileLines found_{.are_ways = true, .zero_means_none = true};
  Crs crs_;
  /// The system of the layer that is being read, if it is the same as the first.
  const Crs* checked_ = nullptr;
  bool has_arcs_ = false;
};

}  // namespace

std::string vector_driver_for(const LocalFile& file) {
  CPLStringList allowed;
  for (int index = 0; index < GDALGetDriverCount(); ++index) {
    const char* name = GDALGetDriverShortName(GDALGetDriver(index));
    if (std::ranges::count(indirect_vector_drivers, name) == 0) allowed.AddString(name);
  }
  GDALDriverH driver =
      GDALIdentifyDriverEx(file.gdal_path.c_str(), GDAL_OF_VECTOR, allowed.List(), nullptr);
  return driver != nullptr ? GDALGetDriverShortName(driver) : "";
}

Result<FileLines> read_with_gdal(std::span<const LocalFile> files, const Snapshot& ground,
                                 const LineRequest& settings) {
  std::error_code ignored;
  GdalScope gdal;
  gdal.set("OGR_ARC_STEPSIZE", "0.1");
  gdal.set("GML_DOWNLOAD_WFS_SCHEMA", "NO");
  gdal.set("OSM_USE_CUSTOM_INDEXING", "NO");  // It needs the nodes to be in order.
  gdal.set("CPL_TMPDIR", gdal_path_of(std::filesystem::temp_directory_path(ignored)).c_str());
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
