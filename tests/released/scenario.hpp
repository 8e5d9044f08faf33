#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <berm/berm.hpp>

/// All in this folder is written against version 0.1, and every later one must run it as it is.

namespace berm::released {

/// A world, and what it must give everywhere, for good.
struct Scenario {
  std::string name;
  World (*make)(const Host& host);
  std::string hash;
  std::uint64_t digest;
};

const std::vector<Scenario>& scenarios();

/// One of each kind, at least.
std::vector<Edit> every_edit();

/// Of all that is derived: each surface at several levels, classes, holes, paint, rays, quantities,
/// instances and blocks.
std::uint64_t digest_of(const Snapshot& ground);

}  // namespace berm::released
