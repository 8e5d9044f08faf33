#include "store/content.hpp"

#include "base/require.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

Record record_of(const Content& content) {
  ByteWriter out;
  out.put(content.grid.origin.x, content.grid.origin.y, content.grid.spacing);
  out.put_text(content.crs);
  write_paint_layers(content.paint_layers, out);
  out.put_count(content.features.size());
  out.put_count(content.waters.size());
  out.put_count(content.record_maps.size());
  std::vector<Hash> links{content.base->hash(), content.catalogue->hash()};
  for (const auto& feature : content.features) links.push_back(feature->hash());
  for (const auto& water : content.waters) links.push_back(water->hash());
  for (const auto& [key, tile_records] : content.record_maps) {
    key.write(out);
    links.push_back(tile_records.hash());
  }
  for (const auto& [key, channel] : content.channels) {
    key.write(out);
    links.push_back(channel->hash());
  }
  return {std::move(links), out.take()};
}

template <class Part>
Result<void> save_if_new(const Part& part, Archive& archive) {
  const Result<bool> stored = archive.has(part.hash());
  BERM_TRY(stored);
  return *stored ? Result<void>() : part.save(archive);
}

template <class Part>
Result<void> load_parts(const Archive& archive, std::span<const Hash> hashes,
                        std::vector<std::shared_ptr<const Part>>& parts) {
  for (const Hash& hash : hashes) {
    const auto part = Part::load(archive, hash);
    BERM_TRY(part);
    parts.push_back(*part);
  }
  return {};
}

}  // namespace

void ChannelKey::write(ByteWriter& out) const {
  out.put(kind);
  out.put_text(name);
}

ChannelKey ChannelKey::read(ByteReader& in) {
  ChannelKey key{in.get<Kind>(), in.get_text()};
  if (key.kind > Kind::cover) in.reject();
  return key;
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

void Content::change_record_map(const RecordMapKey& key, std::vector<TileMap::Change> changes) {
  if (changes.empty()) return;
  TileMap& tile_records = record_maps[key];
  tile_records = tile_records.with(std::move(changes));
  if (tile_records.empty()) record_maps.erase(key);
}

void write_paint_layers(const std::vector<std::string>& names, ByteWriter& out) {
  out.put_count(names.size());
  for (const std::string& name : names) out.put_text(name);
}

std::vector<std::string> read_paint_layers(ByteReader& in) {
  const std::size_t count = in.get_size();
  if (count == 0 || count > max_paint_layers) in.reject();
  std::vector<std::string> names(in.failed() ? 0 : count);
  for (std::string& name : names) name = in.get_text();
  return names;
}

Hash hash_of(const Content& content) { return hash_of(record_of(content)); }

Result<Hash> save_content(const Content& content, Archive& archive) {
  BERM_TRY(save_if_new(*content.base, archive));
  for (const auto& feature : content.features) {
    BERM_TRY(save_if_new(*feature, archive));
  }
  for (const auto& water : content.waters) {
    BERM_TRY(save_if_new(*water, archive));
  }
  for (const auto& [key, channel] : content.channels) {
    BERM_TRY(save_if_new(*channel, archive));
  }
  for (const auto& [key, tile_records] : content.record_maps) {
    BERM_TRY(tile_records.save(archive));
  }
  BERM_TRY(archive.put(content.catalogue->record()));
  return archive.put(record_of(content));
}

Result<ContentRecord> ContentRecord::load(const Archive& archive, const Hash& hash) {
  const Result<Record> record = archive.record(hash);
  BERM_TRY(record);
  ByteReader in(record->payload);
  Content content;
  in.get_into(content.grid.origin.x, content.grid.origin.y, content.grid.spacing);
  content.crs = in.get_text();
  content.paint_layers = read_paint_layers(in);
  const std::span<const Hash> links = record->links;
  const std::size_t features = std::min<std::uint64_t>(in.get_count(), links.size());
  const std::size_t waters = std::min<std::uint64_t>(in.get_count(), links.size());
  std::vector<RecordMapKey> record_maps(in.get_size());
  for (RecordMapKey& key : record_maps) key = RecordMapKey::read(in);
  std::vector<ChannelKey> keys;
  while (!in.at_end()) keys.push_back(ChannelKey::read(in));
  const bool sound =
      in.complete() && links.size() == 2 + features + waters + record_maps.size() + keys.size() &&
      require_position("", content.grid.origin) && require_spacing("", content.grid.spacing);
  if (!sound) return malformed("world", hash);

  const Result<Record> listed = archive.record(links[1]);
  BERM_TRY(listed);
  const auto catalogue = Catalogue::read(listed->payload);
  BERM_TRY(catalogue);
  content.catalogue = *catalogue;
  ContentRecord parts{std::move(content), links.front()};
  auto link = links.begin() + 2;
  while (parts.features.size() < features) parts.features.push_back(*link++);
  while (parts.waters.size() < waters) parts.waters.push_back(*link++);
  for (const RecordMapKey& key : record_maps) parts.record_maps[key] = *link++;
  for (const ChannelKey& key : keys) parts.channels[key] = *link++;
  return parts;
}

Result<Content> load_content(const std::shared_ptr<const Archive>& archive, const Hash& hash,
                             const std::shared_ptr<PlanePool>& pool) {
  const Result<ContentRecord> parts = ContentRecord::load(*archive, hash);
  BERM_TRY(parts);
  Content content = parts->bare;
  content.pool = pool;
  const auto base = Base::load(archive, parts->base, content.grid);
  BERM_TRY(base);
  content.base = *base;
  BERM_TRY(load_parts(*archive, parts->features, content.features));
  BERM_TRY(load_parts(*archive, parts->waters, content.waters));
  for (const auto& [key, link] : parts->record_maps) {
    const auto tile_records = TileMap::load(*archive, link, pool.get());
    BERM_TRY(tile_records);
    content.record_maps[key] = *tile_records;
  }
  for (const auto& [key, link] : parts->channels) {
    Result<Channel> channel = Channel::load(*archive, link, pool);
    BERM_TRY(channel);
    content.channels[key] = std::make_shared<Channel>(std::move(*channel));
  }
  return content;
}

}  // namespace berm
