#pragma once

#include <vector>

#include "ground/archive.hpp"

namespace berm {

/// The migration from format 1, whose content has all of its parts in one run. This cuts that into
/// the sections of format 2, with the stacks as plain lists. All else in format 1 is read as it is.
Result<std::vector<Record>> sections_of_format_1(const Record& content);

}  // namespace berm
