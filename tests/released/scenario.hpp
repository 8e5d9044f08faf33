#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <berm/berm.hpp>

/// All but the valley is written against version 0.1, and every later one must run it as it is.

namespace berm::released {

/// A world, and what it must give everywhere, for good.
struct Scenario {
  std::string name;
  World (*make)(const Host& host);
  /// Of the world that 0.1 stored.
  std::string hash;
  std::uint64_t digest;
  /// Of the world as it is made now, when water hides the placed instances that it covers, and a
  /// formation is widened for its road.
  std::string made_hash;
  std::uint64_t made_digest;
  /// How many instances the water hides there, placed or sown.
  std::size_t drowned;
};

const std::vector<Scenario>& scenarios();

/// One of each kind, at least.
std::vector<Edit> every_edit();

/// Of all that is derived: each surface at several levels, classes, holes, paint, rays, quantities,
/// instances and blocks. It leaves out whether water hides an instance, which 0.1 did not know.
std::uint64_t digest_of(const Snapshot& ground);

std::size_t drowned_in(const Snapshot& ground);

}  // namespace berm::released
