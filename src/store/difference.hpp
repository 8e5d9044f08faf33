#pragma once

#include <span>

#include "store/comparison.hpp"

/// The way from one state of a world to another, as bytes: results, never instructions. Undo steps
/// and patches are both made of these. docs/format.md gives the layout.

namespace berm {

enum class Direction : std::uint8_t { forward, backward };

/// The textures and models that a difference of the history links to. One that is sent holds them.
struct Enclosures {
  /// Writing a difference adds to these.
  std::vector<TileRecord> unsaved{};
  /// Has the others; it may be null.
  const Archive* saved = nullptr;

  Result<Record> find(const Hash& hash) const;
};

/// What the parts pack and unpack their bytes with.
struct Packing {
  const Executor& executor;
  Zstd& zstd;
  /// Null unless the difference is of the history.
  Enclosures* enclosures = nullptr;
};

/// The comparison has the tiles' steps. Unless it is `reversible`, the difference leaves out the
/// features that only going back would need.
Result<Bytes> encode_difference(const Comparison& comparison, bool reversible,
                                const Packing& packing);

/// The same, comparing the states itself.
Result<Bytes> encode_difference(const Content& before, const Content& after, bool reversible,
                                const Packing& packing);

/// The hashes of the states that a difference leads forward from, and to.
Hash start_of(std::span<const std::byte> difference);
Hash end_of(std::span<const std::byte> difference);

/// Safe on any bytes. It fails unless the outcome has the hash that the difference names.
Result<Content> follow_difference(Content content, std::span<const std::byte> difference,
                                  Direction direction, const Packing& packing);

/// The features, waters, types and paint layers; or the channels and record maps.
enum class Share : std::uint8_t { lists, tiles };

/// Follows one share alone, so the outcome has no hash to be checked by. Tiles may be followed from
/// any state that has the values which the difference changes, though their ranges are then wrong.
Result<Content> follow_share(Content content, std::span<const std::byte> difference, Share share,
                             Direction direction, const Packing& packing);

}  // namespace berm
