#pragma once

#include <span>

#include "store/comparison.hpp"

/// The way from one state of a world to another, as bytes: results, never instructions. Undo steps
/// and patches are both made of these. docs/format.md gives the layout.

namespace berm {

enum class Direction : std::uint8_t { forward, backward };

/// `channels` compares the two states, with their steps. Unless it is `reversible`, the difference
/// leaves out the features and water that only going back would need.
Result<Bytes> encode_difference(const Content& before, const Content& after,
                                std::span<const ChannelDifference> channels, bool reversible,
                                const Executor& executor, Zstd& zstd);

/// The same, comparing the channels itself.
Result<Bytes> encode_difference(const Content& before, const Content& after, bool reversible,
                                const Executor& executor, Zstd& zstd);

/// The hashes of the states that a difference leads forward from, and to.
Hash start_of(std::span<const std::byte> difference);
Hash end_of(std::span<const std::byte> difference);

/// Safe on any bytes. It fails unless the outcome has the hash that the difference names.
Result<Content> follow_difference(Content content, std::span<const std::byte> difference,
                                  Direction direction, const Executor& executor, Zstd& zstd);

}  // namespace berm
