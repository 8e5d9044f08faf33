#pragma once

#include <string>
#include <vector>

#include <berm/earthworks.hpp>

#include "earthworks/running.hpp"
#include "earthworks/station_line.hpp"
#include "features/site.hpp"

namespace berm {

/// Checks a corridor's spans, puts them in order and gives each tunnel the openings that it lacks.
/// All else about it is settled, and its line ends at station `last`.
Result<void> settle_spans(Corridor& corridor, double last, const BuildingSite& site);

/// For a message: "120..260".
std::string stations_of(const Span& span, const Corridor& corridor);

/// An arch over the formation, with a facade that clears the face's cells on any bearing.
Opening usual_opening(HalfWidths formation, double spacing, double span_length);

/// See AutomaticSpans. Their openings are not set.
Result<std::vector<Span>> find_spans(const StationLine& line, const RunningSurface& running,
                                     const AutomaticSpans& settings, const BuildingSite& site);

}  // namespace berm
