#include "base/hash.hpp"

#include <fmt/core.h>
#include <xxhash.h>
#ifdef BERM_XXHASH_DISPATCH
// The same hashes, by the widest SIMD that the processor has.
#include <xxh_x86dispatch.h>
#endif

#include "base/bytes.hpp"

namespace berm {

std::string Hash::hex() const { return fmt::format("{:016x}{:016x}", high, low); }

Hash hash_of(std::span<const std::byte> bytes, std::uint64_t seed) {
  const XXH128_hash_t hash = XXH3_128bits_withSeed(bytes.data(), bytes.size(), seed);
  return {hash.high64, hash.low64};
}

std::vector<Hash> hashes_in(std::span<const std::byte> bytes) {
  std::vector<Hash> hashes;
  for (ByteReader in(bytes); !in.at_end();) hashes.push_back(in.get<Hash>());
  return hashes;
}

}  // namespace berm
