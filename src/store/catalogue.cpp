#include "store/catalogue.hpp"

#include "generate/recipe.hpp"

namespace berm {

Catalogue::Catalogue(Entries entries)
    : entries_(std::move(entries)), block_table_(entries_.blocks) {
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
