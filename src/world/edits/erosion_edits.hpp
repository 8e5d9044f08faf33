#pragma once

#include <berm/edit.hpp>

#include "world/edits/draft.hpp"

/// See edits.hpp.

namespace berm {

inline std::string label(const Erode& /*erode*/) { return "erode"; }
Result<void> perform(const Erode& erode, Draft& draft);

}  // namespace berm
