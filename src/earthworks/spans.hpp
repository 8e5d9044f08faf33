#pragma once

#include <vector>

#include <berm/earthworks.hpp>

#include "earthworks/site.hpp"
#include "earthworks/station_line.hpp"

namespace berm {

/// Checks spans, rounds them, puts them in order and gives each tunnel the openings that it lacks.
Result<std::vector<Span>> settle_spans(std::vector<Span> spans, const Section& section,
                                       const StationLine& line, const BuildingSite& site);

/// An arch over the formation, with a facade that clears the face's cells on any bearing.
Opening usual_opening(const Section& section, double spacing, double span_length);

/// See AutomaticSpans. Their openings are not set.
Result<std::vector<Span>> find_spans(const StationLine& line, const Section& section,
                                     const AutomaticSpans& settings, const BuildingSite& site);

}  // namespace berm
