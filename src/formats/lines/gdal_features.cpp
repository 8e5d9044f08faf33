#include "formats/lines/gdal_features.hpp"

#include <algorithm>

#include "formats/gdal/scope.hpp"

namespace berm {
namespace {

/// Drivers whose files are, or may be, directions to a server, another program or other files.
constexpr std::array<std::string_view, 23> indirect_vector_drivers{
    "AmigoCloud", "Carto", "CSW",       "EEDA",         "Elasticsearch", "GMLAS", "GPSBabel",
    "HANA",       "HTTP",  "MongoDBv3", "MSSQLSpatial", "MySQL",         "NAS",   "NGW",
    "OAPIF",      "ODBC",  "OGCAPI",    "OGR_OGDI",     "OGR_VRT",       "PGeo",  "PLSCENES",
    "PostgreSQL", "WFS"};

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

Result<void> for_each_feature(
    const LocalFile& file, std::string_view osm_layer,
    const std::function<Result<void>(const OGRFeature&, OGRLayer&)>& visit) {
  std::error_code ignored;
  GdalScope gdal;
  gdal.set("OGR_ARC_STEPSIZE", "0.1");
  gdal.set("GML_DOWNLOAD_WFS_SCHEMA", "NO");
  gdal.set("OSM_USE_CUSTOM_INDEXING", "NO");  // It needs the nodes to be in order.
  gdal.set("CPL_TMPDIR", gdal_path_of(std::filesystem::temp_directory_path(ignored)).c_str());
  const std::string driver = vector_driver_for(file);
  const std::array<const char*, 2> only{driver.c_str(), nullptr};
  const std::array<const char*, 2> options{driver == "GML" ? "WRITE_GFS=NO" : nullptr, nullptr};
  CPLErrorReset();
  const GDALDatasetUniquePtr dataset(GDALDataset::Open(
      file.gdal_path.c_str(), GDAL_OF_VECTOR | GDAL_OF_READONLY, only.data(), options.data()));
  if (!dataset) {
    return gdal_error(fmt::format("cannot be opened as {}: it is damaged, or lacks a file that "
                                  "goes with it",
                                  driver),
                      ErrorCode::damaged);
  }
  if (driver == "OSM") {
    dataset->ExecuteSQL(fmt::format("SET interest_layers = {}", osm_layer).c_str(), nullptr,
                        nullptr);
  }
  OGRLayer* layer = nullptr;
  CPLErrorReset();
  while (const OGRFeatureUniquePtr feature{
      dataset->GetNextFeature(&layer, nullptr, nullptr, nullptr)}) {
    BERM_TRY(visit(*feature, *layer));
  }
  if (CPLGetLastErrorType() == CE_Failure)
    return gdal_error("cannot be read: it is cut short or damaged", ErrorCode::damaged);
  return {};
}

Tags tags_of(const OGRFeature& feature) {
  return with_other_tags([&feature](const char* key) -> std::string {
    const int field = feature.GetFieldIndex(key);
    return field < 0 ? "" : feature.GetFieldAsString(field);
  });
}

Result<void> FirstSystem::adopt(OGRGeometry& geometry) {
  const Crs* own = geometry.getSpatialReference();
  if (own == nullptr || own == checked_) return {};
  if (crs_.IsEmpty()) {
    crs_ = *own;
    crs_.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  }
  if (same(*own, crs_)) {
    checked_ = own;
  } else if (geometry.transformTo(&crs_) != OGRERR_NONE) {
    return gdal_error("has layers in systems that cannot be projected into each other");
  }
  return {};
}

}  // namespace berm
