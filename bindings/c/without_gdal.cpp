// Edit files may name files that only GDAL reads. The C library does not have it, so it refuses
// them.

#include <berm/import.hpp>

namespace berm {
namespace {

Error needs_gdal(const std::filesystem::path& file) {
  return {
      file.string() + ": the C library reads no such file; give it the values, or use `berm apply`",
      ErrorCode::unavailable};
}

}  // namespace

Result<Corridor> read_line(const std::filesystem::path& file, const Snapshot& /*ground*/,
                           const LineSettings& /*settings*/) {
  return needs_gdal(file);
}

Result<Heightmap> read_heightmap(const std::filesystem::path& file, double /*amount*/,
                                 const ImportSettings& /*settings*/) {
  return needs_gdal(file);
}

Result<HostImport> read_host_import(const std::vector<std::filesystem::path>& files,
                                    const Snapshot& /*ground*/, const ImportSettings& /*settings*/,
                                    const Host& /*host*/, std::optional<Vec2> /*corner*/) {
  return needs_gdal(files.front());
}

Result<void> project_degrees(std::span<Vec2> /*points*/, const std::string& /*crs*/) {
  return Error{"the C library does not project latitude and longitude; give x and y",
               ErrorCode::unavailable};
}

Result<Atlas> read_atlas(const std::filesystem::path& file) { return needs_gdal(file); }

}  // namespace berm
