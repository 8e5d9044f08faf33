// The files of formats/text are also built into the C library, which has no GDAL. So they call no
// importer themselves, and the functions that give them Berm's own are here.

#include <berm/import.hpp>
#include <berm/text.hpp>

#include "formats/text/point_lists.hpp"

namespace berm {

FileReaders all_file_readers() {
  return {read_line,    read_heightmap, read_host_import, read_atlas,    project_degrees,
          read_network, read_image,     read_model,       read_polygons, read_mask};
}

Result<std::vector<Edit>> parse_edits(std::string_view json, const EditFileSettings& settings) {
  return parse_edits_with(all_file_readers(), json, settings);
}

Result<std::vector<Vec2>> parse_points(std::string_view rows, const Log& log,
                                       const std::string& crs) {
  return read_point_rows(rows, log, crs, all_file_readers());
}

Result<std::vector<Placement>> parse_placements(std::string_view rows, const Placement& usual,
                                                const Log& log, const std::string& crs) {
  return read_placement_rows(rows, usual, log, crs, all_file_readers());
}

Result<std::vector<Ray>> parse_rays(std::string_view rows, const Log& log, const std::string& crs) {
  return read_ray_rows(rows, log, crs, all_file_readers());
}

}  // namespace berm
