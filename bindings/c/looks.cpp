// What a host needs, beside the tiles themselves, to draw them with the shipped shaders.

#include <cmath>

#include "boundary.hpp"

namespace berm::c {
namespace {

berm_image layers_in_c(const LookTexture& texture) {
  return {sizeof(berm_image), texture.width,       texture.height,
          texture.layers,     texture.rgba.size(), texture.rgba.data()};
}

berm_image image_in_c(const RgbaImage& image) {
  return {sizeof(berm_image), image.width, image.height, 1, image.rgba.size(), image.rgba.data()};
}

berm_model_material material_in_c(const TexturedModel::Material& material) {
  const auto index = [](std::optional<std::uint32_t> image) {
    return image ? static_cast<std::int32_t>(*image) : -1;
  };
  const auto [red, green, blue, alpha] = material.colour;
  return {sizeof(berm_model_material),  material.name.c_str(),        {red, green, blue, alpha},
          material.roughness,           material.metalness,           material.alpha_cutoff,
          material.is_two_sided,        index(material.albedo_image), index(material.normal_image),
          index(material.surface_image)};
}

std::vector<berm_model_part> parts_in_c(const TexturedModel& model) {
  std::vector<berm_model_part> parts;
  for (int detail = 0; detail < std::ssize(model.details); ++detail) {
    for (const TexturedModel::Part& part : model.details[detail]) {
      parts.push_back({sizeof(berm_model_part), detail, part.material, part.positions.size(),
                       part.indices.size(), start_of<float>(part.positions),
                       start_of<float>(part.normals), start_of<float>(part.uvs),
                       start_of<float>(part.colours), part.indices.data()});
    }
  }
  return parts;
}

}  // namespace
}  // namespace berm::c

using namespace berm;
using namespace berm::c;

berm_status berm_grid_vertex(const berm_tile_images* images, const berm_tile_morph* morph,
                             int32_t index, berm_vec3* position) {
  return guarded([&] {
    constexpr int posts = TileImages::posts * TileImages::posts;
    const berm_tile_images own = read(images, "the images");
    const TileImages tile{.spacing = own.spacing,
                          .heights = copy_of<float>(own.heights, posts, "the heights")};
    const auto bend = std::bit_cast<TileMorph>(need(morph, "the morph"));
    need(position, "the place for the position") =
        to_c(grid_vertex(tile, bend, one_of(index, posts - 1, "the index"))
                 .value_or(Vec3{NAN, NAN, NAN}));
  });
}

berm_status berm_tile_grid(int32_t skip, uint16_t* indices, size_t capacity, size_t* count) {
  return guarded(
      [&] { copy_list(tile_grid(one_of(skip, 3, "the skip")), indices, capacity, count); });
}

berm_status berm_pattern_texture(berm_take_image take, void* user) {
  return guarded([&] { lend_each(std::array{pattern_texture()}, layers_in_c, take, user); });
}

berm_status berm_snapshot_art_texture(const berm_snapshot* snapshot, uint64_t most_bytes,
                                      berm_take_image take, void* user) {
  return guarded([&] {
    lend_each(std::array{value_of(art_texture(ground_of(snapshot), fitted(most_bytes)))},
              layers_in_c, take, user);
  });
}

berm_status berm_snapshot_palette_texture(const berm_snapshot* snapshot, float* texels,
                                          size_t capacity, size_t* count) {
  return guarded(
      [&] { copy_list(value_of(palette_texture(ground_of(snapshot))), texels, capacity, count); });
}

berm_status berm_snapshot_look_hash(const berm_snapshot* snapshot, uint64_t* hash) {
  return guarded(
      [&] { need(hash, "the place for the hash") = look_hash(ground_of(snapshot)).low; });
}

berm_status berm_snapshot_own_model(const berm_snapshot* snapshot, uint32_t type,
                                    void (*take)(void*, const berm_model*), void* user) {
  return guarded([&] {
    const auto& give = need(take, "the callback");
    const std::optional<TexturedModel> model = value_of(ground_of(snapshot).model(type));
    if (!model) return;
    const std::vector<berm_model_part> all = parts_in_c(*model);
    const LentList<berm_model_part> parts(all, std::identity());
    const LentList<berm_model_material> materials(model->materials, material_in_c);
    const LentList<berm_image> images(model->images, image_in_c);
    const berm_model own{sizeof own,           all.size(),   model->materials.size(),
                         model->images.size(), parts.data(), materials.data(),
                         images.data()};
    give(user, &own);
  });
}

berm_status berm_albedo_of(const char* name, double* albedo) {
  return guarded([&] {
    std::ranges::copy(albedo_of(text_of(name, "the name")),
                      &need(albedo, "the place for the albedo"));
  });
}
