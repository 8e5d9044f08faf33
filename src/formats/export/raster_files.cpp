#include "formats/export/raster_files.hpp"

#include <cerrno>
#include <fstream>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfOutputFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <fmt/format.h>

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

GDALDatasetUniquePtr picture_of(std::span<const std::uint8_t> pixels, int width, int height) {
  const auto parts = static_cast<int>(pixels.size() / width / height);
  GDALDatasetUniquePtr picture(driver("MEM").Create("", width, height, parts, GDT_Byte, nullptr));
  auto* bytes = const_cast<std::uint8_t*>(pixels.data());
  if (picture &&
      picture->RasterIO(GF_Write, 0, 0, width, height, bytes, width, height, GDT_Byte, parts,
                        nullptr, parts, GSpacing{parts} * width, 1, nullptr) != CE_None)
    picture.reset();
  return picture;
}

Result<std::string> encode_picture(std::span<const std::uint8_t> pixels, int width, int height,
                                   bool as_jpeg) {
  GdalScope gdal;
  gdal.set("GDAL_PAM_ENABLED", "NO");
  const std::string name = "a picture";
  const GDALDatasetUniquePtr picture = picture_of(pixels, width, height);
  if (!picture) return finish(nullptr, name).error();
  const std::string path = fmt::format("/vsimem/berm-picture-{}", fmt::ptr(&gdal));
  CPLStringList quality(CSLTokenizeString("QUALITY=85"));
  const Result<void> written =
      as_jpeg ? finish(GDALDatasetUniquePtr(driver("JPEG").CreateCopy(
                           path.c_str(), picture.get(), 1, quality.List(), nullptr, nullptr)),
                       name)
              : copy_to_png(*picture, path, name);
  vsi_l_offset size = 0;
  const GByte* start = VSIGetMemFileBuffer(path.c_str(), &size, FALSE);
  std::string bytes(start, start + size);
  VSIUnlink(path.c_str());
  BERM_TRY(written);
  return bytes;
}

Result<std::string> encode_picture(const RgbaImage& image, bool as_jpeg) {
  std::vector<std::uint8_t> rgb;
  rgb.reserve(image.rgba.size() / 4 * 3);
  for (auto pixel = image.rgba.begin(); pixel != image.rgba.end(); pixel += 4) {
    if (pixel[3] != 255) return encode_picture(image.rgba, image.width, image.height);
    rgb.insert(rgb.end(), pixel, pixel + 3);
  }
  return encode_picture(rgb, image.width, image.height, as_jpeg);
}

Result<void> write_exr(const RasterGrid& grid, const std::filesystem::path& path,
                       const std::string& name,
                       const std::function<Result<void>(int row, std::span<float> values)>& fill) {
  std::ofstream out(path, std::ios::binary);
  std::vector<float> line(grid.columns);
  try {
    Imf::Header header(grid.columns, grid.rows);
    header.zipCompressionLevel() = 1;
    Imf::addComments(header, signature::image);
    Imf::FrameBuffer frame;
    for (const char* channel : {"R", "G", "B"}) {
      header.channels().insert(channel, Imf::Channel(Imf::FLOAT));
      frame.insert(channel,
                   Imf::Slice(Imf::FLOAT, reinterpret_cast<char*>(line.data()), sizeof(float), 0));
    }
    Imf::StdOFStream stream(out, "");
    Imf::OutputFile image(stream, header, 0);
    image.setFrameBuffer(frame);
    for (int row = 0; row < grid.rows; ++row) {
      BERM_TRY(fill(row, line));
      image.writePixels(1);
    }
  } catch (const std::exception&) {
    return cannot_write(name);
  }
  out.close();
  return out ? Result<void>() : cannot_write(name);
}

Result<void> place_on_map(GDALDataset& dataset, const Snapshot& ground, const RasterGrid& grid) {
  const Result<Crs> crs = parse_crs(ground.crs());
  BERM_TRY(crs);
  const double down = grid.is_south_first ? grid.spacing : -grid.spacing;
  const double first_row = grid.is_south_first ? grid.south_west.y : grid.area().max.y;
  GeoTransform transform{
      grid.south_west.x - grid.spacing / 2, grid.spacing, 0, first_row - down / 2, 0, down};
  dataset.SetGeoTransform(transform.data());
  dataset.SetMetadataItem("TIFFTAG_SOFTWARE", signature::image);
  if (crs->IsEmpty()) {
    dataset.SetMetadataItem(local_metres_key, "YES");
  } else {
    dataset.SetSpatialRef(&*crs);
  }
  return {};
}

Result<void> save_png(const Image& image, const std::filesystem::path& file,
                      const SaveSettings& settings) {
  if (image.width < 1 || image.height < 1 ||
      image.rgb.size() != std::size_t{3} * image.width * image.height) {
    return fail("{}: the image is {} x {} pixels and has {} bytes; it needs three a pixel",
                file.string(), image.width, image.height, image.rgb.size());
  }
  const Result<std::string> png = encode_picture(image.rgb, image.width, image.height);
  BERM_TRY(png);
  return write_output(*png, file, settings);
}

}  // namespace berm
