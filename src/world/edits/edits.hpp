#pragma once

#include <span>
#include <string>

#include <berm/edit.hpp>

#include "world/edits/draft.hpp"

/// Each kind of Edit has a `label` for messages and menus, and a `perform` that changes a draft or
/// says why it cannot.

namespace berm {

/// With `names_edits`, an error or a warning starts with the edit that it is about.
Result<void> perform_all(std::span<const Edit> edits, bool names_edits, Draft& draft);

/// The name of an undo step.
std::string label_of(std::span<const Edit> edits);

}  // namespace berm
