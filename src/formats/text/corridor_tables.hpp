#pragma once

#include <berm/earthworks.hpp>

#include "formats/text/json.hpp"

namespace berm {

template <class Batters>
void read_batters(Fields& fields, Batters& batters) {
  fields.optional("cut_slope", batters.cut_slope);
  fields.optional("fill_slope", batters.fill_slope);
  fields.optional("reach", batters.reach);
}

/// Reads a corridor's section, and all that it has by station but its spans.
void read_tables(Fields& fields, Corridor& corridor);

}  // namespace berm
