#pragma once

#include <span>

#include <berm/snapshot.hpp>

#include "store/content.hpp"

namespace berm {

/// Measures the feature at a place in the stack. If it is a corridor, the volumes may be shared out
/// among `intervals`: its stations in order, all but the last of one length.
Result<Quantities> measure_quantities(const Content& content, std::size_t place,
                                      std::span<Interval> intervals, const Executor& executor,
                                      const Progress& progress);

}  // namespace berm
