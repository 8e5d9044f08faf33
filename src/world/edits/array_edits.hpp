#pragma once

#include <string>

#include <berm/edit.hpp>

#include "world/edits/draft.hpp"

/// The edits that bring a host's own arrays; see edits.hpp.

namespace berm {

inline std::string label(const HostImport& /*edit*/) { return "import"; }
std::string label(const Extension& extension);

Result<void> perform(const HostImport& edit, Draft& draft);
Result<void> perform(const Extension& extension, Draft& draft);

}  // namespace berm
