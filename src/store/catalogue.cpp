#include "store/catalogue.hpp"

#include "generate/recipe.hpp"

namespace berm {

Catalogue::Catalogue(Entries entries) : entries_(std::move(entries)) {
  ByteWriter out;
  write_instance_types(entries_.instance_types, out);
  record_.payload = out.take();
  hash_ = hash_of(record_);
}

std::shared_ptr<const Catalogue> Catalogue::of(Entries entries) {
  return std::make_shared<const Catalogue>(std::move(entries));
}

Result<std::shared_ptr<const Catalogue>> Catalogue::read(std::span<const std::byte> bytes) {
  ByteReader in(bytes);
  const auto catalogue = of({read_instance_types(in)});
  if (!in.complete() || catalogue->entries_.instance_types.size() > max_instance_types)
    return malformed("catalogue", catalogue->hash());
  return catalogue;
}

}  // namespace berm
