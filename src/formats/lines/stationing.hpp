#pragma once

#include "formats/lines/line.hpp"

namespace berm {

/// Gives a corridor that has a line's points that line's spans, cant and equations. Projecting and
/// rounding change its length, so they are placed by its points.
Result<void> give_stations(const FileLine& line, Corridor& corridor);

}  // namespace berm
