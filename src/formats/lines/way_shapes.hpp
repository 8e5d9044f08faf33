#pragma once

#include <set>

#include "formats/lines/line.hpp"

/// From the polylines of a map, in the world's coordinates, to lines that can be driven.

namespace berm {

/// Rounds a line's points to millimetres, and drops those that then repeat. Its runs are whole.
void tidy_way(FileLine& way);

/// The parts of a way, whose runs are whole, that lie in an area.
std::vector<FileLine> parts_in(const FileLine& way, const Area& area);

/// The parts of a line, split so that none comes to one of its own points again. A ring that closes
/// smoothly stays whole.
std::vector<FileLine> without_loops(FileLine line);

using Places = std::set<std::pair<double, double>>;

/// The points that two lines or more have.
Places shared_points(std::span<const FileLine> lines);

/// A curve for each corner, which keeps nearer to it where it is `shared` with another line.
std::vector<Bend> bends_for(std::span<const Vec3> points, Corridor::Running running, double width,
                            const Places& shared);

/// Moves a designed road from its reference line to the middle of its lanes.
void centre_on_lanes(FileLine& road);

}  // namespace berm
