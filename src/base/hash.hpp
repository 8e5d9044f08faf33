#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <berm/hash.hpp>

namespace berm {

/// XXH3-128. Different seeds keep apart kinds of content that might have the same bytes.
Hash hash_of(std::span<const std::byte> bytes, std::uint64_t seed = 0);

/// Hashes that were laid out one after another.
std::vector<Hash> hashes_in(std::span<const std::byte> bytes);

struct HashHasher {
  std::size_t operator()(const Hash& hash) const { return hash.low; }
};

/// Scrambles 64 bits so that neighbouring inputs give unrelated outputs (SplitMix64's last step).
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits += 0x9E3779B97F4A7C15U;
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31U);
}

}  // namespace berm
