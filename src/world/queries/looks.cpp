// What a snapshot says of its materials, its textures and its models.

#include <algorithm>
#include <bit>

#include <berm/look.hpp>
#include <berm/snapshot.hpp>

#include "art/built_in_looks.hpp"
#include "art/images.hpp"
#include "art/models.hpp"
#include "art/texture_layers.hpp"
#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "base/try.hpp"
#include "ground/materials.hpp"
#include "ground/planes.hpp"
#include "ground/windows.hpp"
#include "store/art_store.hpp"
#include "world/materials.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

/// Columns of the palette; see shaders/patterns.glsl.
constexpr int first_class_column = 256;
constexpr int first_structure_column = 264;

constexpr double usual_texture_scale = 4;

bool has_images(const ArtIndex::Material& material) {
  return material.images != std::array<ArtId, 3>{};
}

/// In the order of their layers of art_texture().
std::vector<std::string> materials_with_images(const ArtIndex& index) {
  std::vector<std::string> names;
  for (const auto& [name, material] : index.materials) {
    if (has_images(material)) names.push_back(name);
  }
  return names;
}

double scale_of(std::string_view name, const ArtIndex::Material& own) {
  if (own.scale > 0) return own.scale;
  return own.images[0] != 0 ? usual_texture_scale : built_in_look(name).scale;
}

/// Rows 1 and 2 of a material's column.
Result<void> describe_material(const Content& content, const ArtIndex& index,
                               std::span<const std::string> layers, const std::string& name,
                               std::span<float> column) {
  const auto entry = index.materials.find(name);
  const ArtIndex::Material own =
      entry != index.materials.end() ? entry->second : ArtIndex::Material{};
  const BuiltInLook look = built_in_look(name);
  const auto [red, green, blue] = albedo_of(name);
  const double scale = scale_of(name, own);
  const Result<std::optional<RgbaImage>> image =
      read_art_image(content, own.images[own.images[0] != 0 ? 0 : 1]);
  BERM_TRY(image);
  const RgbaImage shape = std::move(*image).value_or(RgbaImage{1, 1});
  const auto place = std::ranges::find(layers, name) - layers.begin();
  const double art_layer = has_images(own) ? 2.0 * static_cast<double>(place) : -1;
  const std::array<std::array<double, 4>, 2> rows{
      {{red, green, blue, static_cast<double>(first_layer_of(look.pattern))},
       {scale, scale * shape.height / shape.width, art_layer, look.bumpiness}}};
  for (std::size_t row = 0; row < rows.size(); ++row) {
    std::ranges::transform(rows[row], &column[4 * (row + 1) * palette_width],
                           [](double value) { return static_cast<float>(value); });
  }
  return {};
}

}  // namespace

std::vector<std::string> Snapshot::ground_materials() const {
  return materials_for(paint_layers());
}

Result<void> Snapshot::read_materials(const Window& window,
                                      std::span<MaterialMix> materials) const {
  BERM_TRY(require_window(window, materials.size()));
  if (window.size() == 0) return {};
  const MaterialRule rule = material_rule_of(view_->content());
  const TileBox tiles = tiles_owning(box_of(window), window.level);
  return parallel_for(view_->executor(), tiles.count(), [&](std::size_t index) -> Result<void> {
    const TileKey key = tiles[static_cast<std::int64_t>(index)];
    const auto posts = TilePosts::read(view_->source(), key, true);
    BERM_TRY(posts);
    const std::vector<MaterialMix> all = rule.materials_on(grid(), **posts);
    // Its last row and column are its neighbours' to write.
    std::vector<MaterialMix> own(own_window_of(key).size());
    copy_shared(window_of(key), all.data(), own_window_of(key), own.data());
    copy_shared(own_window_of(key), own.data(), window, materials.data());
    return {};
  });
}

Result<Textures> Snapshot::textures(std::string_view material) const {
  const Content& content = view_->content();
  const Result<std::string> name = find_material(content, material);
  BERM_TRY(name);
  Result<ArtIndex> index = read_art_index(content);
  BERM_TRY(index);
  const ArtIndex::Material& entry = index->materials[*name];
  Textures own{.scale = entry.scale > 0 ? std::optional(entry.scale) : std::nullopt};
  for (std::size_t i = 0; i < texture_images.size(); ++i) {
    Result<std::optional<RgbaImage>> image = read_art_image(content, entry.images[i]);
    BERM_TRY(image);
    own.*texture_images[i] = std::move(*image);
  }
  return own;
}

