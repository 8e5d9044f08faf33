#include "formats/models/gltf_materials.hpp"

#include <algorithm>
#include <cmath>

#include <berm/limits.hpp>

#include "base/require.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

float share_of(double value) { return static_cast<float>(std::clamp(value, 0.0, 1.0)); }

/// The place of a value in a list, to which it is added if it is new.
template <class T>
std::uint32_t place_in_list(std::vector<T>& list, T value) {
  const auto place = std::ranges::find(list, value) - list.begin();
  if (place == std::ssize(list)) list.push_back(std::move(value));
  return static_cast<std::uint32_t>(place);
}

void take_uvs(int set, const tinygltf::ExtensionMap& extensions, GltfMaterials::Use& use) {
  use.uv_set = fmt::format("TEXCOORD_{}", set);
  const auto found = extensions.find("KHR_texture_transform");
  if (found == extensions.end()) return;
  const auto number = [&](const char* key, int index, double usual) {
    if (!found->second.Has(key)) return usual;
    const tinygltf::Value& given = found->second.Get(key);
    const tinygltf::Value& value = given.IsArray() ? given.Get(index) : given;
    return value.IsNumber() ? value.GetNumberAsDouble() : usual;
  };
  const double cosine = std::cos(number("rotation", 0, 0));
  const double sine = std::sin(number("rotation", 0, 0));
  const double across = number("scale", 0, 1);
  const double down = number("scale", 1, 1);
  use.uv_rows = {across * cosine, down * sine,   number("offset", 0, 0),
                 -across * sine,  down * cosine, number("offset", 1, 0)};
}

}  // namespace

Result<std::optional<std::uint32_t>> GltfMaterials::image_of(int texture) {
  if (texture < 0) return std::nullopt;
  const auto own = GltfDocument::item(document_.model().textures, texture, "texture");
  BERM_TRY(own);
  int source = (*own)->source;
  if (const auto webp = (*own)->extensions.find("EXT_texture_webp");
      source < 0 && webp != (*own)->extensions.end() && webp->second.Has("source"))
    source = webp->second.Get("source").GetNumberAsInt();
  if (const auto known = images_.find(source); known != images_.end()) return known->second;
  Result<RgbaImage> image = document_.image(source);
  BERM_TRY(image);
  images_[source] = place_in_list(model_.images, std::move(*image));
  double pixels = 0;
  for (const RgbaImage& each : model_.images) pixels += each.width * each.height;
  BERM_TRY(
      require_within_limit("the number of its images' pixels", pixels, 0, limits::model_pixels));
  return images_[source];
}

Result<TexturedModel::Material> GltfMaterials::convert(const tinygltf::Material& material) {
  const tinygltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness;
  TexturedModel::Material own{.name = require_name("", material.name) ? material.name : "",
                              .roughness = share_of(pbr.roughnessFactor),
                              .metalness = share_of(pbr.metallicFactor),
                              .is_two_sided = material.doubleSided};
  if (pbr.baseColorFactor.size() == own.colour.size())
    std::ranges::transform(pbr.baseColorFactor, own.colour.begin(), share_of);
  if (material.alphaMode == "MASK") own.alpha_cutoff = share_of(material.alphaCutoff);
  if (material.alphaMode == "BLEND") {
    own.alpha_cutoff = 0.5;
    own.colour[3] = 1;
    log_(fmt::format(
        "material {} is blended; it is drawn solid, but where a texture's alpha is under a half",
        quote(material.name)));
  }
  if (std::ranges::any_of(material.emissiveFactor, [](double part) { return part > 0; }))
    log_(fmt::format("material {} gives off light; that is left out", quote(material.name)));
  for (const auto& [image, texture] : {std::pair(&own.albedo_image, pbr.baseColorTexture.index),
                                       {&own.normal_image, material.normalTexture.index},
                                       {&own.surface_image, pbr.metallicRoughnessTexture.index}}) {
    const Result<std::optional<std::uint32_t>> found = image_of(texture);
    BERM_TRY(found);
    *image = *found;
  }
  return own;
}

Result<GltfMaterials::Use> GltfMaterials::use(int index) {
  if (const auto known = uses_.find(index); known != uses_.end()) return known->second;
  Use use;
  Result<TexturedModel::Material> own = TexturedModel::Material{.colour = {0.25, 0.25, 0.25, 1}};
  if (index >= 0) {
    const auto material = GltfDocument::item(document_.model().materials, index, "material");
    BERM_TRY(material);
    own = convert(**material);
    BERM_TRY(own);
    const tinygltf::TextureInfo& albedo = (*material)->pbrMetallicRoughness.baseColorTexture;
    const tinygltf::NormalTextureInfo& normal = (*material)->normalTexture;
    take_uvs(albedo.index >= 0 ? albedo.texCoord : normal.texCoord,
             albedo.index >= 0 ? albedo.extensions : normal.extensions, use);
  }
  use.material = place_in_list(model_.materials, std::move(*own));
  return uses_[index] = use;
}

}  // namespace berm
