#pragma once

#include "world/draft.hpp"

namespace berm {

/// Hides and returns instances for all that was done to a draft's ground since this was last
/// called. It runs before each edit of the instances, and at the end of a transaction.
Result<void> settle_instances(Draft& draft);

/// Lines for the log about the draft's stranded actors.
std::vector<std::string> stranding_warnings(const Draft& draft);

}  // namespace berm
