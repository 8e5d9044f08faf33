#include "formats/gdal/local_files.hpp"

#include <algorithm>
#include <array>

#include <cpl_minixml.h>

#include "base/paths.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "formats/gdal/interlaced_png.hpp"
#include "formats/gdal/scope.hpp"
#include "formats/text/unicode.hpp"
#include "store/raw_file.hpp"

namespace berm {
namespace {

constexpr int max_nesting = 8;
constexpr int most_grids_listed = 8;

/// Drivers whose files are, or may be, directions to a server or to other datasets by any name.
constexpr std::array<std::string_view, 24> indirect_drivers{
    "DAAS", "DERIVED",       "DIMAP", "EEDAI",  "GTI",    "HTTP",     "KMLSUPEROVERLAY",
    "MAP",  "MEM",           "MRF",   "NGW",    "OGCAPI", "PLMOSAIC", "PLSCENES",
    "PRF",  "PostGISRaster", "RDA",   "STACIT", "STACTA", "TIL",      "WCS",
    "WMS",  "WMTS",          "Zarr"};

bool is_local(std::string_view path) {
  for (const std::string_view archive : {"/vsizip/", "/vsigzip/", "/vsitar/"}) {
    if (path.starts_with(archive)) return is_local(path.substr(archive.size()));
  }
  const bool has_prefix = path.find(':') < path.find('/') && path.find(':') > 1;
  return !has_prefix && !path.starts_with("/vsi") && !path.starts_with("vsi") &&
         path.find("://") == std::string_view::npos && path.find_first_of("<{") != 0;
}

Result<void> require_local_raster(const std::string& path, int depth);

/// A VRT opens its sources with any driver, so each is looked at before GDAL sees it.
Result<void> require_local_sources(const CPLXMLNode* node, const std::string& folder, int depth) {
  for (; node != nullptr; node = node->psNext) {
    const std::string name = lowercase(node->pszValue);
    if (node->eType == CXT_Text ||
        (name != "sourcefilename" && name != "sourcedataset" && name != "dempath")) {
      BERM_TRY(require_local_sources(node->psChild, folder, depth));
      continue;
    }
    const std::string source = CPLGetXMLValue(node, nullptr, "");
    if (!is_local(source)) {
      return fail("refers to {}, which is not a local file; download it and import that",
                  quote(source));
    }
    const bool relative = CPLTestBool(CPLGetXMLValue(node, "relativeToVRT", "0"));
    const std::string path =
        relative ? CPLProjectRelativeFilename(folder.c_str(), source.c_str()) : source;
    VSIStatBufL status;
    if (VSIStatL(path.c_str(), &status) != 0)
      return fail(ErrorCode::not_found, "refers to {}, which is missing", path);
    BERM_TRY(require_local_raster(path, depth + 1));
  }
  return {};
}

Result<void> require_local_raster(const std::string& path, int depth) {
  if (depth > max_nesting)
    return fail(ErrorCode::limit, "its sources are nested more than {} deep", max_nesting);
  const std::string driver = raster_driver_for(path);
  if (std::ranges::find(indirect_drivers, driver) != indirect_drivers.end()) {
    return fail(
        "is a {} source, which may use the network; Berm reads local rasters only, so convert it "
        "to a GeoTIFF",
        driver);
  }
  if (driver != "VRT") return {};
  const CPLXMLTreeCloser tree(CPLParseXMLFile(path.c_str()));
  if (!tree) return gdal_error("is not a sound VRT file");
  return require_local_sources(tree.get(), CPLGetPath(path.c_str()), depth);
}

/// `kind` is "zip" or "tar".
Result<std::vector<LocalFile>> members_of(const LocalFile& archive, std::string_view kind) {
  const std::string folder = fmt::format("/vsi{}/{}", kind, archive.gdal_path);
  CPLStringList names(VSIReadDirRecursive(folder.c_str()));
  if (names.empty()) {
    return fail(ErrorCode::damaged, "{}: is not a sound {} archive; is it cut short?", archive.name,
                kind);
  }
  names.Sort();
  std::vector<LocalFile> members;
  for (int index = 0; index < names.size(); ++index) {
    const std::string name = names[index];
    if (name.ends_with('/') || name.starts_with("__MACOSX")) continue;
    members.push_back(
        {fmt::format("{}/{}", folder, name), fmt::format("{}/{}", archive.name, name), name});
  }
  if (members.empty()) return fail("{}: holds no files", archive.name);
  return members;
}

}  // namespace

std::string LocalFile::extension() const { return lowercase(CPLGetExtension(name.c_str())); }

std::string raster_driver_for(const std::string& gdal_path) {
  GDALDriverH driver = GDALIdentifyDriverEx(gdal_path.c_str(), GDAL_OF_RASTER, nullptr, nullptr);
  return driver != nullptr ? GDALGetDriverShortName(driver) : "";
}

Result<void> OpenFile::read(std::int64_t offset, void* bytes, std::size_t count) const {
  if (VSIFSeekL(handle.get(), offset, SEEK_SET) == 0 &&
      VSIFReadL(bytes, 1, count, handle.get()) == count)
    return {};
  return fail(ErrorCode::damaged, "cannot be read: it is cut short or damaged");
}

Result<OpenFile> open_bytes(const std::string& gdal_path) {
  VSIStatBufL status;
  VSILFILE* handle =
      VSIStatL(gdal_path.c_str(), &status) == 0 ? VSIFOpenL(gdal_path.c_str(), "rb") : nullptr;
  if (handle == nullptr) return fail(ErrorCode::io, "cannot be opened");
  return OpenFile{{handle, VSIFCloseL}, status.st_size};
}

Result<std::string> read_bytes(const std::string& gdal_path) {
  const Result<OpenFile> file = open_bytes(gdal_path);
  BERM_TRY(file);
  if (std::cmp_greater(file->size, max_text_bytes))
    return fail(ErrorCode::limit, "is larger than 1 GiB; split it");
  std::string bytes(file->size, '\0');
  BERM_TRY(file->read(0, bytes.data(), bytes.size()));
  return bytes;
}

std::string gdal_path_of(const std::filesystem::path& path) {
  std::error_code ignored;
  return utf8_of(std::filesystem::absolute(path, ignored));
}

Result<std::vector<LocalFile>> files_in(const std::filesystem::path& path) {
  const LocalFile file{gdal_path_of(path), path.string()};
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored) && !is_local(file.name)) {
    return fail("{}: is not a local file; download it and import that", file.name);
  }
  if (std::filesystem::is_directory(path, ignored)) return std::vector{file};
  BERM_TRY(require_input_file(path));
  const std::string extension = file.extension();
  if (extension == "zip") return members_of(file, "zip");
  if (extension == "tar" || extension == "tgz" || lowercase(file.name).ends_with(".tar.gz"))
    return members_of(file, "tar");
  if (extension == "gz") {
    return std::vector<LocalFile>{
        {"/vsigzip/" + file.gdal_path, file.name.substr(0, file.name.size() - 3)}};
  }
  return std::vector{file};
}

