// Which reader a file of lines goes to. Text is known by what is in it, and the rest by GDAL.

#include <algorithm>
#include <cmath>

#include <berm/text.hpp>

#include "formats/lines/gdal_features.hpp"
#include "formats/lines/ways.hpp"
#include "formats/text/table.hpp"
#include "store/raw_file.hpp"

namespace berm {
namespace {

bool is_named_as(const LocalFile& file, std::initializer_list<std::string_view> extensions) {
  return std::ranges::count(extensions, file.extension()) > 0;
}

/// Whether it is for GDAL, whatever is in it.
bool is_for_gdal(const LocalFile& file) {
  if (is_named_as(file, {"", "csv", "dat", "geojson", "gpx", "json", "landxml", "osm", "pts", "tsv",
                         "txt", "xml", "xodr", "xyz"}))
    return false;
  const std::string driver = vector_driver_for(file);
  return !driver.empty() && driver != "CSV" && driver != "GeoJSON" && driver != "GPX";
}

Result<FileLines> read_rows(std::string_view text, const Snapshot& ground, const Log& log) {
  constexpr std::array<std::string_view, 3> columns{"x", "y", "z"};
  FileLines found{.zero_means_none = !ground.crs().empty()};
  FileLine& line = found.lines.emplace_back();
  BERM_TRY(read_table(text, {columns, 2}, log, [&](const TableRow& read) -> Result<void> {
    if (read.is_in_degrees) found.crs = degrees_crs;
    found.is_in_metres = read.factors[0] != 1;
    if (read.factors[2] != 1) found.metres_in_height = read.factors[2];
    const std::span<const double> row = read.values;
    if (line.points.empty()) line.has_heights = !std::isnan(row[2]);
    if (line.has_heights == std::isnan(row[2])) return fail("give z in every row, or in none");
    line.points.push_back({row[0], row[1], line.has_heights ? row[2] : 0});
    return {};
  }));
  return found;
}

Result<FileLines> read_typed(const std::string& text, const LocalFile& file, const Snapshot& ground,
                             const LineRequest& settings) {
  const auto by_gdal = [&](const std::string& what) -> Result<FileLines> {
    if (!vector_driver_for(file).empty()) return read_with_gdal({&file, 1}, ground, settings);
    return fail("is {}, which is no known format of lines; convert it to GeoJSON", what);
  };
  const std::size_t first =
      text.find_first_not_of(std::string_view(" \t\r\n\xEF\xBB\xBF\xFE\xFF\0", 10));
  const char opening = first == std::string::npos ? ' ' : text[first];
  if (opening == '{') {
    const Result<Json> document = parse_json(text);
    BERM_TRY(document);
    if (member(*document, "elements").is_array()) return read_overpass(*document, settings);
    const Json& type = member(*document, "type");
    if (type.is_string() && type != "Topology") return read_geojson(*document, settings);
    return by_gdal("JSON that is not GeoJSON");
  }
  if (opening != '<') {
    if (text.find("LINESTRING") != std::string::npos) return by_gdal("text with shapes in it");
    return read_rows(text, ground, settings.log);
  }
  Result<Xml> parsed = Xml::parse(text);
  BERM_TRY(parsed);
  const auto xml = std::make_shared<Xml>(std::move(*parsed));
  const std::string_view root = local_name(xml->root());
  if (root == "LandXML") return read_landxml(xml, settings);
  if (root == "OpenDRIVE") return read_opendrive(xml);
  if (root == "gpx") return read_gpx(*xml);
  if (root == "osm") return read_osm(*xml, settings);
  return by_gdal(fmt::format("XML with the root <{}>", root));
}

/// Of an archive's members, those that may have lines. Notes and a Shapefile's parts do not.
std::vector<LocalFile> with_lines(std::vector<LocalFile> members) {
  if (members.size() == 1) return members;
  std::erase_if(members, [](const LocalFile& file) {
    if (is_named_as(file, {"geojson", "gpx", "landxml", "osm", "xodr"})) return false;
    return is_named_as(file, {"dbf", "shx", "pdf", "xls", "xlsx"}) || !is_for_gdal(file);
  });
  return members;
}

}  // namespace

Result<FileLines> read_lines(const std::filesystem::path& path, const Snapshot& ground,
                             const LineRequest& settings) {
  const auto named = [&](Result<FileLines> found) {
    return found ? std::move(found) : within(path.string(), found.error());
  };
  std::error_code ignored;
  const LocalFile file{gdal_path_of(path), path.string()};
  if (is_named_as(file, {"zip", "gz", "tar", "tgz"})) {
    const Result<std::vector<LocalFile>> members = files_in(path);
    BERM_TRY(members);
    const std::vector<LocalFile> files = with_lines(*members);
    if (files.empty()) return fail("{}: holds no file of lines", path.string());
    if (files.size() > 1 || is_for_gdal(files.front()))
      return named(read_with_gdal(files, ground, settings));
    const Result<std::string> text = read_bytes(files.front().gdal_path);
    return named(text ? read_typed(*text, files.front(), ground, settings) : text.error());
  }
  // Some formats are folders. A pipe can be read only once, so GDAL is not asked about it.
  const bool is_file = std::filesystem::is_regular_file(path, ignored) && require_input_file(path);
  if ((is_file || std::filesystem::is_directory(path, ignored)) && is_for_gdal(file))
    return named(read_with_gdal({&file, 1}, ground, settings));
  const Result<std::string> text = read_text(path);
  BERM_TRY(text);
  return named(read_typed(*text, file, ground, settings));
}

}  // namespace berm
