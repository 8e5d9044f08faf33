#include "world/replication/outline.hpp"

#include <algorithm>
#include <bit>

namespace berm {
namespace {

/// About how many hashes one outline may have.
constexpr int hashes_per_outline = 48;

std::uint16_t occupied_in(const TileMap& map, const Square& square) {
  unsigned occupied = 0;
  for (unsigned slot = 0; slot < Square::slots; ++slot)
    occupied |= map.find(square.child(slot)) != nullptr ? 1U << slot : 0;
  return static_cast<std::uint16_t>(occupied);
}

void write_within(const TileMap& map, const Square& square, int hashes, ByteWriter& out) {
  const std::uint16_t occupied = occupied_in(map, square);
  out.put(occupied);
  const int share = std::max(1, hashes / std::max(1, std::popcount(occupied)));
  for (unsigned slot = 0; slot < Square::slots; ++slot) {
    const Square part = square.child(slot);
    const PlaneRef* ref = map.find(part);
    if (ref == nullptr) continue;
    const bool opened = part.depth > 0 && std::popcount(occupied_in(map, part)) <= share;
    out.put_count(opened ? 1 : 0);
    if (opened) {
      write_within(map, part, share, out);
    } else {
      // Half of a hash is plenty, since the whole world's is compared at the end.
      out.put(ref->hash.low);
    }
  }
}

}  // namespace

void write_outline(const TileMap& map, const Square& square, ByteWriter& out) {
  write_within(map, square, hashes_per_outline, out);
}

void compare_with_outline(const TileMap& map, const Square& square, ByteReader& in,
                          Disagreement& found) {
  if (square.depth == 0) in.reject();
  const unsigned occupied = in.get<std::uint16_t>();
  for (unsigned slot = 0; slot < Square::slots && !in.failed(); ++slot) {
    const Square part = square.child(slot);
    const PlaneRef* own = map.find(part);
    if ((occupied >> slot & 1U) == 0) {
      if (own == nullptr) continue;
      map.for_each(part.tiles(), [&](TileKey key, const PlaneRef& /*plane*/) {
        found.changes.push_back({key, std::nullopt});
      });
    } else if (in.get_count() != 0) {
      compare_with_outline(map, part, in, found);
    } else if (const auto theirs = in.get<std::uint64_t>();
               own == nullptr || own->hash.low != theirs) {
      found.to_ask.push_back(part);
    }
  }
}

}  // namespace berm
