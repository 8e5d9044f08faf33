#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include <berm/file.hpp>

#include "base/staged_file.hpp"

/// Every file that Berm exports is put in place through these, so that none takes the place of a
/// user's own by accident.

namespace berm {

/// How each kind of text file that Berm writes begins, by which it knows one again.
namespace signature {
inline constexpr std::string_view csv = "name,kind,from,to,cut_m3,fill_m3\n";
inline constexpr std::string_view instances = "type,x,y,z,qx,qy,qz,qw,scale_x,scale_y,scale_z\n";
inline constexpr std::string_view instructions = "Berm export for ";
inline constexpr std::string_view geojson = R"({"type":"FeatureCollection","generator":"Berm",)";
inline constexpr std::string_view mtl = "# Berm materials\n";
inline constexpr std::string_view obj = "# Berm ground, in metres: x east, y up, z south\n";
inline constexpr std::string_view svg =
    R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1400 420" font-family="sans-serif" font-size="13">)";
/// A PNG's or an EXR's comment, and a TIFF's software.
inline constexpr const char* image = "Written by Berm";
}  // namespace signature

/// Whether Berm exported the file that is there.
bool is_own_export(const std::filesystem::path& path);

/// Fails if there is a file at `path` that Berm did not export, unless it may `replace` any. It
/// never allows a world to be replaced.
Result<void> require_replaceable(const std::filesystem::path& path, bool replace);

/// The same check, and then a staged file.
Result<StagedFile> stage_output(const std::filesystem::path& path, bool replace);

/// Commits it, and removes what described the file that was at `path`: its overviews, mask and
/// statistics, and Berm's own sidecar.
Result<void> commit_output(StagedFile& staged, const std::filesystem::path& path);

/// All of those, for bytes that are at hand.
Result<void> write_output(std::string_view bytes, const std::filesystem::path& path,
                          const SaveSettings& settings);

/// Files that are all written before any is put in place.
class OutputSet {
 public:
  explicit OutputSet(bool replace) : replace_(replace) {}

  /// Gives the path at which to write it.
  Result<std::filesystem::path> stage(const std::filesystem::path& file);
  Result<void> add(const std::filesystem::path& file, std::string_view bytes);
  /// For one that was written before it was known to be needed.
  Result<void> adopt(const std::filesystem::path& file, StagedFile staged);

  /// Puts them in place in the order in which they came, and lists them.
  Result<std::vector<std::filesystem::path>> commit(const Progress& progress);

 private:
  bool replace_;
  std::vector<std::filesystem::path> files_;
  std::vector<StagedFile> staged_;
};

/// Text in quotes, which no spreadsheet takes for a formula.
std::string csv_text(const std::string& text);

}  // namespace berm
