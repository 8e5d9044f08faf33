#pragma once

#include <vector>

#include <berm/earthworks.hpp>

#include "features/feature.hpp"

namespace berm {

inline constexpr char network_separator = '/';

/// What the names of a network's lines start with.
inline std::string prefix_of_network(std::string_view name) {
  return std::string(name) + network_separator;
}

/// Its lines, fitted together. The site's ground is asked from several threads, and its warnings
/// are summed up. Lines that have no ground are left out.
Result<std::vector<SharedFeature>> make_network(const Network& network, const BuildingSite& site,
                                                const Executor& executor, const Progress& progress);

}  // namespace berm
