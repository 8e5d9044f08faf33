#pragma once

#include <string_view>

#include <berm/snapshot.hpp>

#include "store/content.hpp"

namespace berm {

/// See Snapshot::quantities.
Result<Quantities> measure_quantities(const Content& content, std::string_view name,
                                      const Executor& executor, const Progress& progress);

}  // namespace berm
