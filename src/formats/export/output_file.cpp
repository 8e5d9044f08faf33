#include "formats/export/output_file.hpp"

#include <algorithm>

#include <gdal_priv.h>
#include <nlohmann/json.hpp>

#include <berm/world.hpp>

#include "base/bytes.hpp"
#include "base/parallel.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "formats/gdal/local_files.hpp"
#include "formats/gdal/scope.hpp"
#include "formats/sidecar.hpp"
#include "store/raw_file.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

fs::path beside(fs::path path, std::string_view ending) { return path += ending; }

std::string start_of_file(const fs::path& path, std::int64_t bytes) {
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return {};
  const Result<RawFile> file = RawFile::open(path);
  return file ? file->read(0, bytes) : std::string();
}

std::optional<Sidecar> sidecar_at(const fs::path& path) {
  const Result<std::optional<Sidecar>> parsed = parse_sidecar(start_of_file(path, 1 << 16));
  return parsed ? *parsed : std::nullopt;
}

/// GDAL's tools copy the tag to what they make of a file, but by default not its compression.
bool is_own_tiff(const fs::path& path) {
  const GdalScope gdal;
  const std::array<const char*, 2> only{"GTiff", nullptr};
  const GDALDatasetUniquePtr tiff(
      GDALDataset::Open(gdal_path_of(path).c_str(), GDAL_OF_RASTER, only.data()));
  const auto says = [&](const char* key, const char* domain, std::string_view value) {
    const char* item = tiff->GetMetadataItem(key, domain);
    return item != nullptr && item == value;
  };
  return tiff && says("TIFFTAG_SOFTWARE", "", signature::image) &&
         says("COMPRESSION", "IMAGE_STRUCTURE", "DEFLATE");
}

bool is_own_glb(const fs::path& path, std::string_view start) {
  constexpr int header_bytes = 20;
  // The header's fourth number is the length of the JSON, which follows it.
  const auto header =
      ByteReader(std::as_bytes(std::span(start))).get<std::array<std::uint32_t, 4>>();
  return start_of_file(path, std::int64_t{header_bytes} + header[3])
             .find(R"("generator":"Berm )") != std::string::npos;
}

bool is_own_tileset(const fs::path& path) {
  const nlohmann::json json = nlohmann::json::parse(start_of_file(path, 1 << 20), nullptr, false);
  return json.contains("asset") && json.contains("extras") && json["extras"].contains("hash") &&
         json["extras"].contains("crs");
}

/// The bytes of a post in a file that has no header; 0 for any other.
std::uintmax_t raw_bytes_of(std::string_view extension) {
  return extension == ".r16" || extension == ".raw" ? 2 : extension == ".r32" ? 4 : 0;
}

bool is_own_export(const fs::path& path, std::uintmax_t size) {
  const std::string extension = lowercase(path.extension().string());
  if (extension == ".tif" || extension == ".tiff") return is_own_tiff(path);
  if (const std::uintmax_t bytes = raw_bytes_of(extension); bytes > 0) {
    const std::optional<Sidecar> sidecar = sidecar_at(beside(path, ".json"));
    return sidecar && size == bytes * sidecar->width * sidecar->height;
  }
  const std::string start = start_of_file(path, 256);
  if (start.starts_with("\x89PNG") || start.starts_with("v/1\x01"))
    return start.find(signature::image) != std::string::npos;
  if (start.starts_with("glTF")) return is_own_glb(path, start);
  if (extension == ".json" && (sidecar_at(path) || is_own_tileset(path))) return true;
  using namespace signature;
  return is_patch(std::as_bytes(std::span(start))) ||
         std::ranges::any_of(std::array{csv, instances, instructions, geojson, mtl, obj, svg},
                             [&](std::string_view own) { return start.starts_with(own); });
}

