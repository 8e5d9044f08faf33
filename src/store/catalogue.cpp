#include "store/catalogue.hpp"

#include "base/try.hpp"
#include "generate/recipe.hpp"

namespace berm {

namespace {

std::optional<std::size_t> place_in(const auto& places, std::string_view name) {
  const auto found = places.find(name);
  return found != places.end() ? std::optional(found->second) : std::nullopt;
}

template <class Entry>
void put_at(std::size_t place, const Entry& entry, std::vector<Entry>& entries) {
  if (place == entries.size()) entries.emplace_back();
  entries[place] = entry;
}

}  // namespace

Catalogue::Catalogue(Entries entries)
    : entries_(std::move(entries)), block_table_(entries_.blocks) {
  for (std::size_t place = 0; place < entries_.instance_types.size(); ++place)
    instance_places_.try_emplace(entries_.instance_types[place].name, place);
  for (std::size_t place = 0; place < entries_.blocks.types.size(); ++place)
    block_places_.try_emplace(entries_.blocks.types[place].name, place);
  seal();
}

std::optional<std::size_t> Catalogue::find_instance_type(std::string_view name) const {
  return place_in(instance_places_, name);
}

std::optional<std::size_t> Catalogue::find_block_type(std::string_view name) const {
  return place_in(block_places_, name);
}

Result<void> Catalogue::put(const InstanceType& type) {
  std::vector<InstanceType>& types = entries_.instance_types;
  const std::size_t place = instance_places_.try_emplace(type.name, types.size()).first->second;
  if (place == max_instance_types)
    return fail(ErrorCode::limit, "a world may have {} instance types", max_instance_types);
  put_at(place, type, types);
  return {};
}

Result<void> Catalogue::put(const BlockType& type) {
  BlockSet& set = entries_.blocks;
  const std::size_t place = block_places_.try_emplace(type.name, set.types.size()).first->second;
  put_at(place, type, set.types);
  BERM_TRY(validate(type, place, set));
  block_table_.update(place, set);
  return {};
}

template <class Entry>
Result<void> Catalogue::put_named_by_types(std::vector<Entry>& entries, const Entry& entry) {
  const std::optional<std::size_t> old = place_of(entries, entry.name);
  put_at(old.value_or(entries.size()), entry, entries);
  // No type can name a new one yet.
  if (!old) return validate(entry, entries.size() - 1, entries_.blocks);
  BERM_TRY(validate(entries_.blocks));
  block_table_ = BlockTable(entries_.blocks);
  return {};
}

Result<void> Catalogue::put(const BlockAnimation& animation) {
  return put_named_by_types(entries_.blocks.animations, animation);
}

Result<void> Catalogue::put(const AtlasInfo& atlas) {
  return put_named_by_types(entries_.blocks.atlases, atlas);
}

Result<void> Catalogue::put(const BlockGrid& grid) {
  entries_.blocks.grid = grid;
  return validate(grid);
}

void Catalogue::seal() {
  ByteWriter out;
  write_instance_types(entries_.instance_types, out);
  write_block_set(entries_.blocks, out);
  record_.payload = out.take();
  hash_ = hash_of(record_);
}

std::shared_ptr<const Catalogue> Catalogue::of(Entries entries) {
  return std::make_shared<const Catalogue>(std::move(entries));
}

Result<std::shared_ptr<const Catalogue>> Catalogue::read(std::span<const std::byte> bytes) {
  ByteReader in(bytes);
  Entries entries{read_instance_types(in), read_block_set(in)};
  if (!in.complete() || entries.instance_types.size() > max_instance_types ||
      !validate(entries.blocks))
    return malformed("catalogue", hash_of(Record{{}, {bytes.begin(), bytes.end()}}));
  return of(std::move(entries));
}

}  // namespace berm
