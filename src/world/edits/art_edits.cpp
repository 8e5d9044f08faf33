#include "world/edits/art_edits.hpp"

#include <algorithm>

#include "art/images.hpp"
#include "art/models.hpp"
#include "base/require.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "store/art_store.hpp"
#include "world/materials.hpp"

namespace berm {
namespace {

/// Every change of art rewrites the one index, so none can be reverted from under another.
Result<ArtIndex> index_to_change(Draft& draft) {
  draft.reach.use_and_change(Reach::Subject::art);
  return read_art_index(draft.content);
}

bool is_grey(const RgbaImage& image) {
  for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
    if (image.rgba[at] != image.rgba[at + 1] || image.rgba[at] != image.rgba[at + 2]) return false;
  }
  return !image.rgba.empty();
}

Result<void> set_textures(std::string_view material, const Textures& textures, Draft& draft) {
  const Result<std::string> name = find_material(draft.content, material);
  BERM_TRY(name);
  if (textures == Textures{}) return {};
  Result<ArtIndex> index = index_to_change(draft);
  BERM_TRY(index);
  ArtIndex::Material& entry = index->materials[*name];
  if (textures.scale) {
    BERM_TRY(require_range("\"scale\"", *textures.scale, least_texture_scale, most_texture_scale));
    entry.scale = *textures.scale;
  }
  constexpr std::array keys{"\"albedo\"", "\"normal\"", "\"roughness\""};
  for (std::size_t i = 0; i < texture_images.size(); ++i) {
    const std::optional<RgbaImage>& image = textures.*texture_images[i];
    if (!image) continue;
    entry.images[i] = 0;
    if (*image == RgbaImage{}) continue;
    if (const Result<void> sound = validate(*image); !sound) return within(keys[i], sound.error());
    const Result<ArtId> id = put_art(encode_image(*image), draft.content);
    BERM_TRY(id);
    entry.images[i] = *id;
  }
  if (textures.normal && is_grey(*textures.normal))
    return fail(R"("normal" is grey, as a height map is; give a normal map, which is mostly blue)");
  if (entry == ArtIndex::Material{}) index->materials.erase(*name);
  if (index->materials.size() > limits::textured_materials) {
    return fail(ErrorCode::limit, "{} materials have textures of their own, which is the limit",
                limits::textured_materials);
  }
  return write_art_index(*index, draft.content);
}

Result<ArtIndex::Model> store_model(const TexturedModel& model, Content& content) {
  if (const Result<void> sound = validate(model); !sound) return within("the model", sound.error());
  const Result<ArtId> shape = put_art(encode_shape(model), content);
  BERM_TRY(shape);
  ArtIndex::Model entry{.shape = *shape, .height = height_of(model)};
  for (const RgbaImage& image : model.images) {
    const Result<ArtId> id = put_art(encode_image(image), content);
    BERM_TRY(id);
    entry.images.push_back(*id);
  }
  return entry;
}

}  // namespace

std::string label(const AddPaintLayer& layer) { return "layer " + quote(layer.name); }
std::string label(const SetTextures& set) { return "material " + quote(set.material); }

Result<void> perform(const AddPaintLayer& layer, Draft& draft) {
  BERM_TRY(require_name("\"name\"", layer.name));
  draft.reach.use(Reach::Subject::paint_layer, layer.name);
  std::vector<std::string>& names = draft.content.paint_layers;
  if (std::ranges::find(names, layer.name) == names.end()) {
    if (names.size() == max_paint_layers) {
      return fail(ErrorCode::limit, "the world has {} paint layers, which is the limit",
                  names.size());
    }
    names.push_back(layer.name);
  }
  return set_textures(layer.name, layer.textures, draft);
}

Result<void> perform(const SetTextures& set, Draft& draft) {
  draft.reach.use(Reach::Subject::paint_layer, set.material);
  return set_textures(set.material, set.textures, draft);
}

Result<InstanceType> take_own_model(InstanceType type, Draft& draft) {
  const std::optional<TexturedModel> given = std::exchange(type.own_model, std::nullopt);
  draft.reach.use(Reach::Subject::art);
  Result<ArtIndex> index = given ? index_to_change(draft) : read_art_index(draft.content);
  BERM_TRY(index);
  if (given) {
    const auto known = draft.content.catalogue->find_instance_type(type.name);
    if (const auto height = type.height;
        known && type == InstanceType{.name = type.name, .height = height}) {
      type = draft.content.instance_types()[*known];
      type.height = height;
    }
    index->models.erase(type.name);
    if (!given->details.empty()) {
      const Result<ArtIndex::Model> stored = store_model(*given, draft.content);
      BERM_TRY(stored);
      index->models[type.name] = *stored;
    }
    BERM_TRY(write_art_index(*index, draft.content));
  }
  const auto model = index->models.find(type.name);
  if (type.height || model == index->models.end()) return type;
  constexpr double tallest = 1000;
  type.height = model->second.height;
  constexpr double tallest_likely = 150;
  if (given && model->second.height > tallest_likely) {
    draft.warnings.push_back(fmt::format(
        R"(the model is {:.0f} m tall; if it is not in metres, give the type a "height")",
        model->second.height));
  }
  if (model->second.height <= tallest) return type;
  return fail(ErrorCode::limit,
              R"(the model is {:.0f} m tall, and the limit is {}; give the type a "height")",
              model->second.height, tallest);
}

}  // namespace berm
