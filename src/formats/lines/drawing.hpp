#pragma once

#include "formats/lines/line.hpp"

namespace berm {

/// Puts the lines of a DXF drawing in metres, and makes ends that nearly meet do so exactly.
Result<void> settle_drawing(const LocalFile& file, const Snapshot& ground,
                            const LineSettings& settings, FileLines& found);

}  // namespace berm
