#pragma once

#include "formats/text/edits/corridor_keys.hpp"

/// The keys of a river.

namespace berm {

/// A point that has a section of its own.
struct SizedPoint {
  PlanOrSpacePoint at{};
  Omissible<double> width{};
  Omissible<double> depth{};
};

using RiverPoint = std::variant<Vec2, Vec3, SizedPoint>;

inline constexpr Limits river_widths{0.1, 2000};
inline constexpr Limits river_depths{0.05, 200};

inline void declare_keys(EditKeys& keys, SizedPoint& point) {
  keys.required("at", point.at, "The middle of the water, with or without its height.");
  keys.optional("width", point.width, "Of the water here.", river_widths);
  keys.optional("depth", point.depth, "Of the water here.", river_depths);
}

inline RiverPoint point_to_write(const River::Point& point) {
  const Vec3 at{point.at.x, point.at.y, point.height.value_or(0)};
  if (!point.width && !point.depth) return point_to_write<RiverPoint>(at, point.height.has_value());
  return SizedPoint{
      point_to_write<PlanOrSpacePoint>(at, point.height.has_value()), {point.width}, {point.depth}};
}

inline River::Point point_read(const RiverPoint& point) {
  const auto* sized = std::get_if<SizedPoint>(&point);
  const Vec2* in_plan =
      sized != nullptr ? std::get_if<Vec2>(&sized->at) : std::get_if<Vec2>(&point);
  const Vec3* in_space =
      sized != nullptr ? std::get_if<Vec3>(&sized->at) : std::get_if<Vec3>(&point);
  River::Point read = in_space != nullptr ? River::Point{{in_space->x, in_space->y}, in_space->z}
                                          : River::Point{*in_plan};
  if (sized != nullptr)
    std::tie(read.width, read.depth) = std::pair(sized->width.given, sized->depth.given);
  return read;
}

/// One number for all of it, or one for each end.
inline void declare_ends(EditKeys& keys, std::string_view key, std::array<double, 2>& ends,
                         std::string_view about, Limits limits) {
  std::variant<double, std::array<double, 2>> given = ends;
  if (ends[0] == ends[1]) given = ends[0];
  keys.optional(key, given, about, limits);
  const double* all = std::get_if<double>(&given);
  ends = all != nullptr ? std::array{*all, *all} : std::get<1>(given);
}

inline void declare_keys(EditKeys& keys, River& river) {
  keys.required("name", river.name, "It replaces any feature of this name.");
  std::vector<RiverPoint> points;
  points.reserve(river.points.size());
  for (const River::Point& point : river.points) points.push_back(point_to_write(point));
  keys.optional("points", points,
                "From source to mouth, as [x, y]; or [x, y, z], with the water's height.");
  river.points.clear();
  std::ranges::transform(points, std::back_inserter(river.points), point_read);
  keys.optional("from", river.from, "A source, from which it finds its own way downhill.",
                edit_limits::position);
  keys.require_either("points", "from");
  if (river.from || !keys.is_writing()) {
    keys.optional("length", river.length, "The furthest that it goes from such a source.",
                  {1, 200e3});
  }
  if (!river.from) keys.refuse_beside("points", "length");
  declare_ends(keys, "width", river.width, "Of the water; or [at the source, at the mouth].",
               river_widths);
  declare_ends(keys, "depth", river.depth, "Of the water; or [at the source, at the mouth].",
               river_depths);
  keys.optional("bank_slope", river.bank_slope, "Metres across for each metre up its banks.",
                {0.1, 100});
  keys.optional("reach", river.reach, "How far from the water its banks may run.", {5, 500});
  keys.optional("bed", river.bed, "The ground class of its bed.");
  keys.optional("rounded", river.rounded, "Whether it curves through its points.");
  keys.optional("in_network", river.in_network,
                "Whether it goes with the network that its name starts with.");
}

}  // namespace berm
