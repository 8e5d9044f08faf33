#include "store/content.hpp"

#include "base/try.hpp"
#include "base/vectors.hpp"
#include "store/parts/part.hpp"

namespace berm {
namespace {

struct ChannelKind {
  std::string_view contents;
  std::uint16_t journal_bits;
};

/// By ChannelKey::Kind.
constexpr std::array channel_kinds{
    ChannelKind{"sculpting", changed::heights},
    ChannelKind{"classes and holes", changed::ground_class}, ChannelKind{"paint", changed::paint},
    ChannelKind{"paint", changed::paint}, ChannelKind{"cover", changed::cover}};

}  // namespace

std::string_view ChannelKey::contents() const {
  return channel_kinds[static_cast<std::size_t>(kind)].contents;
}

std::uint16_t ChannelKey::journal_bits(std::uint32_t flipped) const {
  if (kind != Kind::cells) return channel_kinds[static_cast<std::size_t>(kind)].journal_bits;
  if ((flipped & CellState::hole_bit) != 0) return changed::holes | changed::ground_class;
  return flipped != 0 ? changed::ground_class : 0;
}

void ChannelKey::write(ByteWriter& out) const {
  out.put(kind);
  out.put_text(name);
}

ChannelKey ChannelKey::read(ByteReader& in) {
  ChannelKey key{in.get<Kind>(), in.get_text()};
  if (static_cast<std::size_t>(key.kind) < channel_kinds.size()) return key;
  in.reject();
  return {};
}

std::shared_ptr<const Channel> Content::channel(const ChannelKey& key) const {
  const auto found = channels.find(key);
  return found != channels.end() ? found->second : std::make_shared<Channel>(pool);
}

Result<void> Content::change_channel(const ChannelKey& key, std::vector<TileMap::Change> changes,
                                     const Executor& executor) {
  if (changes.empty()) return {};
  Result<Channel> next = channel(key)->with(std::move(changes), executor);
  BERM_TRY(next);
  if (next->tiles().empty()) {
    channels.erase(key);
  } else {
    channels[key] = std::make_shared<Channel>(std::move(*next));
  }
  return {};
}

RecordMap Content::record_map(const RecordMapKey& key) const {
  const auto found = record_maps.find(key);
  return {key.kind, pool, found != record_maps.end() ? found->second : TileMap()};
}

Result<void> Content::change_record_map(const RecordMapKey& key,
                                        std::vector<TileMap::Change> changes) {
  if (changes.empty()) return {};
  Result<TileMap> next = record_map(key).tiles().with(std::move(changes));
  BERM_TRY(next);
  if (next->empty()) {
    record_maps.erase(key);
  } else {
    record_maps.insert_or_assign(key, std::move(*next));
  }
  return {};
}

Hash hash_of(const Content& content) {
  RecordWriter out;
  for (const Part* part : all_parts()) part->describe(content, out);
  return hash_of(out.take_record());
}

Result<void> require_same_foundation(const Content& one, const Content& other) {
  const auto foundation_of = [](const Content& content) {
    RecordWriter out;
    foundation_part().describe(content, out);
    return hash_of(out.take_record());
  };
  if (foundation_of(one) == foundation_of(other)) return {};
  return fail("the two snapshots are of different worlds: they were not made from the same ground");
}

Area whole_area(const Content& content) {
  const std::optional<PostBox> extent = content.base->extent();
  return extent ? area_of(content.grid, *extent) : grown(Area{}, limits::coordinate);
}

Area first_cell_of(const Content& content) {
  return area_of(content.grid, PostBox{{0, 0}, {1, 1}});
}

}  // namespace berm
