#pragma once

#include "world/edits/draft.hpp"

namespace berm {

/// Hides and returns instances for all that was done to a draft's ground and water since this was
/// last called. It runs before each edit of the instances.
Result<void> follow_ground(Draft& draft);

/// The same, and it flushes the plot queue. It runs before each edit that looks at the instances,
/// and at the end of a transaction.
Result<void> settle_instances(Draft& draft);

/// A line for the log. There is at least one actor.
std::string stranding_warning(std::span<const Stranded> stranded);

}  // namespace berm
