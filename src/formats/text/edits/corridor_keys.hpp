#pragma once

#include "base/paths.hpp"
#include "formats/text/edits/section_keys.hpp"

/// The keys of a corridor, whose line comes from its points or from a file.

namespace berm {

using PlanOrSpacePoint = std::variant<Vec2, Vec3>;

/// A point that has a curve of its own. What it leaves out is the corridor's.
struct CurvedPoint {
  PlanOrSpacePoint at{};
  Omissible<double> radius{};
  Omissible<double> transition{};
  Omissible<bool> may_shrink{};
};

using CorridorPoint = std::variant<Vec2, Vec3, CurvedPoint>;

inline void declare_keys(EditKeys& keys, CurvedPoint& point) {
  keys.required("at", point.at, "Where the straights meet.");
  keys.optional("radius", point.radius, "The radius of the arc; by default the line's.",
                edit_limits::curve);
  keys.optional("transition", point.transition,
                "The length of each clothoid; by default the line's.", edit_limits::along);
  keys.optional("may_shrink", point.may_shrink,
                "Whether the curve may be made smaller to fit; by default, if it has no radius.");
}

template <class Point>
Point point_to_write(Vec3 at, bool has_height) {
  return has_height ? Point(at) : Point(Vec2{at.x, at.y});
}

/// With a profile, the points that have a height are the pinned ones.
inline std::vector<CorridorPoint> points_to_write(EditKeys& keys, const Corridor& corridor) {
  const std::size_t count = corridor.points.size();
  std::vector<bool> has_height(count, !corridor.profile);
  for (const std::size_t index : corridor.profile.value_or(Profile{}).pinned_points) {
    if (index < count) {
      has_height[index] = true;
    } else {
      keys.refuse(fail("point {} is pinned, and the line has {}", index + 1, count));
    }
  }
  std::vector<CorridorPoint> points(count);
  for (std::size_t i = 0; i < count; ++i)
    points[i] = point_to_write<CorridorPoint>(corridor.points[i], has_height[i]);
  for (const Bend& bend : corridor.bends) {
    if (bend.point >= count || std::holds_alternative<CurvedPoint>(points[bend.point])) {
      keys.refuse(fail("point {} has two curves, or is not on the line", bend.point + 1));
      continue;
    }
    points[bend.point] = CurvedPoint{
        point_to_write<PlanOrSpacePoint>(corridor.points[bend.point], has_height[bend.point]),
        {bend.radius},
        {bend.transition},
        {bend.may_shrink ? std::optional(true) : std::nullopt}};
  }
  return points;
}

inline void add_point_read(EditKeys& keys, const CorridorPoint& point, Corridor& corridor) {
  const std::size_t index = corridor.points.size();
  const Vec2* in_plan = std::get_if<Vec2>(&point);
  const Vec3* in_space = std::get_if<Vec3>(&point);
  if (const auto* curved = std::get_if<CurvedPoint>(&point)) {
    corridor.bends.push_back({index, curved->radius.given.value_or(corridor.curve_radius),
                              curved->transition.given.value_or(corridor.transition),
                              curved->may_shrink.given.value_or(curved->radius.empty())});
    in_plan = std::get_if<Vec2>(&curved->at);
    in_space = std::get_if<Vec3>(&curved->at);
  }
  corridor.points.push_back(in_space != nullptr ? *in_space : Vec3{in_plan->x, in_plan->y, 0});
  if (in_space != nullptr && corridor.profile) corridor.profile->pinned_points.push_back(index);
  if (in_space == nullptr && !corridor.profile && corridor.levels.empty()) {
    keys.refuse(fail(
        R"(point {} has no height; give it [x, y, z], or give the line "levels", or a "profile" to fit)",
        index + 1));
  }
}

inline void declare_points(EditKeys& keys, Corridor& corridor) {
  std::vector<CorridorPoint> points = points_to_write(keys, corridor);
  keys.required("points", points,
                R"(The line, as [x, y, z]. With "levels" or a "profile", [x, y] will do.)");
  keys.at_least("points", 2);
  if (!keys.is_reading()) return;
  for (const CorridorPoint& point : points) add_point_read(keys, point, corridor);
}

inline void declare_keys(EditKeys& keys, Profile& profile) {
  keys.required("max_grade", profile.max_grade, "The steepest rise over run.", {0, 10});
  keys.optional("vertical_radius", profile.vertical_radius, "The radius of the vertical curves.",
                edit_limits::curve);
  keys.optional("pins", profile.pins, "What the line must pass through, as [station, height].");
}

/// Replaces the corridor with the one in the file. It keeps the name and the profile it was given.
inline void declare_line_file(EditKeys& keys, Corridor& corridor, std::string profile_name) {
  const std::filesystem::path file = keys.file("A file that holds the line, in place of points.");
  keys.refuse_beside("file", "points");
  LineSettings how{.curve_radius = corridor.curve_radius,
                   .transition = corridor.transition,
                   .profile = std::move(profile_name)};
  FileSelection select;
  keys.optional("select", select, R"(Which of the file's lines: a name, an id or "longest".)");
  keys.optional("crs", how.crs, "What the file is in, in place of what it says.");
  keys.optional("unit", how.unit, "The unit of length that a DXF drawing is in.");
  keys.optional("z_scale", how.z_scale, "The metres in one unit of the file's heights.");
  if (keys.sources() == nullptr) return;

  const auto& [settings, readers] = *keys.sources();
  const bool has_levels = keys.given("levels") != nullptr;
  how.select = select.text;
  how.log = settings.host.log;
  how.with_heights = !corridor.profile && !has_levels;
  Result<Corridor> line = settings.ground ? lacks_reader(file) : lacks_ground();
  if (settings.ground && readers.line) line = readers.line(file, *settings.ground, how);
  if (!line) {
    keys.refuse(line.error());
    return;
  }
  if (corridor.profile || has_levels) {
    line->profile = corridor.profile;
  } else if (line->profile && how.log) {
    how.log(fmt::format(
        R"({}: has no heights; fitting it to the ground within a grade of {} ("profile"))",
        utf8_of(file), line->profile->max_grade));
  }
  line->name = corridor.name;
  corridor = std::move(*line);
}

/// Gives the name or number of the profile to take from a file; empty if none is asked for.
inline std::string declare_profile(EditKeys& keys, Corridor& corridor) {
  Omissible<std::variant<Profile, std::string, double>> profile;
  if (corridor.profile) profile.given = *corridor.profile;
  keys.optional("profile", profile,
                "How to fit the heights to the ground; or which of a file's profiles to take.");
  const Json* json = keys.given("profile");
  if (json == nullptr || !profile.given) return {};
  if (const Profile* fit = std::get_if<Profile>(&*profile.given)) {
    corridor.profile = *fit;
    return {};
  }
  if (keys.given("file") == nullptr)
    keys.refuse(KeyPlace{"profile"}.must_be(*json, ValueForm<Profile>::what()));
  return FileSelection::of(*json).text;
}

/// `usual` is the section that the corridor's own keys give.
inline void declare_sections(EditKeys& keys, Corridor& corridor, Section usual) {
  const bool has_file = keys.given("file") != nullptr;
  if (has_file) {
    std::tie(usual.left.half_width, usual.right.half_width) =
        std::pair(corridor.half_width[0], corridor.half_width[1]);
  }
  const Section files = usual;
  declare_both_sides(keys, usual.left, usual.right);
  for (Section& section :
       std::span(corridor.sections).first(has_file ? corridor.sections.size() : 0)) {
    // A file's lanes keep their widths, unless those are given too.
    for (const auto side : {&Section::left, &Section::right}) {
      const Side lanes = std::exchange(section.*side, usual.*side);
      if ((usual.*side).half_width == (files.*side).half_width)
        (section.*side).half_width = lanes.half_width;
      if (!(usual.*side).paved && keys.given("width") == nullptr)
        (section.*side).paved = lanes.paved;
    }
  }
  const Side& left = usual.left;
  corridor.half_width = {left.half_width, usual.right.half_width};
  corridor.cut_slope = left.cut_slope;
  corridor.fill_slope = left.fill_slope;
  corridor.reach = left.reach;
  InheritingList<Section> sections{corridor.sections, usual};
  keys.optional("sections", sections, "Sections by station. What one lacks is the line's own.");
  const auto is_plain = [&](const Side& side) {
    return side == Side{side.half_width, left.cut_slope, left.fill_slope, left.reach};
  };
  if (corridor.sections.empty() && !(is_plain(left) && is_plain(usual.right)))
    corridor.sections = {usual};
}

/// What a file gives by station stays where it is when the first station is changed.
inline void declare_start_station(EditKeys& keys, Corridor& corridor) {
  const double files_start = corridor.start_station;
  keys.optional("start_station", corridor.start_station, "The station of the first point.",
                edit_limits::position);
  const double shift = corridor.start_station - files_start;
  if (keys.given("file") == nullptr || shift == 0) return;
  if (!corridor.equations.empty() && keys.given("equations") == nullptr) {
    keys.refuse(
        fail(R"(the file has station equations, so its "start_station" cannot be changed)"));
  }
  for (Span& span : corridor.spans) span = {span.kind, span.from + shift, span.to + shift};
  for (Section& section :
       std::span(corridor.sections)
           .first(keys.given("sections") != nullptr ? 0 : corridor.sections.size()))
    section.station += shift;
  if (keys.given("cant") != nullptr) return;
  for (Cant& cant : corridor.cant) cant.station += shift;
}

enum class AutoWord : std::uint8_t { automatic };
constexpr std::array<std::string_view, 1> names_of(AutoWord /*tag*/) { return {"auto"}; }

inline void declare_spans(EditKeys& keys, Corridor& corridor) {
  Omissible<std::variant<std::vector<Span>, AutomaticSpans, AutoWord>> spans;
  if (keys.is_writing() && !corridor.spans.empty()) spans.given = corridor.spans;
  if (keys.is_writing() && corridor.automatic_spans) {
    if (spans.given) keys.refuse(fail("it has both spans and automatic spans; give one"));
    spans.given = *corridor.automatic_spans;
  }
  // A lone span would otherwise be refused for not having the keys of AutomaticSpans.
  if (const Json* json = keys.given("spans"); json != nullptr && json->contains("kind"))
    keys.refuse(KeyPlace{"spans"}.must_be(*json, R"(a list in [ ], or "auto")"));
  keys.optional("spans", spans, R"(Tunnels and bridges: a list, "auto", or limits for "auto".)");
  if (!spans.given) return;
  const auto* list = std::get_if<std::vector<Span>>(&*spans.given);
  const auto* automatic = std::get_if<AutomaticSpans>(&*spans.given);
  corridor.spans = list != nullptr ? *list : std::vector<Span>();
  if (list == nullptr)
    corridor.automatic_spans = automatic != nullptr ? *automatic : AutomaticSpans{};
}

constexpr std::array<std::string_view, 3> names_of(Corridor::Running /*tag*/) {
  return {"track", "road", "none"};
}

inline void declare_running(EditKeys& keys, Corridor& corridor) {
  const auto is_given = [&](std::string_view key) { return keys.given(key) != nullptr; };
  if (is_given("width") || is_given("lanes")) corridor.running = Corridor::Running::road;
  if (is_given("tracks") || is_given("gauge")) corridor.running = Corridor::Running::track;
  const bool would_be_road = corridor.width > 0 || corridor.lanes > 0;
  if (keys.is_writing() && would_be_road) {
    keys.required("running", corridor.running, "");
  } else {
    keys.optional("running", corridor.running,
                  R"(What is built on it; "road" if it has a width or lanes.)");
  }
  keys.optional("width", corridor.width, "Of a road's asphalt; by default the formation's.",
                {0, 1000});
  keys.optional("lanes", corridor.lanes, "Of a road; without a width, each is 3.5 m.", {0, 100});
  keys.optional("tracks", corridor.tracks, "Of a railway; by default 2 on 9 m or more.", {0, 100});
  keys.optional("track_spacing", corridor.track_spacing, "Between the middles of two tracks.",
                {1, 100});
  keys.optional("gauge", corridor.gauge, "Between the rails of a track.", {0.1, 10});
}

/// The keys that say how to read a file come before it, and the rest go over what it says.
inline void declare_keys(EditKeys& keys, Corridor& corridor) {
  const auto side = [&](double half_width) {
    return Side{half_width, corridor.cut_slope, corridor.fill_slope, corridor.reach};
  };
  const Section usual{0, side(corridor.half_width[0]), side(corridor.half_width[1])};
  const auto declare_levels = [&] {
    keys.optional("levels", corridor.levels, "Heights by station, in place of the points' own.");
  };
  keys.required("name", corridor.name, "It takes the place of any feature of this name.");
  keys.optional("curve_radius", corridor.curve_radius, "Corners get arcs of up to this radius.",
                edit_limits::curve);
  keys.optional("transition", corridor.transition, "The length of the clothoids beside each arc.",
                edit_limits::along);
  const std::string profile_name = declare_profile(keys, corridor);
  keys.either(
      "file", false,
      [&] {
        declare_line_file(keys, corridor, profile_name);
        declare_levels();
      },
      [&] {
        declare_levels();
        declare_points(keys, corridor);
      });
  keys.optional("min_radius", corridor.min_radius, "A line with a tighter curve is refused.",
                edit_limits::curve);
  declare_sections(keys, corridor, usual);
  keys.optional("cant", corridor.cant, "The formation's tilt, by station.");
  keys.optional("equations", corridor.equations, "Jumps in the stations, in their order.");
  declare_start_station(keys, corridor);
  declare_running(keys, corridor);
  keys.optional("closed", corridor.closed, "Whether it goes on from its last point to its first.");
  keys.optional("in_network", corridor.in_network,
                "Whether it goes with the network that its name starts with.");
  declare_spans(keys, corridor);
}

}  // namespace berm
