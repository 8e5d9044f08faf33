#pragma once

#include <berm/river.hpp>

#include "formats/lines/line.hpp"

namespace berm {

/// Whether a way is a river, a stream or a canal; with `is_asked_for`, also a ditch or the like.
bool is_waterway(const FileLine& way, bool is_asked_for);

/// Joins projected ways that flow on into each other, and cuts them to an area. `name_for` gives
/// each a name of its own.
std::vector<River> rivers_along(std::vector<FileLine> ways, const Area& area, double spacing,
                                const Log& log,
                                const std::function<std::string(const FileLine&)>& name_for);

}  // namespace berm
