#include "formats/rasters.hpp"

#include <cmath>

#include <ogr_spatialref.h>

namespace berm::test {
namespace {

OGRSpatialReference crs_of(const std::string& code) {
  OGRSpatialReference crs;
  EXPECT_EQ(crs.SetFromUserInput(code.c_str()), OGRERR_NONE);
  crs.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  return crs;
}

GDALDriver& driver(const char* name) {
  GDALAllRegister();
  return *GetGDALDriverManager()->GetDriverByName(name);
}

GDALDatasetUniquePtr open(const fs::path& file) {
  GDALAllRegister();
  return GDALDatasetUniquePtr(GDALDataset::Open(file.c_str(), GDAL_OF_RASTER));
}

}  // namespace

fs::path write_raster(const fs::path& file, const RasterSpec& spec, const HeightAt& value) {
  const GDALDatasetUniquePtr memory(
      driver("MEM").Create("", spec.columns, spec.rows, spec.bands, spec.type, nullptr));
  if (auto transform = spec.transform) memory->SetGeoTransform(transform->data());
  if (spec.transform && !spec.crs.empty()) {
    const OGRSpatialReference crs = crs_of(spec.crs);
    memory->SetSpatialRef(&crs);
  }
  std::vector<double> values(static_cast<std::size_t>(spec.columns) * spec.rows);
  for (int index = 0; index < spec.bands; ++index) {
    for (int i = 0; i < std::ssize(values); ++i) {
      values[i] = value(i % spec.columns, i / spec.columns);
      if (spec.bands == 3)
        values[i] = std::fmod(std::floor(std::ldexp(values[i], 8 * index - 16)), 256);
    }
    GDALRasterBand& band = *memory->GetRasterBand(index + 1);
    EXPECT_EQ(band.RasterIO(GF_Write, 0, 0, spec.columns, spec.rows, values.data(), spec.columns,
                            spec.rows, GDT_Float64, 0, 0),
              CE_None);
    if (spec.nodata) band.SetNoDataValue(*spec.nodata);
    band.SetUnitType(spec.unit.c_str());
    band.SetScale(spec.scale);
    band.SetOffset(spec.offset);
  }
  EXPECT_TRUE(GDALDatasetUniquePtr(
      driver(spec.driver).CreateCopy(file.c_str(), memory.get(), 0, nullptr, nullptr, nullptr)));
  return file;
}

GdalReading::GdalReading(const fs::path& file)
    : dataset(open(file)), columns(dataset->GetRasterXSize()), rows(dataset->GetRasterYSize()) {
  dataset->GetGeoTransform(transform.data());
  const int bands = dataset->GetRasterCount();
  values.resize(static_cast<std::size_t>(columns) * rows * bands);
  EXPECT_EQ(dataset->RasterIO(GF_Read, 0, 0, columns, rows, values.data(), columns, rows,
                              GDT_Float64, bands, nullptr, 0, 0, 0, nullptr),
            CE_None);
  int has_nodata = 0;
  const double nodata = dataset->GetRasterBand(1)->GetNoDataValue(&has_nodata);
  if (has_nodata != 0) std::ranges::replace(values, nodata, std::nan(""));
}

double GdalReading::value(int column, int row, int band) const {
  return values.at((static_cast<std::size_t>(band) * rows + row) * columns + column);
}

Vec2 GdalReading::centre(double column, double row) const {
  return {transform[0] + (column + 0.5) * transform[1] + (row + 0.5) * transform[2],
          transform[3] + (column + 0.5) * transform[4] + (row + 0.5) * transform[5]};
}

std::function<Vec2(Vec2)> projection(const std::string& from, const std::string& to) {
  const OGRSpatialReference source = crs_of(from);
  const OGRSpatialReference target = crs_of(to);
  const std::shared_ptr<OGRCoordinateTransformation> transformation(
      OGRCreateCoordinateTransformation(&source, &target));
  return [transformation](Vec2 point) {
    EXPECT_TRUE(transformation->Transform(1, &point.x, &point.y));
    return point;
  };
}

Imported import_files(const std::vector<fs::path>& files, const ImportSettings& settings) {
  const auto notes = std::make_shared<std::string>();
  const World world = must(import_elevation(
      files, settings, {.log = [notes](std::string_view line) { notes->append(line) += '\n'; }}));
  return {world.snapshot(), *notes};
}

}  // namespace berm::test