/// GDAL and the programs that use it would take these for the new file's.
std::vector<fs::path> derived_files_of(const fs::path& path) {
  std::vector<fs::path> files;
  for (const char* ending : {".ovr", ".ovr.aux.xml", ".aux.xml", ".aux", ".msk", ".msk.ovr"})
    files.push_back(beside(path, ending));
  // Overviews in Erdas's form may be named by the stem alone, and say whose they are.
  const fs::path erdas = fs::path(path).replace_extension(".aux");
  if (std::error_code ignored; fs::exists(erdas, ignored)) {
    const GdalScope gdal;
    const std::array<const char*, 2> only{"HFA", nullptr};
    const GDALDatasetUniquePtr overviews(
        GDALDataset::Open(gdal_path_of(erdas).c_str(), GDAL_OF_RASTER, only.data()));
    const char* owner =
        overviews ? overviews->GetMetadataItem("HFA_DEPENDENT_FILE", "HFA") : nullptr;
    if (owner != nullptr && owner == path.filename()) files.push_back(erdas);
  }
  if (sidecar_at(beside(path, ".json"))) files.push_back(beside(path, ".json"));
  return files;
}

}  // namespace

bool is_own_export(const fs::path& path) {
  std::error_code no_file;
  const std::uintmax_t size = fs::file_size(path, no_file);
  return !no_file && is_own_export(path, size);
}

Result<void> require_replaceable(const fs::path& path, bool replace) {
  std::error_code no_file;
  const std::uintmax_t size = fs::file_size(path, no_file);
  if (no_file || size == 0) return {};
  if (is_world(path)) {
    return fail(ErrorCode::already_exists,
                "{}: is a world, and this would replace it; choose another name", path.string());
  }
  if (replace || is_own_export(path, size)) return {};
  return fail(
      ErrorCode::already_exists,
      "{}: already exists, and Berm did not write it; choose another name, or allow it to be "
      "replaced with --force",
      path.string());
}

Result<StagedFile> stage_output(const fs::path& path, bool replace) {
  BERM_TRY(require_replaceable(path, replace));
  return StagedFile::create(path);
}

Result<void> commit_output(StagedFile& staged, const fs::path& path) {
  BERM_TRY(staged.commit());
  const std::string extension = lowercase(path.extension().string());
  if (extension != ".tif" && extension != ".tiff" && extension != ".png" && extension != ".exr" &&
      raw_bytes_of(extension) == 0)
    return {};
  // Through a link it has two names, and GDAL looks beside whichever it was given.
  for (const fs::path& name : {path, staged.destination()}) {
    std::error_code ignored;
    for (const fs::path& stale : derived_files_of(name)) fs::remove(stale, ignored);
  }
  return {};
}

Result<void> write_output(std::string_view bytes, const fs::path& path,
                          const SaveSettings& settings) {
  Result<StagedFile> staged = stage_output(path, settings.replace);
  BERM_TRY(staged);
  BERM_TRY(staged->write(bytes));
  BERM_TRY(report(settings.progress, 1));
  return commit_output(*staged, path);
}

Result<void> OutputSet::adopt(const fs::path& file, StagedFile staged) {
  BERM_TRY(require_replaceable(file, replace_));
  constexpr std::size_t most_kept_open = 32;
  if (staged_.size() >= most_kept_open) staged.close();
  files_.push_back(file);
  staged_.push_back(std::move(staged));
  return {};
}

Result<fs::path> OutputSet::stage(const fs::path& file) {
  Result<StagedFile> staged = StagedFile::create(file);
  BERM_TRY(staged);
  BERM_TRY(adopt(file, std::move(*staged)));
  return staged_.back().path();
}

Result<void> OutputSet::add(const fs::path& file, std::string_view bytes) {
  BERM_TRY(stage(file));
  return staged_.back().write(bytes);
}

Result<std::vector<fs::path>> OutputSet::commit(const Progress& progress) {
  BERM_TRY(report(progress, 1));
  for (std::size_t i = 0; i < files_.size(); ++i) BERM_TRY(commit_output(staged_[i], files_[i]));
  return files_;
}

std::string csv_text(const std::string& text) {
  std::string cell = text.find_first_of("=+-@") == 0 ? "\"'" : "\"";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

}  // namespace berm
