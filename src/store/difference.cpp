#include "store/difference.hpp"

#include "store/parts/part.hpp"

namespace berm {
namespace {

constexpr std::size_t max_lists_bytes = std::size_t{1} << 30U;

}  // namespace

Result<Record> Enclosures::find(const Hash& hash) const {
  for (const TileRecord& record : unsaved) {
    if (hash_of(*record) == hash) return *record;
  }
  return saved != nullptr ? saved->record(hash) : unsound_difference();
}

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

Result<Content> follow_share(Content content, std::span<const std::byte> difference, Share share,
                             Direction direction, const Packing& packing) {
  ByteReader in(difference);
  in.take(2 * sizeof(Hash));
  const std::span<const std::byte> frame = in.get_bytes();
  const std::optional<Bytes> lists = frame.empty() || share == Share::tiles
                                         ? Bytes()
                                         : packing.zstd.decompress(frame, max_lists_bytes);
  if (!lists || in.failed()) return unsound_difference();
  if (share == Share::lists) in = ByteReader(*lists);
  for (const Part* part : all_parts()) {
    // A part that comes after the end is as it was.
    if (part->has_tiles() == (share == Share::tiles) && !in.at_end())
      BERM_TRY(part->follow_difference(in, direction, packing, content));
  }
  if (in.failed()) return unsound_difference();
  return content;
}

Result<Content> follow_difference(Content content, std::span<const std::byte> difference,
                                  Direction direction, const Packing& packing) {
  Result<Content> next =
      follow_share(std::move(content), difference, Share::lists, direction, packing);
  BERM_TRY(next);
  next = follow_share(std::move(*next), difference, Share::tiles, direction, packing);
  const Hash target = direction == Direction::forward ? end_of(difference) : start_of(difference);
  if (next && hash_of(*next) != target) return unsound_difference();
  return next;
}

}  // namespace berm
