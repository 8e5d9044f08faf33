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

/// Call it before `make_network`.
Result<void> require_within_limits(const Network& network);

/// Each starts with a quoted name and a colon. Those that differ only in that and in their numbers
/// are given once.
void sum_up_warnings(std::span<const std::string> warnings, const Log& warn);

}  // namespace berm