Result<std::optional<TexturedModel>> Snapshot::model(std::size_t type) const {
  if (type >= instance_types().size()) {
    return fail(ErrorCode::not_found, "there is no instance type {}; the world has {}", type,
                instance_types().size());
  }
  const Result<ArtIndex> index = read_art_index(view_->content());
  BERM_TRY(index);
  const auto entry = index->models.find(instance_types()[type].name);
  if (entry == index->models.end()) return std::nullopt;
  Result<std::optional<TexturedModel>> read = read_art_model(view_->content(), entry->second);
  BERM_TRY(read);
  std::optional<TexturedModel>& model = *read;
  if (!model) return std::nullopt;
  const auto scale =
      static_cast<float>(instance_types()[type].height.value_or(1) / entry->second.height);
  for (std::vector<TexturedModel::Part>& parts : model->details) {
    for (TexturedModel::Part& part : parts) {
      for (auto& [x, y, z] : part.positions)
        std::tie(x, y, z) = std::tuple(x * scale, y * scale, z * scale);
    }
  }
  model->details.resize(model_details, std::vector(model->details.back()));
  return read;
}

Result<Textures> shown_textures(const Snapshot& ground, std::string_view material) {
  const Result<std::string> name = find_material(View::of(ground).content(), material);
  BERM_TRY(name);
  Result<Textures> own = ground.textures(*name);
  BERM_TRY(own);
  // The built-in bumps would not fit another albedo.
  Textures usual = own->albedo ? Textures{{},
                                          RgbaImage::plain(128, 128, 255),
                                          RgbaImage::plain(230, 230, 230),
                                          usual_texture_scale}
                               : built_in_textures(*name);
  for (const auto image : texture_images) {
    if (*own.*image) usual.*image = std::move(*own.*image);
  }
  if (own->scale) usual.scale = own->scale;
  return usual;
}

Result<LookTexture> art_texture(const Snapshot& ground, std::size_t most_bytes) {
  const Result<ArtIndex> index = read_art_index(View::of(ground).content());
  BERM_TRY(index);
  const std::vector<std::string> names = materials_with_images(*index);
  if (names.empty()) return LookTexture{1, 1, 1, {0, 0, 0, 0}};
  int side = limits::image_side;
  while (side > 1 && std::size_t{8} * side * side > most_bytes / names.size()) side /= 2;
  std::vector<Textures> all;
  unsigned largest = 1;
  for (const std::string& name : names) {
    Result<Textures> shown = shown_textures(ground, name);
    BERM_TRY(shown);
    for (const auto member : texture_images) {
      std::optional<RgbaImage>& image = *shown.*member;
      image = shrunk_to(std::move(image).value_or(RgbaImage{}), side);
      largest = std::max<unsigned>(
          {largest, static_cast<unsigned>(image->width), static_cast<unsigned>(image->height)});
    }
    all.push_back(std::move(*shown));
  }
  side = static_cast<int>(std::bit_ceil(largest));
  LookTexture texture{side, side, 0};
  texture.rgba.reserve(all.size() * 8 * side * side);
  for (Textures& each : all) append_layers(std::exchange(each, {}), texture);
  return texture;
}

Result<std::vector<float>> palette_texture(const Snapshot& ground) {
  const Content& content = View::of(ground).content();
  const Result<ArtIndex> index = read_art_index(content);
  BERM_TRY(index);
  const MaterialRule rule = material_rule_of(content);
  std::vector<float> texels(std::size_t{4} * palette_width * palette_height);
  const auto column = [&](std::size_t number) { return std::span(texels).subspan(4 * number); };
  column(0)[1] = static_cast<float>(rule.climate_lift);
  for (std::size_t layer = 0; layer < rule.layers.size(); ++layer)
    column(layer)[0] = rule.layers[layer];
  for (int number = 0; number < ground_class_count; ++number)
    column(first_class_column + number)[0] = material_of(static_cast<GroundClass>(number));

  const std::vector<std::string> layers = materials_with_images(*index);
  for (auto [number, names] :
       {std::pair(0, ground.ground_materials()), {first_structure_column, structure_materials()}}) {
    for (const std::string& name : names)
      BERM_TRY(describe_material(content, *index, layers, name, column(number++)));
  }
  return texels;
}

Hash look_hash(const Snapshot& ground) {
  const Content& content = View::of(ground).content();
  ByteWriter out;
  out.put(content.base->hash(), content.record_map(art_index_key).hash(),
          content.record_map(art_files_key).hash());
  for (const std::string& layer : content.paint_layers) out.put_text(layer);
  if (content.record_maps.contains(art_index_key)) {
    for (const InstanceType& type : content.instance_types()) out.put(type.height.value_or(0));
  }
  return hash_of(out.bytes());
}

}  // namespace berm
