#pragma once

#include <berm/feature.hpp>

#include "formats/text/edits/value_forms.hpp"

/// The keys of a corridor's section, and of all else that it has by station.

namespace berm {

namespace edit_limits {
inline constexpr Limits width{0, 500};
inline constexpr Limits batter{0.01, 1000};
inline constexpr Limits curve{0, 100e3};
inline constexpr Limits along{0, 10e3};
}  // namespace edit_limits

void declare_batters(EditKeys& keys, auto& batters) {
  keys.optional("cut_slope", batters.cut_slope, "Metres across for each metre up, in a cutting.",
                edit_limits::batter);
  keys.optional("fill_slope", batters.fill_slope, "Metres across for each metre down, on a bank.",
                edit_limits::batter);
  keys.optional("reach", batters.reach, "How far a batter may run. Past it stands a wall.",
                edit_limits::width);
}

inline void declare_keys(EditKeys& keys, Ditch& ditch) {
  keys.optional("depth", ditch.depth, "Its depth below the formation's edge.", {0, 100});
  keys.optional("width", ditch.width, "The width of its bottom.", edit_limits::width);
}

inline void declare_keys(EditKeys& keys, Benches& benches) {
  keys.optional("height", benches.height, "The height between two steps.", {0.1, 1000});
  keys.required("width", benches.width, "The width of a step; 0 for none.", edit_limits::width);
}

inline void declare_beyond_formation(EditKeys& keys, Side& side) {
  declare_batters(keys, side);
  keys.optional("ditch", side.ditch, "A ditch beside the formation, in a cutting.");
  keys.optional("benches", side.benches, "Level steps on a tall batter.");
  keys.optional("paved", side.paved, "From the line to the edge of a road's asphalt.",
                edit_limits::width);
}

inline void declare_keys(EditKeys& keys, Side& side) {
  keys.inherit_defaults();
  keys.optional("half_width", side.half_width, "From the line to the formation's edge.",
                edit_limits::width);
  declare_beyond_formation(keys, side);
}

inline void declare_shared_by_sides(EditKeys& keys, Side& left, Side& right) {
  using Pair = std::array<double, 2>;
  std::variant<double, Pair> widths = Pair{left.half_width, right.half_width};
  keys.optional("half_width", widths,
                "From the line to the formation's edges: [left, right], or one number for both.",
                edit_limits::width);
  const double* both = std::get_if<double>(&widths);
  left.half_width = both != nullptr ? *both : std::get<Pair>(widths)[0];
  right.half_width = both != nullptr ? *both : std::get<Pair>(widths)[1];
  declare_beyond_formation(keys, left);
  if (keys.is_reading()) declare_beyond_formation(keys, right);
}

/// The object's own keys are for both sides, and "left" and "right" go over them. Only one of the
/// two sets is written, so that no key in it is without effect.
inline void declare_both_sides(EditKeys& keys, Side& left, Side& right) {
  Side mirrored = left;
  mirrored.half_width = right.half_width;
  const bool are_alike = mirrored == right;
  if (!keys.is_writing() || are_alike) declare_shared_by_sides(keys, left, right);
  if (keys.is_writing() && are_alike) return;
  keys.optional("left", left, "The left side, where it differs.");
  keys.optional("right", right, "The right side, where it differs.");
}

inline void declare_keys(EditKeys& keys, Section& section) {
  keys.inherit_defaults();
  keys.required("station", section.station, "Where the line has this section.");
  declare_both_sides(keys, section.left, section.right);
}

inline void declare_keys(EditKeys& keys, Cant& cant) {
  keys.required("station", cant.station, "Where the line has this tilt.");
  keys.required("slope", cant.slope, "The rise for each metre to the left.", {-10, 10});
}

inline void declare_keys(EditKeys& keys, Level& level) {
  keys.required("station", level.station, "Where two grades meet.");
  keys.required("height", level.height, "The height at which they meet.", edit_limits::height);
  keys.optional("curve_length", level.curve_length, "The length of the parabola between them.",
                edit_limits::curve);
}

inline void declare_keys(EditKeys& keys, StationEquation& equation) {
  keys.required("back", equation.back, "The station at which stations jump.");
  keys.required("ahead", equation.ahead, "The station that they jump to.");
  keys.optional("decreasing", equation.decreasing, "Whether stations count down from here.");
}

inline void declare_keys(EditKeys& keys, Opening& opening) {
  keys.optional("facade_offset", opening.facade_offset, "From the span outward to the facade.",
                edit_limits::width);
  keys.optional("head_width", opening.head_width, "The width of the headwall.", {0, 1000});
  keys.optional("fold", opening.fold, "The length over which the cutting narrows to the headwall.",
                edit_limits::along);
  keys.optional("depth", opening.depth, "How far beyond the facade there may be holes.",
                edit_limits::along);
  std::optional<decltype(opening.outline)> outline;
  if (!opening.outline.empty()) outline = opening.outline;
  keys.optional("outline", outline, "The bore, as [lateral, height] from the left, over the top.",
                {-500, 500, 256});
  if (outline) opening.outline = *outline;
}

/// One that is left out is sized to suit, and null is an Opening of all zeros.
inline void declare_opening(EditKeys& keys, std::string_view key, std::optional<Opening>& opening) {
  Omissible<std::optional<Opening>> mouth;
  if (opening) mouth.given.emplace(opening);
  keys.optional(key, mouth, "A tunnel's mouth. By default it suits the section; null is none.");
  if (mouth.given) opening = mouth.given->value_or(Opening{});
}

inline std::array<std::string_view, 2> names_of(Span::Kind /*tag*/) {
  return {name_of(Span::Kind::tunnel), name_of(Span::Kind::bridge)};
}

inline void declare_keys(EditKeys& keys, Span& span) {
  keys.required("kind", span.kind, "What keeps the line out of the ground.");
  keys.required("from", span.from, "The station at which it starts.");
  keys.required("to", span.to, "The station at which it ends.");
  declare_opening(keys, "entry", span.entry);
  declare_opening(keys, "exit", span.exit);
}

inline void declare_keys(EditKeys& keys, AutomaticSpans& spans) {
  keys.optional("deepest_cut", spans.deepest_cut, "A deeper cut becomes a tunnel.", {1, 1000});
  keys.optional("highest_fill", spans.highest_fill, "A higher fill becomes a bridge.", {1, 1000});
}

}  // namespace berm
