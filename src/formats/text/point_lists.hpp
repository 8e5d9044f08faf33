#pragma once

#include <berm/text.hpp>

/// These are parse_points, parse_placements and parse_rays, with the projection passed in.

namespace berm {

Result<std::vector<Vec2>> read_point_rows(std::string_view rows, const Log& log,
                                          const std::string& crs, const FileReaders& readers);
Result<std::vector<Placement>> read_placement_rows(std::string_view rows, const Placement& usual,
                                                   const Log& log, const std::string& crs,
                                                   const FileReaders& readers);
Result<std::vector<Ray>> read_ray_rows(std::string_view rows, const Log& log,
                                       const std::string& crs, const FileReaders& readers);

}  // namespace berm
