#pragma once

#include <span>

#include <berm/snapshot.hpp>

#include "store/content.hpp"

namespace berm {

/// Measures one of the features. If it has a line, the volumes may be shared out
/// among `intervals`: its stations in order, all but the last of one length.
Result<Quantities> measure_quantities(const Content& content, const StackedFeature& stacked,
                                      std::span<Interval> intervals, const Executor& executor,
                                      const Progress& progress);

}  // namespace berm
