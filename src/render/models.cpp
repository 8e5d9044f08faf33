#include "render/models.hpp"

#include "base/try.hpp"
#include "render/shared_textures.hpp"

namespace berm {
namespace {

glm::vec3 colour_in_glm(const auto& colour) { return {colour[0], colour[1], colour[2]}; }

UploadedModel upload_built_in(const InstanceType& type) {
  const bool is_leafy =
      type.model != InstanceType::Model::rock && type.model != InstanceType::Model::post;
  UploadedModel uploaded;
  for (int detail = 0; detail < std::ssize(uploaded); ++detail) {
    const InstanceModel model = model_of(type, detail);
    uploaded[detail] = {Geometry::of(model, {MeshLook::Kind::built_in_model},
                                     [&](std::size_t i, MeshVertex& vertex) {
                                       vertex.set_tint(colour_in_glm(model.colours[i]), is_leafy);
                                     })};
  }
  return uploaded;
}

UploadedModel upload_own(const TexturedModel& model) {
  const auto upload = [](const RgbaImage& image) {
    return std::make_shared<const gl::Texture>(
        upload_repeating(image.width, image.height, 0, image.rgba));
  };
  const auto white = upload(RgbaImage::plain(255, 255, 255));
  const auto level = upload(RgbaImage::plain(128, 128, 255));
  std::vector<std::shared_ptr<const gl::Texture>> images(model.images.size());
  std::ranges::transform(model.images, images.begin(), upload);
  const auto image = [&](std::optional<std::uint32_t> index, const auto& usual) {
    return index ? images[*index] : usual;
  };
  UploadedModel uploaded;
  for (std::size_t detail = 0; detail < uploaded.size(); ++detail) {
    for (const TexturedModel::Part& part : model.details[detail]) {
      const TexturedModel::Material& material = model.materials[part.material];
      const float cutoff = material.alpha_cutoff / std::max(material.colour[3], 0.001F);
      const MeshLook look{MeshLook::Kind::own_model,
                          {material.roughness, cutoff, cutoff > 0 ? 1 : 0},
                          {image(material.albedo_image, white), image(material.normal_image, level),
                           image(material.surface_image, white)}};
      uploaded[detail].push_back(Geometry::of(part, look, [&](std::size_t i, MeshVertex& vertex) {
        if (!part.uvs.empty()) vertex.uv = part.uvs[i];
        vertex.set_tint(colour_in_glm(material.colour) *
                        (part.colours.empty() ? glm::vec3(1) : colour_in_glm(part.colours[i])));
      }));
    }
  }
  return uploaded;
}

}  // namespace

Result<std::shared_ptr<const UploadedModel>> Models::of(const Snapshot& ground, std::size_t type) {
  const InstanceType& about = ground.instance_types()[type];
  std::shared_ptr<const UploadedModel>& known = models_[{about.name, about.model, about.height}];
  if (known) return known;
  const Result<std::optional<TexturedModel>> read = ground.model(type);
  BERM_TRY(read);
  const std::optional<TexturedModel>& own = *read;
  return known =
             std::make_shared<const UploadedModel>(own ? upload_own(*own) : upload_built_in(about));
}

}  // namespace berm
