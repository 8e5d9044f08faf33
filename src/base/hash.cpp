#include "base/hash.hpp"

#include <fmt/core.h>
#include <xxhash.h>

namespace berm {

std::string Hash::hex() const { return fmt::format("{:016x}{:016x}", high, low); }

Hash hash_of(std::span<const std::byte> bytes, std::uint64_t seed) {
  const XXH128_hash_t hash = XXH3_128bits_withSeed(bytes.data(), bytes.size(), seed);
  return {hash.high64, hash.low64};
}

}  // namespace berm
