#include "formats/export/raster_files.hpp"

#include <cerrno>

#include "base/try.hpp"
#include "formats/export/output_file.hpp"
#include "formats/gdal/crs.hpp"
#include "formats/gdal/raster.hpp"
#include "formats/gdal/scope.hpp"

namespace berm {

GDALDriver& driver(const char* name) { return *GetGDALDriverManager()->GetDriverByName(name); }

Result<void> finish(GDALDatasetUniquePtr dataset, const std::string& name) {
  const bool exists = dataset != nullptr;
  dataset.reset();
  if (exists && CPLGetLastErrorType() != CE_Failure) return {};
  // libpng does not say why a write failed.
  if (errno == ENOSPC)
    return fail(ErrorCode::disk_full, "{}: cannot be written: the disk is full", name);
  return gdal_error(name + ": cannot be written", ErrorCode::io);
}

Result<void> copy_to_png(GDALDataset& from, const std::string& gdal_path, const std::string& name) {
  CPLStringList options;
  options.SetNameValue("COMMENT", signature::image);
  errno = 0;
  return finish(GDALDatasetUniquePtr(driver("PNG").CreateCopy(gdal_path.c_str(), &from, 1,
                                                              options.List(), nullptr, nullptr)),
                name);
}

Result<void> write_picture(std::span<const std::uint8_t> pixels, int width, int height,
                           const std::string& gdal_path, const std::string& name) {
  const auto parts = static_cast<int>(pixels.size() / width / height);
  const GDALDatasetUniquePtr picture(
      driver("MEM").Create("", width, height, parts, GDT_Byte, nullptr));
  auto* bytes = const_cast<std::uint8_t*>(pixels.data());
  if (!picture ||
      picture->RasterIO(GF_Write, 0, 0, width, height, bytes, width, height, GDT_Byte, parts,
                        nullptr, parts, GSpacing{parts} * width, 1, nullptr) != CE_None)
    return finish(nullptr, name);
  return copy_to_png(*picture, gdal_path, name);
}

Result<void> place_on_map(GDALDataset& dataset, const Snapshot& ground, Vec2 north_west) {
  const Result<Crs> crs = parse_crs(ground.crs());
  BERM_TRY(crs);
  const double spacing = ground.grid().spacing;
  GeoTransform transform{north_west.x - spacing / 2, spacing, 0,
                         north_west.y + spacing / 2, 0,       -spacing};
  dataset.SetGeoTransform(transform.data());
  dataset.SetMetadataItem("TIFFTAG_SOFTWARE", signature::image);
  if (crs->IsEmpty()) {
    dataset.SetMetadataItem(local_metres_key, "YES");
  } else {
    dataset.SetSpatialRef(&*crs);
  }
  return {};
}

}  // namespace berm