Result<GDALDatasetUniquePtr> open_local(const LocalFile& file) {
  BERM_TRY(require_local_raster(file.gdal_path, 0));
  const std::string driver = raster_driver_for(file.gdal_path);
  if (driver.empty()) {
    if (file.extension() == "hgt") {
      return fail(
          "is not a whole SRTM tile: it must have a name like N43E007.hgt, and all of its bytes");
    }
    if (const GDALOpenInfo info(file.gdal_path.c_str(), GA_ReadOnly);
        info.nHeaderBytes >= 3 &&
        std::string_view(reinterpret_cast<const char*>(info.pabyHeader), 3) == "\xEF\xBB\xBF")
      return fail("starts with a byte-order mark, which a grid may not; save it without one");
    return fail(
        "is not an elevation file of any known kind, or is cut short; give a GeoTIFF, .hgt, .asc, "
        ".xyz, DTED, LandXML, .png, .exr, .ter, .r16, .raw or .r32");
  }
  const std::array<const char*, 2> only{driver.c_str(), nullptr};
  CPLErrorReset();
  GDALDatasetUniquePtr dataset(
      GDALDataset::Open(file.gdal_path.c_str(), GDAL_OF_RASTER | GDAL_OF_READONLY, only.data()));
  if (!dataset) {
    return gdal_error(
        fmt::format("cannot be opened as {}: it is damaged, cut short or not a raster", driver),
        ErrorCode::damaged);
  }
  if (dataset->GetRasterCount() > 0) return with_interlaced_png_decoded(std::move(dataset));
  std::string names;
  for (int number = 1; number <= most_grids_listed; ++number) {
    const std::string key = fmt::format("SUBDATASET_{}_NAME", number);
    if (const char* name = dataset->GetMetadataItem(key.c_str(), "SUBDATASETS"))
      names += fmt::format("{}{}", names.empty() ? ": " : ", ", name);
  }
  return fail("has no single grid of heights; extract one with gdal_translate{}", names);
}

}  // namespace berm
