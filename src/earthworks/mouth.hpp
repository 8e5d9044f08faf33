#pragma once

#include <span>
#include <vector>

#include "base/bytes.hpp"
#include "earthworks/station_line.hpp"
#include "ground/source.hpp"

namespace berm {

/// An opening that has a bore, in its place on a line. Lengths are millimetres.
struct Mouth {
  /// `toward` the hill is 1 for an entry and -1 for an exit.
  Mouth(const Opening& opening, double boundary_metres, double toward);

  /// The station that is so far beyond the facade.
  double station_at(double distance) const { return facade + into_hill * distance; }
  /// Whether any of the stations between two is within `margin` of its hole.
  bool is_near(double from, double to, double margin) const;
  /// How far from the line a cell's centre can be, and the cell be a hole.
  double radius(double spacing) const { return std::max(left, -right) + spacing; }
  /// The outline's greatest height at a lateral offset, which is clamped to its extent.
  double top_at(double lateral) const;

  /// Opens the cells of a window of level 0 that are in the bore. `near` are the line's elements
  /// near it.
  void open(const StationLine& line, std::span<const Element* const> near, const Grid& grid,
            const Window& window, std::span<const std::int32_t> heights, Cells& cells) const;

  /// Whether another, on another line, has the same bore in the same place.
  bool stands_like(const StationLine& line, const Mouth& other,
                   const StationLine& others_line) const;

  /// All that its holes depend on, with stations taken from `datum`.
  void describe(double datum, ByteWriter& out) const;

  double boundary;
  double into_hill;
  double facade;
  double depth;
  double half_head;
  /// As lateral and height.
  std::vector<Vec2> outline;
  /// The outline's greatest and least lateral, and its greatest height.
  double left = -HUGE_VAL;
  double right = HUGE_VAL;
  double crown = -HUGE_VAL;
};

/// Those of the openings that have an outline and a depth, in the order of their spans.
std::vector<Mouth> mouths_of(std::span<const Span> spans);

}  // namespace berm
