#pragma once

#include <string>

#include <berm/edit.hpp>

#include "world/edits/draft.hpp"

/// The edits of Surface::water; see edits.hpp.

namespace berm {

inline std::string label(const Sea& /*edit*/) { return "sea"; }
std::string label(const Lake& lake);
std::string label(const RemoveLake& remove);

Result<void> perform(const Sea& sea, Draft& draft);
Result<void> perform(const Lake& lake, Draft& draft);
Result<void> perform(const RemoveLake& remove, Draft& draft);

}  // namespace berm
