// A map's ways are chosen by their tags, projected and cut to the area. Those of one design that
// meet end to end are joined, so that bridges and tunnels lie within lines, and their corners are
// rounded. A designer's lines are taken whole, as they are.

#include <algorithm>
#include <map>

#include <berm/import.hpp>
#include <berm/limits.hpp>

#include "base/require.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "earthworks/design.hpp"
#include "formats/gdal/scope.hpp"
#include "formats/lines/line_frame.hpp"
#include "formats/lines/stationing.hpp"
#include "formats/lines/waterways.hpp"
#include "formats/lines/way_designs.hpp"
#include "formats/lines/way_shapes.hpp"
#include "formats/lines/ways.hpp"

namespace berm {
namespace {

/// Of the ways of a map, in metres. Their batters are steeper and shorter than a lone line's, since
/// they lie close together.
constexpr double map_cut_slope = 1;
constexpr double map_fill_slope = 1.5;
constexpr double map_reach = 20;
constexpr double map_shoulder = 1;

/// Keeps each note once, with how often it came.
class Tally {
 public:
  Log log() {
    return [this](std::string_view text) { ++counts_[std::string(text)]; };
  }

  void report(const Log& log) const {
    constexpr std::size_t most_told = 10;
    std::size_t told = 0;
    for (const auto& [text, count] : counts_) {
      if (++told > most_told) break;
      log(count > 1 ? fmt::format("{} ({} times)", text, count) : text);
    }
    if (counts_.size() > most_told)
      log(fmt::format("and {} more such notes", counts_.size() - most_told));
  }

 private:
  std::map<std::string, std::size_t> counts_;
};

std::string spelled(const Area& area) {
  return fmt::format("{:.0f},{:.0f} to {:.0f},{:.0f}", area.min.x, area.min.y, area.max.x,
                     area.max.y);
}

constexpr const char* waterway_kind = "waterway";

std::vector<FileLine> take_out(std::vector<FileLine>& lines,
                               const std::function<bool(const FileLine&)>& is_taken) {
  const auto rest = std::ranges::stable_partition(lines, std::not_fn(is_taken));
  std::vector<FileLine> taken(std::move_iterator(rest.begin()), std::move_iterator(rest.end()));
  lines.erase(rest.begin(), rest.end());
  return taken;
}

class NetworkReader {
 public:
  NetworkReader(const Snapshot& ground, const NetworkSettings& settings, const LineSettings& lines)
      : ground_(ground), settings_(settings), line_settings_(lines) {
    wanted_ = settings.area.value_or(grown(Area{}, limits::coordinate));
  }

