#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <berm/import.hpp>

#include "formats/gdal/local_files.hpp"
#include "formats/text/json.hpp"
#include "formats/xml.hpp"

namespace berm {

/// One line of a file, in the file's own coordinate system.
struct FileLine {
  /// A span, by the indices of the points at its ends, since projecting changes stations.
  struct Run {
    Span::Kind kind;
    std::size_t first;
    std::size_t last;
  };

  /// The same, for a stretch that says which layer it is in.
  struct LayerRun {
    int layer;
    std::size_t first;
    std::size_t last;
  };

  /// Where a road's lanes lie at a distance along it, in metres to the left of its line.
  struct Lanes {
    double distance;
    /// The edges of its asphalt, and those of all that it has, pavements included.
    std::array<double, 2> paved;
    std::array<double, 2> all;
  };

  std::string name;
  /// The file's own, for the line or for each of the ways that it was joined from.
  std::vector<std::string> ids;
  /// Ways of different kinds are not joined. One of no kind joins any.
  std::string kind;
  /// Whether it is meant only when it is named, if the file has other lines.
  bool is_secondary = false;
  /// Without heights, z is 0.
  std::vector<Vec3> points;
  bool has_heights = false;
  double start_station = 0;
  std::vector<Run> runs;
  std::vector<LayerRun> layers;
  /// Those of LineRequest::tag_keys that it has.
  std::map<std::string, std::string, std::less<>> tags;
  /// In order. A file that has lanes and gives this line none to drive on has `lane_count` 0.
  std::vector<Lanes> lanes;
  std::optional<int> lane_count;
  /// Of a designed line: how far along it each point is. The next two have such distances in place
  /// of the stations at which they stand.
  std::vector<double> distances;
  std::vector<Cant> cant;
  std::vector<StationEquation> equations;
  Corridor::Running running = Corridor::Running::track;
  /// What to tell the user if this line is chosen.
  std::vector<std::string> notes;

  /// A designed line is traced only when it is chosen, so that a fault in another does not matter.
  /// Until then it has its names, and the length that its file states, if it does.
  std::function<Result<void>(FileLine&)> read_design;
  double stated_length = 0;
};

inline constexpr const char* degrees_crs = "EPSG:4326";

struct FileLines {
  std::vector<FileLine> lines;
  /// Empty if it names none.
  std::string crs;
  /// Whether its plan is in metres, whatever unit `crs` has.
  bool is_in_metres = false;
  /// If it says what unit its heights are in, what they have been multiplied by.
  std::optional<double> metres_in_height;
  /// Whether its lines are ways on a map: they are yet to be joined end to end, and may be in
  /// degrees without saying so.
  bool are_ways = false;
  /// Whether heights that are all zero are a converter's, and mean none.
  bool zero_means_none = false;
  /// Whether a receiver recorded it, so that it jitters.
  bool is_recorded = false;
};

struct LineRequest : LineSettings {
  /// The tags to keep of each way.
  std::vector<std::string> tag_keys{};
};

/// Reads a file of any kind. The settings have a Log, and its errors start with its name.
Result<FileLines> read_lines(const std::filesystem::path& path, const Snapshot& ground,
                             const LineRequest& settings);

Result<FileLines> read_landxml(const std::shared_ptr<Xml>& xml, const LineSettings& settings);
Result<FileLines> read_opendrive(const std::shared_ptr<Xml>& xml);
Result<FileLines> read_gpx(Xml& xml);
Result<FileLines> read_geojson(const Json& document, const LineRequest& request);
Result<FileLines> read_osm(Xml& xml, const LineRequest& request);
Result<FileLines> read_overpass(const Json& document, const LineRequest& request);

/// The lines of all the files' layers, in the system of the first.
Result<FileLines> read_with_gdal(std::span<const LocalFile> files, const Snapshot& ground,
                                 const LineRequest& settings);

double plan_length(const std::vector<Vec3>& points);

}  // namespace berm
