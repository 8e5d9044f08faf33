#include "models.hpp"

#include <algorithm>
#include <cmath>

#include "scenery.hpp"

namespace berm::godot {
namespace {

/// All that a model has of one material.
class ModelSurface {
 public:
  void add(const TexturedModel::Part& part, std::size_t detail) {
    for (const std::uint32_t index : part.indices)
      details_[detail].push_back(index + static_cast<std::uint32_t>(positions_.size()));
    for (std::size_t i = 0; i < part.positions.size(); ++i) {
      positions_.push_back(part.positions[i]);
      normals_.push_back(part.normals[i]);
      uvs_.push_back(part.uvs.empty() ? std::array<float, 2>{} : part.uvs[i]);
      // Godot keeps a colour in bytes, which are too coarse for dark linear ones.
      const auto [red, green, blue] =
          part.colours.empty() ? std::array<float, 3>{1, 1, 1} : part.colours[i];
      colours_.push_back({std::sqrt(red), std::sqrt(green), std::sqrt(blue), 1});
    }
  }

  bool is_empty() const { return positions_.empty(); }

  Variant finish() {
    // Godot drops a detail that is empty, or no smaller than the finest. Triangles with no area
    // make up for that.
    for (std::size_t detail = 1; detail < details_.size(); ++detail) {
      details_[detail].resize(std::max<std::size_t>(details_[detail].size(), 3));
      details_[0].resize(std::max(details_[0].size(), details_[detail].size() + 3));
    }
    return Variant::dictionary({{"vertices", turned(positions_)},
                                {"normals", turned(normals_)},
                                {"uv", Variant::packed(uvs_, "to_vector2_array")},
                                {"colours", Variant::packed(colours_, "to_color_array")},
                                {"details", Variant::array(details_, [](const auto& indices) {
                                   return reversed<std::uint32_t>(indices);
                                 })}});
  }

 private:
  std::vector<std::array<float, 3>> positions_;
  std::vector<std::array<float, 3>> normals_;
  std::vector<std::array<float, 2>> uvs_;
  std::vector<std::array<float, 4>> colours_;
  std::array<std::vector<std::uint32_t>, 4> details_;
};

Variant built_in_surface(const InstanceType& type) {
  ModelSurface surface;
  for (int detail = 0; detail < 4; ++detail) {
    const InstanceModel own = model_of(type, detail);
    surface.add(
        {0, own.positions, own.normals, {}, own.colours, {own.indices.begin(), own.indices.end()}},
        detail);
  }
  return surface.finish();
}

/// By the names of the uniforms of model.gdshader. Each image is an index, or -1.
Variant uniforms_of(const TexturedModel::Material& material) {
  const auto index = [](std::optional<std::uint32_t> image) {
    return image ? std::int64_t{*image} : -1;
  };
  return Variant::dictionary({{"colour", Vector4{material.colour}},
                              {"roughness", double{material.roughness}},
                              {"metalness", double{material.metalness}},
                              {"alpha_cutoff", double{material.alpha_cutoff}},
                              {"albedos", index(material.albedo_image)},
                              {"normals", index(material.normal_image)},
                              {"surfaces", index(material.surface_image)}});
}

std::vector<Variant> surfaces_of(const TexturedModel& model) {
  std::vector<ModelSurface> surfaces(model.materials.size());
  for (std::size_t detail = 0; detail < model.details.size(); ++detail) {
    for (const TexturedModel::Part& part : model.details[detail])
      surfaces[part.material].add(part, detail);
  }
  std::vector<Variant> all;
  for (std::size_t material = 0; material < surfaces.size(); ++material) {
    if (surfaces[material].is_empty()) continue;
    all.push_back(surfaces[material].finish());
    all.back().set("uniforms", uniforms_of(model.materials[material]));
  }
  return all;
}

}  // namespace

Variant model_of_all_details(const InstanceType& type, const std::optional<TexturedModel>& own) {
  using Model = InstanceType::Model;
  Variant model = Variant::dictionary(
      {{"name", type.name},
       {"height", type.height.value_or(1)},
       {"is_foliage", type.kind == InstanceType::Kind::foliage},
       {"is_leafy", type.model != Model::rock && type.model != Model::post},
       {"surfaces",
        Variant::array(own ? surfaces_of(*own) : std::vector{built_in_surface(type)})}});
  if (own) {
    model.set("images", Variant::array(own->images, [](const RgbaImage& image) {
                return texture_of({image.width, image.height, 1, image.rgba});
              }));
  }
  return model;
}

}  // namespace berm::godot
