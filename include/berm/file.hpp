#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include <berm/host.hpp>
#include <berm/result.hpp>

/// Saving, checking and salvaging .berm files.

namespace berm {

struct SaveSettings {
  /// Whether a file that is already there may be replaced.
  bool replace = false;
  /// It is told 1 once, just before the file changes. That is its last chance to cancel.
  Progress progress{};
};

/// For World::to_bytes and World::save_game.
struct BytesSettings {
  /// Whether undo steps are kept, with their ids and authors.
  bool history = true;
};

/// The bytes of a .berm file, wherever the host keeps them: in a pak file, say. They must not
/// change.
struct ByteSource {
  std::uint64_t size = 0;
  /// Fills all of `out` from an offset, or says why it cannot. It is asked for a kilobyte or so at
  /// a time, by one thread at a time, until the world and its snapshots have gone. It must not
  /// throw.
  std::function<Result<void>(std::uint64_t offset, std::span<std::byte> out)> read{};
  /// What errors begin with.
  std::string name = "the world's bytes";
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
