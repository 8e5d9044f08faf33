#pragma once

#include <string>
#include <vector>

#include <berm/berm.hpp>

/// The drive test. It knows a line only by what users can ask, and feels for it with rays.

namespace berm::test {

struct Mishap {
  std::string line;
  double station = 0;
  Vec3 position;
  std::string what;
  /// Whether a conflict of its line is listed there.
  bool is_listed = false;
};

struct Drive {
  std::size_t places = 0;
  std::vector<Mishap> mishaps;

  double passing_share() const;
  /// The first few mishaps, a line to each; with `but_listed`, only those that are no conflict.
  std::string report(bool but_listed = false) const;
};

/// Follows every road and railway along its middle and both edges, a metre at a time. At each place
/// it must stand on a running surface at the right height, which is held up, has no step of 2 cm
/// from the place before, and has nothing within its clearance.
Drive drive(const Snapshot& ground);

}  // namespace berm::test