  Result<Network> read(FileLines found) {
    const Result<LineFrame> frame = frame_of(found, ground_, line_settings_);
    BERM_TRY(frame);
    BERM_TRY(choose(found.lines));
    for (FileLine& line : found.lines) BERM_TRY(settle(line, found, *frame));
    std::erase_if(found.lines, [](const FileLine& line) {
      return line.points.size() < 2 || line.lane_count == 0;
    });
    BERM_TRY(project_lines(found.lines, *frame, ground_, line_settings_.log));
    Area extent{{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
    for (const FileLine& line : found.lines) {
      for (const Vec3 point : line.points) {
        BERM_TRY(require_position("a point", point));
        extent = joined(extent, {plan(point), plan(point)});
      }
    }
    if (is_empty(extent)) return fail("has no line that can be driven");
    add_rivers(found.lines);
    BERM_TRY(found.are_ways || found.is_recorded ? add_ways(found.lines)
                                                 : add_designed(found.lines));
    if (!network_.lines.empty() || !network_.rivers.empty()) return std::move(network_);
    const Area data = ground_.bounds().value_or(wanted_);
    const bool misses_data = !settings_.area || (ground_.bounds() && !overlap(extent, data));
    return fail("has no line in {}, {}; its lines lie within {}, in the world's coordinates",
                misses_data ? "the world's data" : "the area",
                spelled(misses_data ? data : wanted_), spelled(extent));
  }

 private:
  Result<void> choose(std::vector<FileLine>& lines) const {
    const std::vector<FileLine> waterways = take_out(lines, [&](const FileLine& way) {
      const bool is_asked_for = has_any_tag(way, settings_.tags);
      return (is_asked_for || settings_.waterways) && is_waterway(way, is_asked_for) &&
             !has_any_tag(way, settings_.without);
    });
    // Beside waterways, what has no kind is a fence or the like.
    std::erase_if(lines, [&](const FileLine& way) {
      return way.kind.empty() && (!waterways.empty() || way.tags.contains("waterway"));
    });
    keep_roads_and_rails(lines);
    std::erase_if(lines, [&](const FileLine& way) {
      return has_any_tag(way, settings_.without) ||
             (settings_.tags.empty() ? !is_laid_unasked(way) : !has_any_tag(way, settings_.tags));
    });
    for (const FileLine& way : waterways) lines.emplace_back(way).kind = waterway_kind;
    if (!lines.empty()) return {};
    if (settings_.tags.empty() && settings_.without.empty()) {
      return fail(
          R"(has no road or railway; to lay its paths, set "tags" to ["highway"], and for its rivers, "waterways")");
    }
    return fail(
        R"(has no line that "tags" and "without" leave; write each as "key=value", or "key")");
  }

  Result<void> settle(FileLine& line, const FileLines& found, const LineFrame& frame) const {
    if (line.read_design) {
      if (const Result<void> read = line.read_design(line); !read)
        return within("line " + quote(line.name), read.error());
    }
    if (found.is_recorded) line.points = steadied(line.points);
    if (!line.lanes.empty() && line.points.size() > 1) centre_on_lanes(line);
    for (const std::string& note : line.notes) line_settings_.log(note);
    return settle_heights(line, found, frame, line_settings_);
  }

  void add_rivers(std::vector<FileLine>& lines) {
    const Area wanted =
        shared(wanted_, grown(ground_.bounds().value_or(wanted_), -ground_.grid().spacing));
    std::vector<FileLine> ways =
        take_out(lines, [](const FileLine& way) { return way.kind == waterway_kind; });
    if (is_empty(wanted)) return;
    network_.rivers =
        rivers_along(std::move(ways), wanted, ground_.grid().spacing, line_settings_.log,
                     [&](const FileLine& way) { return name_for(way); });
  }

  Result<void> add_designed(std::span<const FileLine> lines) {
    const Area wanted = shared(wanted_, ground_.bounds().value_or(wanted_));
    for (const FileLine& line : lines) {
      if (is_empty(wanted) || parts_in(line, wanted).empty()) continue;
      Corridor corridor{
          .name = name_for(line),
          .points = line.points,
          .start_station = line.start_station,
          .running = line.running == Corridor::Running::road ? line.running : settings_.running};
      if (!line.has_heights)
        corridor.profile = Profile{design_of_way(line, corridor.running, {}).max_grade};
      BERM_TRY(give_stations(line, corridor));
      network_.lines.push_back({std::move(corridor)});
    }
    return {};
  }

  Result<void> add_ways(std::span<FileLine> ways) {
    std::map<std::string, WayDesign> designs;
    std::vector<FileLine> parts;
    for (FileLine& way : ways) {
      const WayDesign design = design_of_way(way, settings_.running, line_settings_.log);
      way.kind = fmt::format("{} {} {} {} {} {} {} {}", name_of(design.running), design.width,
                             design.lanes, design.tracks, design.gauge, design.max_grade,
                             design.is_roundabout, way.has_heights);
      designs[way.kind] = design;
      if (way.tags["tunnel"] == "building_passage") way.runs.clear();
      if (const std::optional<int> layer = layer_of_way(way)) way.layers = {{*layer, 0, 0}};
      take_id_from_tags(way);
      way.tags.clear();
      // All of its width must be over the data.
      const double margin = design.width / 2 + 2 * design.tracks + 2 * ground_.grid().spacing;
      const std::optional<Area> data = ground_.bounds();
      const Area wanted = data ? shared(wanted_, grown(*data, -margin)) : wanted_;
      if (!is_empty(wanted)) std::ranges::move(parts_in(way, wanted), std::back_inserter(parts));
    }
    std::vector<FileLine> lines;
    for (FileLine& line : join_ways(parts, 1))
      std::ranges::move(without_loops(std::move(line)), std::back_inserter(lines));
    if (std::ssize(lines) > limits::network_lines) {
      return fail(ErrorCode::limit,
                  R"(has {} lines; the limit is {}, so lay it in parts, by "area" or "tags")",
                  lines.size(), limits::network_lines);
    }
    const Places shared = shared_points(lines);
    for (const FileLine& line : lines) BERM_TRY(add_way(line, designs[line.kind], shared));
    return {};
  }

  Result<void> add_way(const FileLine& line, const WayDesign& design, const Places& shared) {
    const bool is_road = design.running == Corridor::Running::road;
    const double half =
        (design.running == Corridor::Running::track ? 2.0 * design.tracks : design.width / 2) +
        map_shoulder;
    NetworkLine made;
    Corridor& corridor = made.corridor = {
        .name = name_for(line),
        .points = line.points,
        .half_width = {half, half},
        .cut_slope = map_cut_slope,
        .fill_slope = map_fill_slope,
        .reach = map_reach,
        .bends = bends_for(line.points, design.running, design.width, shared),
        .running = design.running,
        .width = is_road ? design.width : 0,
        .lanes = is_road ? design.lanes : 0,
        .tracks = design.tracks,
        .gauge = design.gauge,
        .closed = line.points.size() > 3 && line.points.front() == line.points.back()};
    if (!line.has_heights) corridor.profile = Profile{design.max_grade};
    const Result<std::vector<double>> stations = stations_of_points(corridor);
    if (!stations) return within("line " + quote(corridor.name), stations.error());
    for (const auto& [layer, first, last] : line.layers)
      made.layers.push_back({(*stations)[first], (*stations)[last], static_cast<double>(layer)});
    BERM_TRY(give_stations(line, corridor));
    network_.lines.push_back(std::move(made));
    return {};
  }

  /// Its id, its name or its number, and a count if that is taken.
  std::string name_for(const FileLine& line) {
    constexpr std::size_t longest = 80;
    std::string name = line.ids.empty() ? line.name : line.ids.front();
    if (name.size() > longest || !require_name("", name)) name = std::to_string(names_.size() + 1);
    for (const std::string stem = name; !names_.insert(name).second;)
      name = fmt::format("{} ({})", stem, ++repeats_[stem] + 1);
    return name;
  }

  const Snapshot& ground_;
  const NetworkSettings& settings_;
  const LineSettings& line_settings_;
  Area wanted_;
  Network network_;
  std::set<std::string> names_;
  std::map<std::string, int> repeats_;
};

}  // namespace

Result<Network> read_network(const std::filesystem::path& file, const Snapshot& ground,
                             const NetworkSettings& settings) {
  if (settings.area) BERM_TRY(require_area("\"area\"", *settings.area));
  const GdalScope gdal;
  Tally notes;
  LineRequest request{{.log = notes.log(),
                       .crs = settings.crs,
                       .unit = settings.unit,
                       .z_scale = settings.z_scale,
                       .with_heights = settings.with_heights},
                      keys_of_way_designs()};
  for (const auto* tags : {&settings.tags, &settings.without}) {
    for (const std::string& tag : *tags) request.tag_keys.push_back(tag.substr(0, tag.find('=')));
  }
  Result<FileLines> found = read_lines(file, ground, request);
  BERM_TRY(found);
  Result<Network> network = NetworkReader(ground, settings, request).read(std::move(*found));
  if (!network) return within(file.string(), network.error());
  if (settings.log) {
    notes.report(
        [&](std::string_view line) { settings.log(fmt::format("{}: {}", file.string(), line)); });
  }
  return network;
}

}  // namespace berm
