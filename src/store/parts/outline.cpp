#include "store/parts/outline.hpp"

#include <algorithm>
#include <bit>

#include "base/try.hpp"

namespace berm {
namespace {

/// About how many hashes one outline may have.
constexpr int hashes_per_outline = 48;

/// Null for those that have no tiles.
using SquareParts = std::array<const PlaneRef*, Square::slots>;

Result<SquareParts> parts_of(const TileMap& map, const Square& square) {
  SquareParts parts{};
  for (unsigned slot = 0; slot < Square::slots; ++slot) {
    const Result<const PlaneRef*> ref = map.find(square.child(slot));
    BERM_TRY(ref);
    parts[slot] = *ref;
  }
  return parts;
}

std::uint16_t occupied_in(const SquareParts& parts) {
  unsigned occupied = 0;
  for (unsigned slot = 0; slot < Square::slots; ++slot)
    occupied |= parts[slot] != nullptr ? 1U << slot : 0;
  return static_cast<std::uint16_t>(occupied);
}

Result<void> write_within(const TileMap& map, const Square& square, int hashes, ByteWriter& out) {
  const Result<SquareParts> parts = parts_of(map, square);
  BERM_TRY(parts);
  out.put(occupied_in(*parts));
  const int share = std::max(1, hashes / std::max(1, std::popcount(occupied_in(*parts))));
  for (unsigned slot = 0; slot < Square::slots; ++slot) {
    const Square part = square.child(slot);
    if ((*parts)[slot] == nullptr) continue;
    const Result<SquareParts> inner = part.depth > 0 ? parts_of(map, part) : SquareParts{};
    BERM_TRY(inner);
    const bool opened = part.depth > 0 && std::popcount(occupied_in(*inner)) <= share;
    out.put_count(opened ? 1 : 0);
    if (opened) {
      BERM_TRY(write_within(map, part, share, out));
    } else {
      // Half of a hash is plenty, since the whole world's is compared at the end.
      out.put((*parts)[slot]->hash.low);
    }
  }
  return {};
}

}  // namespace

Result<void> write_outline(const TileMap& map, const Square& square, ByteWriter& out) {
  return write_within(map, square, hashes_per_outline, out);
}

Result<void> compare_with_outline(const TileMap& map, const Square& square, ByteReader& in,
                                  Disagreement& found) {
  if (square.depth == 0) in.reject();
  const unsigned occupied = in.get<std::uint16_t>();
  if (in.failed()) return {};
  const Result<SquareParts> parts = parts_of(map, square);
  BERM_TRY(parts);
  for (unsigned slot = 0; slot < Square::slots && !in.failed(); ++slot) {
    const Square part = square.child(slot);
    const PlaneRef* own = (*parts)[slot];
    if ((occupied >> slot & 1U) == 0) {
      if (own == nullptr) continue;
      BERM_TRY(map.for_each(part.tiles(), [&](TileKey key, const PlaneRef& /*plane*/) {
        found.changes.push_back({key, std::nullopt});
      }));
    } else if (in.get_count() != 0) {
      BERM_TRY(compare_with_outline(map, part, in, found));
    } else if (const auto theirs = in.get<std::uint64_t>();
               own == nullptr || own->hash.low != theirs) {
      found.to_ask.push_back(part);
    }
  }
  return {};
}

}  // namespace berm
