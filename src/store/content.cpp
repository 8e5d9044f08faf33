#include "store/content.hpp"

#include "base/require.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

Record record_of(const Content& content) {
  ByteWriter out;
  out.put(content.grid.origin.x, content.grid.origin.y, content.grid.spacing);
  out.put_text(content.crs);
  out.put_count(content.paint_layers.size());
  for (const std::string& layer : content.paint_layers) out.put_text(layer);
  Record record{{content.base->hash()}, out.take()};
  for (const auto& feature : content.features) record.links.push_back(feature->hash());
  return record;
}

template <class Part>
Result<void> save_if_new(const Part& part, Archive& archive) {
  const Result<bool> stored = archive.has(part.hash());
  BERM_TRY(stored);
  return *stored ? Result<void>() : part.save(archive);
}

}  // namespace

Hash hash_of(const Content& content) { return hash_of(record_of(content)); }

Result<Hash> save_content(const Content& content, Archive& archive) {
  BERM_TRY(save_if_new(*content.base, archive));
  for (const auto& feature : content.features) {
    BERM_TRY(save_if_new(*feature, archive));
  }
  return archive.put(record_of(content));
}

Result<Content> load_content(const std::shared_ptr<const Archive>& archive, const Hash& hash) {
  const Result<Record> record = archive->record(hash);
  BERM_TRY(record);
  ByteReader in(record->payload);
  Content content;
  in.get_into(content.grid.origin.x, content.grid.origin.y, content.grid.spacing);
  content.crs = in.get_text();
  content.paint_layers.resize(in.get_size());
  for (std::string& layer : content.paint_layers) layer = in.get_text();
  const bool sound = in.complete() && !record->links.empty() && !content.paint_layers.empty() &&
                     require_position("", content.grid.origin) &&
                     require_spacing("", content.grid.spacing);
  if (!sound) return malformed("world", hash);

  const auto base = Base::load(archive, record->links.front(), content.grid.spacing);
  BERM_TRY(base);
  content.base = *base;
  for (const Hash& link : std::span(record->links).subspan(1)) {
    const auto feature = Feature::load(*archive, link);
    BERM_TRY(feature);
    content.features.push_back(*feature);
  }
  return content;
}

}  // namespace berm
