// OpenStreetMap draws each waterway in the direction that it flows. A way goes on as the one that
// starts where it ends, if they are of one kind and no other of that kind has taken it. Each point
// keeps its own way's width.

#include "formats/lines/waterways.hpp"

#include <algorithm>
#include <map>

#include "base/vectors.hpp"
#include "formats/lines/way_designs.hpp"
#include "formats/lines/way_shapes.hpp"

namespace berm {
namespace {

struct WaterwayClass {
  std::string_view value;
  /// In metres.
  double width;
  double depth;
  bool is_laid_unasked;
};

constexpr std::array<WaterwayClass, 5> waterway_classes{{{"river", 10, 1.2, true},
                                                         {"canal", 6, 1.5, true},
                                                         {"stream", 2, 0.4, true},
                                                         {"ditch", 1.5, 0.4, false},
                                                         {"drain", 1.5, 0.4, false}}};

const WaterwayClass* waterway_class_of(const FileLine& way) {
  const auto tag = way.tags.find("waterway");
  if (tag == way.tags.end()) return nullptr;
  const auto* const found = std::ranges::find(waterway_classes, tag->second, &WaterwayClass::value);
  return found != waterway_classes.end() ? &*found : nullptr;
}

/// A culvert is laid like any stream, but a long pipe or tunnel would become a trench.
bool is_buried(const FileLine& way) {
  constexpr double longest_culvert = 150;
  return has_any_tag(way, std::array<std::string, 1>{"tunnel"}) &&
         plan_length(way.points) > longest_culvert;
}

}  // namespace

bool is_waterway(const FileLine& way, bool is_asked_for) {
  const WaterwayClass* kind = waterway_class_of(way);
  return kind != nullptr && (kind->is_laid_unasked || is_asked_for);
}

std::vector<River> rivers_along(std::vector<FileLine> ways, const Area& area, double spacing,
                                const Log& log,
                                const std::function<std::string(const FileLine&)>& name_for) {
  std::vector<FileLine> parts;
  for (FileLine& way : ways) {
    if (is_buried(way)) continue;
    take_id_from_tags(way);
    for (FileLine& part : parts_in(way, area)) {
      part.tags = way.tags;
      parts.push_back(std::move(part));
    }
  }
  using WayEnd = std::tuple<double, double, std::string_view>;
  const auto place = [&](std::size_t part, Vec3 at) {
    return WayEnd(at.x, at.y, waterway_class_of(parts[part])->value);
  };
  std::map<WayEnd, std::size_t> starting;
  for (std::size_t part = 0; part < parts.size(); ++part)
    starting.try_emplace(place(part, parts[part].points.front()), part);
  std::vector<std::size_t> next(parts.size(), SIZE_MAX);
  std::vector<bool> is_continuation(parts.size());
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const auto found = starting.find(place(part, parts[part].points.back()));
    if (found == starting.end() || is_continuation[found->second]) continue;
    next[part] = found->second;
    is_continuation[found->second] = true;
  }

  std::vector<River> rivers;
  for (std::size_t first = 0; first < parts.size(); ++first) {
    if (is_continuation[first]) continue;
    River river{.name = name_for(parts[first]), .bank_slope = 1.2, .reach = 20};
    for (std::size_t part = first; part != SIZE_MAX; part = next[part]) {
      const WaterwayClass& kind = *waterway_class_of(parts[part]);
      const double width =
          std::max(width_of_way(parts[part], 1000, log).value_or(kind.width), 1.5 * spacing);
      for (const Vec3 point : parts[part].points) {
        if (river.points.empty() || length(plan(point) - river.points.back().at) > 0.01)
          river.points.push_back({plan(point), {}, width, kind.depth});
      }
    }
    if (river.points.size() > 1) rivers.push_back(std::move(river));
  }
  return rivers;
}

}  // namespace berm
