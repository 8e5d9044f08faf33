#include "store/difference.hpp"

#include "store/parts/part.hpp"

namespace berm {
namespace {

constexpr std::size_t max_lists_bytes = std::size_t{1} << 30U;

}  // namespace

Result<Bytes> encode_difference(const Comparison& comparison, bool reversible,
                                const Packing& packing) {
  ByteWriter lists;
  ByteWriter tiles;
  bool lists_differ = false;
  for (const Part* part : all_parts()) {
    const Result<bool> differs =
        part->write_difference(comparison, reversible, packing, part->has_tiles() ? tiles : lists);
    BERM_TRY(differs);
    lists_differ = lists_differ || (*differs && !part->has_tiles());
  }
  ByteWriter out;
  out.put(hash_of(comparison.before), hash_of(comparison.after));
  out.put_bytes(lists_differ ? packing.zstd.compress(lists.bytes()) : Bytes());
  out.put_raw(tiles.bytes());
  return out.bytes();
}

Result<Bytes> encode_difference(const Content& before, const Content& after, bool reversible,
                                const Packing& packing) {
  const Result<Comparison> comparison = compare(before, after, packing.executor, &packing.zstd);
  BERM_TRY(comparison);
  return encode_difference(*comparison, reversible, packing);
}

Hash start_of(std::span<const std::byte> difference) { return ByteReader(difference).get<Hash>(); }

Hash end_of(std::span<const std::byte> difference) {
  return ByteReader(difference).get<std::array<Hash, 2>>()[1];
}

Result<Content> follow_difference(Content content, std::span<const std::byte> difference,
                                  Direction direction, const Packing& packing) {
  ByteReader tiles(difference);
  const Hash target = read_target(direction, [&] { return tiles.get<Hash>(); });
  const std::span<const std::byte> frame = tiles.get_bytes();
  const std::optional<Bytes> unpacked =
      frame.empty() ? Bytes() : packing.zstd.decompress(frame, max_lists_bytes);
  if (!unpacked) return unsound_difference();
  ByteReader lists(*unpacked);
  for (const Part* part : all_parts()) {
    // A part that comes after the end is as it was.
    ByteReader& in = part->has_tiles() ? tiles : lists;
    if (!in.at_end()) BERM_TRY(part->follow_difference(in, direction, packing, content));
  }
  if (tiles.failed() || lists.failed() || hash_of(content) != target) return unsound_difference();
  return content;
}

}  // namespace berm
