#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <berm/host.hpp>

/// Saving, checking and salvaging .berm files.

namespace berm {

struct SaveSettings {
  /// Whether a file that is already there may be replaced.
  bool replace = false;
  /// It is told 1 once, just before the file changes. That is its last chance to cancel.
  Progress progress{};
};

/// What World::check found.
struct CheckReport {
  /// Blobs whose checksums were verified.
  std::int64_t blobs = 0;
  /// One line for each thing that is damaged; empty if the file is sound.
  std::vector<std::string> damage{};
};

/// What World::salvage did.
struct Salvaged {
  /// One line for each thing that was left out; empty if the file was sound.
  std::vector<std::string> lost{};
};

}  // namespace berm
