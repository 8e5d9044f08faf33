#include "store/art_store.hpp"

#include <set>

#include <berm/limits.hpp>

#include "art/images.hpp"
#include "art/models.hpp"
#include "base/hash.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

/// An id has this many bits for each of a tile's x and y.
constexpr unsigned id_bits = 29;

TileKey place_of_art(ArtId id) {
  constexpr ArtId mask = (ArtId{1} << id_bits) - 1;
  return {static_cast<std::int32_t>(id & mask), static_cast<std::int32_t>(id >> id_bits & mask)};
}

/// Without its last byte, which only marks its end.
std::span<const std::byte> body_of(const TileRecord& record) {
  return std::span(record->payload).first(std::max<std::size_t>(record->payload.size(), 1) - 1);
}

/// No bytes take the record away.
Result<void> put_record(const RecordMapKey& map, TileKey key, Bytes bytes, Content& content) {
  if (!bytes.empty()) bytes.push_back(art_end_mark);
  const auto change = content.record_map(map).change(key, std::move(bytes));
  BERM_TRY(change);
  if (const std::optional<TileMap::Change>& one = *change)
    return content.change_record_map(map, {*one});
  return {};
}

std::set<ArtId> ids_in(const ArtIndex& index) {
  std::set<ArtId> ids{0};
  for (const auto& [name, material] : index.materials)
    ids.insert(material.images.begin(), material.images.end());
  for (const auto& [name, model] : index.models) {
    ids.insert(model.shape);
    ids.insert(model.images.begin(), model.images.end());
  }
  return ids;
}

Bytes encode_index(const ArtIndex& index) {
  if (index.materials.empty() && index.models.empty()) return {};
  ByteWriter out;
  out.put_count(index.materials.size());
  for (const auto& [name, material] : index.materials) {
    out.put_text(name);
    out.put(material.images, material.scale);
  }
  for (const auto& [name, model] : index.models) {
    out.put_text(name);
    out.put(model.shape, model.height);
    out.put_count(model.images.size());
    for (const ArtId image : model.images) out.put(image);
  }
  return out.take();
}

}  // namespace

Result<ArtIndex> read_art_index(const Content& content) {
  ArtIndex index;
  if (!content.record_maps.contains(art_index_key)) return index;
  const Result<TileRecord> record = content.record_map(art_index_key).tile_record({});
  BERM_TRY(record);
  ByteReader in(body_of(*record));
  for (std::size_t left = in.get_size(); left > 0 && !in.failed(); --left) {
    ArtIndex::Material& material = index.materials[in.get_text()];
    in.get_into(material.images, material.scale);
    if (!(material.scale == 0 ||
          (material.scale >= least_texture_scale && material.scale <= most_texture_scale)))
      in.reject();
  }
  while (!in.at_end()) {
    ArtIndex::Model& model = index.models[in.get_text()];
    in.get_into(model.shape, model.height);
    for (std::size_t left = in.get_size(); left > 0 && !in.failed(); --left)
      model.images.push_back(in.get<ArtId>());
    if (!(model.height > 0)) in.reject();
  }
  if (!in.complete() || index.materials.size() > limits::textured_materials)
    return malformed("index of textures and models", hash_of(**record));
  return index;
}

Result<void> write_art_index(const ArtIndex& index, Content& content) {
  const Result<ArtIndex> former = read_art_index(content);
  BERM_TRY(former);
  const std::set<ArtId> used = ids_in(index);
  for (const ArtId id : ids_in(*former)) {
    if (!used.contains(id)) BERM_TRY(put_record(art_files_key, place_of_art(id), {}, content));
  }
  return put_record(art_index_key, {}, encode_index(index), content);
}

Result<ArtId> put_art(Bytes bytes, Content& content) {
  const ArtId id = std::max<ArtId>(hash_of(bytes).low >> (64 - 2 * id_bits), 1);
  BERM_TRY(put_record(art_files_key, place_of_art(id), std::move(bytes), content));
  return id;
}

Result<std::optional<RgbaImage>> read_art_image(const Content& content, ArtId id) {
  const Result<TileRecord> record = content.record_map(art_files_key).tile_record(place_of_art(id));
  BERM_TRY(record);
  if ((*record)->payload.empty()) return std::nullopt;
  std::optional<RgbaImage> image = decode_image(body_of(*record));
  if (!image) return malformed("image", hash_of(**record));
  return image;
}

Result<std::optional<TexturedModel>> read_art_model(const Content& content,
                                                    const ArtIndex::Model& entry) {
  std::vector<RgbaImage> images;
  std::int64_t pixels = 0;
  for (const ArtId id : entry.images) {
    Result<std::optional<RgbaImage>> image = read_art_image(content, id);
    BERM_TRY(image);
    std::optional<RgbaImage>& found = *image;
    if (!found) return std::nullopt;
    pixels += std::int64_t{found->width} * found->height;
    images.push_back(std::move(*found));
    if (pixels > limits::model_pixels) break;
  }
  const Result<TileRecord> record =
      content.record_map(art_files_key).tile_record(place_of_art(entry.shape));
  BERM_TRY(record);
  if ((*record)->payload.empty()) return std::nullopt;
  std::optional<TexturedModel> model = decode_shape(body_of(*record), std::move(images));
  if (!model) return malformed("model", hash_of(**record));
  return model;
}

}  // namespace berm
