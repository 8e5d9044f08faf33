#include "formats/gdal/local_files.hpp"

#include <algorithm>
#include <array>

#include <cpl_minixml.h>

#include "base/spelling.hpp"
#include "base/try.hpp"
#include "formats/gdal/scope.hpp"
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

std::string extension_of(const std::string& name) {
  return lowercase(CPLGetExtension(name.c_str()));
}

std::string driver_for(const std::string& path) {
  GDALDriverH driver = GDALIdentifyDriverEx(path.c_str(), GDAL_OF_RASTER, nullptr, nullptr);
  return driver != nullptr ? GDALGetDriverShortName(driver) : "";
}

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
  const std::string driver = driver_for(path);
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

bool is_companion(const std::string& member) {
  constexpr std::array<std::string_view, 10> extensions{"aux", "hdr", "json", "msk", "ovr",
                                                        "pdf", "prj", "rrd",  "tfw", "xml"};
  return member.ends_with('/') || member.starts_with("__MACOSX") ||
         std::ranges::find(extensions, extension_of(member)) != extensions.end();
}

bool is_picture(const LocalFile& file) {
  constexpr std::array<std::string_view, 4> extensions{"gif", "jpeg", "jpg", "png"};
  return std::ranges::find(extensions, extension_of(file.name)) != extensions.end();
}

/// A mask, a count of scenes or a shaded picture, such as come with elevation tiles.
bool is_by_product(const LocalFile& file) {
  const std::string stem = lowercase(CPLGetBasename(file.name.c_str()));
  for (const std::string_view end : {"_num", "_msk", "_stk", "_mask", "hillshade"}) {
    if (stem.ends_with(end)) return true;
  }
  const Result<GDALDatasetUniquePtr> dataset = open_local(file);
  return dataset && (*dataset)->GetRasterBand(1)->GetRasterDataType() == GDT_Byte;
}

/// `kind` is "zip" or "tar".
Result<std::vector<LocalFile>> rasters_in_archive(const LocalFile& archive, std::string_view kind,
                                                  const Log& log) {
  const std::string folder = fmt::format("/vsi{}/{}", kind, archive.gdal_path);
  CPLStringList members(VSIReadDirRecursive(folder.c_str()));
  if (members.empty()) {
    return fail(ErrorCode::damaged, "{}: is not a sound {} archive; is it cut short?", archive.name,
                kind);
  }
  members.Sort();
  std::vector<LocalFile> rasters;
  for (int index = 0; index < members.size(); ++index) {
    const LocalFile member{fmt::format("{}/{}", folder, members[index]),
                           fmt::format("{}/{}", archive.name, members[index])};
    if (is_companion(members[index])) continue;
    if (is_raw(member) || !driver_for(member.gdal_path).empty()) rasters.push_back(member);
  }
  // Beside other rasters, a picture is a preview.
  if (!std::ranges::all_of(rasters, is_picture)) std::erase_if(rasters, is_picture);
  if (!std::ranges::all_of(rasters, is_by_product)) {
    std::erase_if(rasters, [&](const LocalFile& file) {
      if (!is_by_product(file)) return false;
      log(fmt::format("{}: is left out, as it seems to hold no heights", file.name));
      return true;
    });
  }
  if (rasters.empty()) return fail("{}: holds no elevation raster", archive.name);
  return rasters;
}

}  // namespace

std::string gdal_path_of(const std::filesystem::path& path) {
  std::error_code ignored;
  const std::u8string text = std::filesystem::absolute(path, ignored).u8string();
  return {text.begin(), text.end()};
}

bool is_raw(const LocalFile& file) {
  const std::string extension = extension_of(file.name);
  VSIStatBufL header;
  return (extension == "r16" || extension == "raw" || extension == "r32") &&
         (VSIStatL(CPLResetExtension(file.gdal_path.c_str(), "hdr"), &header) != 0 ||
          driver_for(file.gdal_path).empty());
}

Result<std::vector<LocalFile>> rasters_in(const std::filesystem::path& path, const Log& log) {
  const LocalFile file{gdal_path_of(path), path.string()};
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored) && !is_local(file.name)) {
    return fail("{}: is not a local file; download it and import that", file.name);
  }
  // An ESRI binary grid is a folder.
  if (!std::filesystem::is_directory(path, ignored) || driver_for(file.gdal_path) != "AIG") {
    BERM_TRY(require_input_file(path));
  }
  const std::string extension = extension_of(file.name);
  if (extension == "zip") return rasters_in_archive(file, "zip", log);
  if (extension == "tar" || extension == "tgz" || lowercase(file.name).ends_with(".tar.gz"))
    return rasters_in_archive(file, "tar", log);
  if (extension == "gz") {
    return std::vector<LocalFile>{
        {"/vsigzip/" + file.gdal_path, file.name.substr(0, file.name.size() - 3)}};
  }
  return std::vector{file};
}

Result<GDALDatasetUniquePtr> open_local(const LocalFile& file) {
  BERM_TRY(require_local_raster(file.gdal_path, 0));
  const std::string driver = driver_for(file.gdal_path);
  if (driver.empty()) {
    if (extension_of(file.name) == "hgt") {
      return fail(
          "is not a whole SRTM tile: it must have a name like N43E007.hgt, and all of its bytes");
    }
    if (const GDALOpenInfo info(file.gdal_path.c_str(), GA_ReadOnly);
        info.nHeaderBytes >= 3 &&
        std::string_view(reinterpret_cast<const char*>(info.pabyHeader), 3) == "\xEF\xBB\xBF")
      return fail("starts with a byte-order mark, which a grid may not; save it without one");
    return fail(
        "is not an elevation file of any known kind, or is cut short; give a GeoTIFF, .hgt, .asc, "
        "DTED, .png, .r16, .raw or .r32");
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
  if (dataset->GetRasterCount() > 0) return dataset;
  std::string names;
  for (int number = 1; number <= most_grids_listed; ++number) {
    const std::string key = fmt::format("SUBDATASET_{}_NAME", number);
    if (const char* name = dataset->GetMetadataItem(key.c_str(), "SUBDATASETS"))
      names += fmt::format("{}{}", names.empty() ? ": " : ", ", name);
  }
  return fail("has no single grid of heights; extract one with gdal_translate{}", names);
}

}  // namespace berm
