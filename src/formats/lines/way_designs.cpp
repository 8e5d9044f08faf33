#include "formats/lines/way_designs.hpp"

#include <algorithm>
#include <charconv>

#include "base/spelling.hpp"
#include "formats/lines/ways.hpp"
#include "formats/text/length_units.hpp"

namespace berm {
namespace {

struct WayClass {
  std::string_view value;
  /// In metres, of a road.
  double width;
  double max_grade;
};

constexpr WayClass other_road{"", 6, 0.12};
constexpr WayClass slip_road{"", 4.5, 0.1};
constexpr WayClass other_railway{"", 0, 0.025};

constexpr std::array<WayClass, 16> highways{{{"motorway", 7.5, 0.06},
                                             {"trunk", 7, 0.08},
                                             {"primary", 7, 0.1},
                                             {"secondary", 6.5, 0.12},
                                             {"tertiary", 6, 0.12},
                                             {"unclassified", 5, 0.15},
                                             {"residential", 5, 0.15},
                                             {"living_street", 5, 0.15},
                                             {"service", 3.5, 0.2},
                                             {"track", 3, 0.25},
                                             {"pedestrian", 4, 0.2},
                                             {"cycleway", 2, 0.15},
                                             {"footway", 2, 0.35},
                                             {"bridleway", 2, 0.35},
                                             {"path", 1.5, 0.5},
                                             {"steps", 2, 0.7}}};

constexpr std::array<WayClass, 10> railways{{{"rail", 0, 0.025},
                                             {"yes", 0, 0.025},
                                             {"disused", 0, 0.025},
                                             {"preserved", 0, 0.04},
                                             {"narrow_gauge", 0, 0.04},
                                             {"miniature", 0, 0.04},
                                             {"subway", 0, 0.04},
                                             {"light_rail", 0, 0.06},
                                             {"tram", 0, 0.08},
                                             {"funicular", 0, 0.7}}};

constexpr std::array<std::string_view, 13> unbuilt_highways{
    "proposed", "planned",  "construction", "abandoned", "razed",    "platform", "bus_stop",
    "corridor", "elevator", "via_ferrata",  "rest_area", "services", "ladder"};

std::string tag_of(const FileLine& way, std::string_view key) {
  const auto found = way.tags.find(key);
  return found != way.tags.end() ? found->second : "";
}

/// The number that a value starts with, and the rest of it. Of several values it takes the first.
std::optional<std::pair<double, std::string>> leading_number(std::string value) {
  value = value.substr(0, value.find(';'));
  std::ranges::replace(value, ',', '.');
  value.erase(0, value.find_first_not_of(" +"));
  double number = 0;
  const auto [rest, error] = std::from_chars(value.data(), value.data() + value.size(), number);
  if (error != std::errc()) return std::nullopt;
  const std::string unit(rest);
  return std::pair(number, unit.substr(std::min(unit.find_first_not_of(' '), unit.size())));
}

/// Nothing for a unit that is not known.
std::optional<double> metres_in(const std::string& unit) {
  if (unit.starts_with('\'')) return international_foot;
  const std::optional<LengthUnit> named = unit.empty() ? LengthUnit{} : length_unit_in(unit);
  return named ? std::optional(named->metres) : std::nullopt;
}

/// `is_length` lets a unit follow the number.
std::optional<double> number_tag(const FileLine& way, std::string_view key, double least,
                                 double most, bool is_length, const Log& log) {
  const std::string value = tag_of(way, key);
  if (value.empty()) return std::nullopt;
  const auto read = leading_number(value);
  const std::optional<double> scale = !read       ? std::nullopt
                                      : is_length ? metres_in(read->second)
                                                  : 1.0;
  if (scale && read->first * *scale >= least && read->first * *scale <= most)
    return read->first * *scale;
  if (log) {
    log(fmt::format("a way's {} is {}, which makes no sense and is passed over", quote(key),
                    quote(value)));
  }
  return std::nullopt;
}

template <std::size_t count>
WayClass class_of(const std::array<WayClass, count>& classes, const std::string& value,
                  WayClass other) {
  const auto found = std::ranges::find(classes, value, &WayClass::value);
  return found != classes.end() ? *found : other;
}

bool is_railway(const FileLine& way) {
  return std::ranges::count(railways, tag_of(way, "railway"), &WayClass::value) > 0;
}

}  // namespace

std::vector<std::string> keys_of_way_designs() {
  return {"highway",  "railway", "area",   "width",  "lanes", "tracks", "gauge",   "incline",
          "junction", "layer",   "tunnel", "osm_id", "@id",   "id",     "waterway"};
}

bool has_any_tag(const FileLine& way, std::span<const std::string> tags) {
  return has_any_tag([&](const char* key) { return tag_of(way, key); }, tags);
}

bool is_laid_unasked(const FileLine& way) {
  if (way.is_secondary || tag_of(way, "area") == "yes") return false;
  if (is_yes(tag_of(way, "highway")))
    return std::ranges::count(unbuilt_highways, tag_of(way, "highway")) == 0;
  return !is_yes(tag_of(way, "railway")) || is_railway(way);
}

WayDesign design_of_way(const FileLine& way, Corridor::Running usual, const Log& log) {
  const std::string highway = tag_of(way, "highway");
  WayDesign design{.running = is_yes(highway)                  ? Corridor::Running::road
                              : is_yes(tag_of(way, "railway")) ? Corridor::Running::track
                                                               : usual};
  const auto count_tag = [&](std::string_view key) {
    return static_cast<int>(number_tag(way, key, 1, 30, false, log).value_or(0));
  };
  if (design.running == Corridor::Running::track) {
    design.max_grade = class_of(railways, tag_of(way, "railway"), other_railway).max_grade;
    design.tracks = std::max(1, count_tag("tracks"));
    const double usual_gauge = tag_of(way, "railway") == "narrow_gauge" ? 1 : design.gauge;
    design.gauge =
        number_tag(way, "gauge", 100, 10'000, false, log).value_or(usual_gauge * 1000) / 1000;
  } else {
    const WayClass road =
        class_of(highways, highway, highway.ends_with("_link") ? slip_road : other_road);
    design.max_grade = road.max_grade;
    design.lanes = count_tag("lanes");
    design.width =
        width_of_way(way, 100, log).value_or(design.lanes > 0 ? 3.5 * design.lanes : road.width);
    design.is_roundabout =
        tag_of(way, "junction") == "roundabout" || tag_of(way, "junction") == "circular";
  }
  // It is often only "up" or "down".
  if (const auto incline = leading_number(tag_of(way, "incline"));
      incline && incline->second == "%")
    design.max_grade = std::fmin(std::fmax(design.max_grade, std::abs(incline->first) / 100), 1);
  return design;
}

void take_id_from_tags(FileLine& way) {
  for (const char* key : {"osm_id", "@id", "id"}) {
    if (way.ids.empty() && way.tags.contains(key)) way.ids = {way.tags[key]};
  }
}

std::optional<double> width_of_way(const FileLine& way, double most, const Log& log) {
  return number_tag(way, "width", 0.3, most, true, log);
}

std::optional<int> layer_of_way(const FileLine& way) {
  const std::optional<double> layer = number_tag(way, "layer", -100, 100, false, {});
  return layer && *layer != 0 ? std::optional(static_cast<int>(*layer)) : std::nullopt;
}

}  // namespace berm
