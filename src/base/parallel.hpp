#pragma once

#include <cstddef>
#include <functional>

#include <berm/host.hpp>
#include <berm/result.hpp>

namespace berm {

/// Runs `job` for every index below `count`, on the executor and on the calling thread, and
/// returns when all are done. It may be nested. Of several failures it gives that of the lowest
/// index, and indices after a failure may be left out.
Result<void> parallel_for(const Executor& executor, std::size_t count,
                          const std::function<Result<void>(std::size_t)>& job,
                          const Progress& progress = {});

/// Tells `progress`, if there is one, and fails if it asks to cancel.
Result<void> report(const Progress& progress, double done);

/// The Progress of a step that takes a job from `from` to `to`.
Progress part_of(const Progress& progress, double from, double to);

}  // namespace berm
