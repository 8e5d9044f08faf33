#pragma once

#include <functional>
#include <string>
#include <vector>

#include <berm/earthworks.hpp>
#include <berm/host.hpp>

#include "formats/xml.hpp"

namespace berm {

/// One line of a file, in the file's own coordinate system; lengths in metres unless that has
/// degrees.
struct FileLine {
  /// A span, by the indices of the points at its ends, since projecting changes stations.
  struct Run {
    Span::Kind kind;
    std::size_t first;
    std::size_t last;
  };

  std::string name;
  /// Without heights, z is 0.
  std::vector<Vec3> points;
  bool has_heights = false;
  double start_station = 0;
  std::vector<Run> runs;
  /// Of a designed line: how far along it each point is. The next two have such distances in place
  /// of the stations at which they stand.
  std::vector<double> distances;
  std::vector<Cant> cant;
  std::vector<StationEquation> equations;
  Corridor::Running running = Corridor::Running::track;
  /// What to tell the user if this line is chosen.
  std::vector<std::string> notes;
};

inline constexpr const char* degrees_crs = "EPSG:4326";

struct FileLines {
  std::vector<FileLine> lines;
  /// Empty for the world's own.
  std::string crs;
  /// Whether a receiver recorded it, so that it jitters.
  bool is_recorded = false;
  /// Whether its plan is still in the unit of `crs`, which may be feet.
  bool is_unconverted = false;
};

Result<FileLines> read_landxml(Xml& xml);
Result<FileLines> read_opendrive(Xml& xml);
Result<FileLines> read_gpx(Xml& xml);
/// `world_has_crs` says whether degrees could be meant.
Result<FileLines> read_geojson(std::string_view text, bool world_has_crs);

/// Joins lines that meet end to end, going on as straight as it can. `east_scale` is the length of
/// a unit of x over that of one of y.
std::vector<FileLine> join_ways(std::vector<FileLine> ways, double east_scale);

double plan_length(const std::vector<Vec3>& points);

}  // namespace berm
