#pragma once

#include "editor/lens.hpp"

namespace berm::editor {

/// The point of a line that an end of the corridor `own` should go to, if one is under the pointer:
/// an end of that line if it is near, and otherwise a point of its middle.
std::optional<Vec3> snapped_to_line(const Snapshot& ground, const Pointer& pointer,
                                    std::string_view own);

}  // namespace berm::editor
