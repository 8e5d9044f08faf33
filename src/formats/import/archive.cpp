#include "formats/import/archive.hpp"

#include <algorithm>

#include "base/spelling.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "formats/choice.hpp"
#include "formats/import/target.hpp"
#include "formats/import/tile_set.hpp"
#include "store/raw_file.hpp"

namespace berm {
namespace {

using Words = std::initializer_list<std::string_view>;

constexpr Question which_raster{"raster", "give --select, in which * stands for any text,"};

bool has_extension(const LocalFile& file, Words extensions) {
  return std::ranges::count(extensions, file.extension()) > 0;
}

bool is_raster(const LocalFile& file) {
  if (has_extension(file, {"aux", "hdr", "json", "msk", "ovr", "pdf", "prj", "rrd", "tfw", "xml"}))
    return false;
  return has_extension(file, {"exr", "xyz"}) || is_raw(file) ||
         !raster_driver_for(file.gdal_path).empty();
}

bool is_named_like(const LocalFile& file, Words words) {
  const std::string stem = lowercase(CPLGetBasename(file.name.c_str())) + '.';
  return std::ranges::any_of(
      words, [&](std::string_view word) { return stem.find(word) != std::string::npos; });
}

/// A mask, a count of scenes or a shaded picture, such as come with elevation tiles.
bool is_by_product(const LocalFile& file) {
  if (is_named_like(file,
                    {"_num.", "_msk.", "_stk.", "_mask.", "hillshade.", "preview", "browse"}) ||
      has_extension(file, {"gif", "jpeg", "jpg"}))
    return true;
  if (is_raw(file)) return false;
  const Result<GDALDatasetUniquePtr> dataset = open_local(file);
  if (!dataset || (*dataset)->GetRasterBand(1)->GetRasterDataType() != GDT_Byte) return false;
  return (*dataset)->GetRasterCount() > 2 ||
         !is_named_like(file, {"dem.", "dtm.", "dsm.", "elev", "height"});
}

bool is_derived(const LocalFile& file) {
  return is_named_like(file, {"slope", "aspect", "curvature", "rough", "flow"});
}

bool matches(std::string_view pattern, std::string_view text) {
  const std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) return pattern == text;
  if (!text.starts_with(pattern.substr(0, star))) return false;
  text.remove_prefix(star);
  pattern.remove_prefix(star + 1);
  // Each part between two stars takes its first place, which leaves the most for the rest.
  for (std::size_t next = 0; (next = pattern.find('*')) != std::string_view::npos;
       pattern.remove_prefix(next + 1)) {
    const std::size_t found = text.find(pattern.substr(0, next));
    if (found == std::string_view::npos) return false;
    text.remove_prefix(found + next);
  }
  return text.ends_with(pattern);
}

bool is_meant_by(const std::string& select, const LocalFile& file) {
  return matches(select, file.member) || matches(select, CPLGetFilename(file.member.c_str()));
}

std::vector<Choice> choices_among(std::span<const LocalFile> files) {
  std::vector<Choice> choices;
  for (const LocalFile& file : files) choices.push_back({file.member});
  return choices;
}

Result<std::vector<LocalFile>> selected(std::vector<LocalFile> files, const std::string& select) {
  const auto is_meant = [&](const LocalFile& file) { return is_meant_by(select, file); };
  if (std::ranges::any_of(files, is_meant)) {
    std::erase_if(files, std::not_fn(is_meant));
    return files;
  }
  const Result<std::size_t> chosen = choose(choices_among(files), select, which_raster);
  BERM_TRY(chosen);
  return std::vector{files[*chosen]};
}

double size_of(const Area& area) { return is_empty(area) ? 0 : extent(area).x * extent(area).y; }

/// Tiles may share a margin.
bool any_overlap(std::span<const Source> sources) {
  std::vector<Area> areas;
  for (const Source& source : sources) {
    const Result<SourceExtent> footprint = footprint_of(source, sources.front().crs);
    if (!footprint) return true;
    areas.push_back(grown(footprint->area, footprint->cell / 2));
  }
  std::ranges::sort(areas, {}, [](const Area& area) { return area.min.x; });
  for (auto a = areas.begin(); a != areas.end(); ++a) {
    for (auto b = a + 1; b != areas.end() && b->min.x < a->max.x; ++b) {
      if (size_of(shared(*a, *b)) > 0.5 * std::min(size_of(*a), size_of(*b))) return true;
    }
  }
  return false;
}

}  // namespace

Result<std::vector<LocalFile>> rasters_in(const std::filesystem::path& path,
                                          const std::string& select, const Log& log) {
  Result<std::vector<LocalFile>> found = files_in(path);
  BERM_TRY(found);
  std::vector<LocalFile> files = std::move(*found);
  if (files.front().member.empty()) {
    // An ESRI binary grid is a folder.
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored) &&
        raster_driver_for(files.front().gdal_path) != "AIG")
      BERM_TRY(require_input_file(path));
    return files;
  }
  std::erase_if(files, std::not_fn(is_raster));
  if (files.empty()) return fail("{}: holds no elevation raster", path.string());
  if (files.size() == 1 && !is_meant_by(select, files.front())) return files;
  if (!select.empty()) {
    for (LocalFile& file : files) file.is_selected = true;
    const Result<std::vector<LocalFile>> chosen = selected(files, select);
    return chosen ? chosen : within(path.string(), chosen.error());
  }
  std::vector<LocalFile> kept;
  std::vector<LocalFile> left_out;
  for (const LocalFile& file : files) (is_by_product(file) ? left_out : kept).push_back(file);
  if (std::ranges::all_of(kept, is_derived)) return files;
  for (const LocalFile& file : left_out)
    log(fmt::format("{}: is left out, as it seems to hold no heights (--select)", file.name));
  return kept;
}

Result<void> require_one_kind(const std::filesystem::path& archive,
                              std::span<const LocalFile> files, std::span<const Source> sources) {
  if (files.size() == 1 || is_tile_set(sources)) return {};
  if (std::ranges::none_of(sources, &Source::is_heightmap) && !any_overlap(sources)) return {};
  return within(archive.string(), ask_which(choices_among(files), "", which_raster));
}

}  // namespace berm
