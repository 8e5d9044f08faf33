#pragma once

#include <span>
#include <vector>

#include "features/stack_comparison.hpp"
#include "world/reverting/later_steps.hpp"

namespace berm {

/// The splices that take one step's work out of the present feature stack, which has `size`
/// features, and put back what it had changed of the stack `before` it. `steps` are from
/// steps_back_to, with those that are reverted, and none before `index` overlaps the one there.
Result<std::vector<PlannedSplice>> splices_to_revert(std::span<const PastStep> steps,
                                                     std::size_t index, const FeatureStack& before,
                                                     std::size_t size);

}  // namespace berm
