#pragma once

#include <vector>

#include "formats/import/source.hpp"

namespace berm {

/// Joins each run of sources whose pixels lie on one grid into one source, with no resampling.
/// Where two have data, the later wins.
Result<std::vector<Source>> join_aligned(std::vector<Source> sources);

}  // namespace berm
