#include "formats/export/export_art.hpp"

#include <berm/look.hpp>

#include "art/built_in_looks.hpp"
#include "art/images.hpp"
#include "base/coordinates.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "formats/export/raster_files.hpp"

namespace berm {
namespace {

/// Exports have this detail of the built-in models.
constexpr int exported_detail = 2;

TexturedModel as_textured(const InstanceType& type) {
  InstanceModel built_in = model_of(type, exported_detail);
  return {{{{.positions = std::move(built_in.positions),
             .normals = std::move(built_in.normals),
             .colours = std::move(built_in.colours),
             .indices = {built_in.indices.begin(), built_in.indices.end()}}}},
          {{.name = type.name, .is_two_sided = true}}};
}

Result<ExportArt::Material> material_for_export(const Snapshot& ground, const std::string& name,
                                                int most_side) {
  const Result<Textures> own = ground.textures(name);
  BERM_TRY(own);
  Result<Textures> shown = shown_textures(ground, name);
  BERM_TRY(shown);
  const RgbaImage albedo = std::move(shown->albedo).value_or(RgbaImage{});
  const RgbaImage roughness = std::move(shown->roughness).value_or(RgbaImage{});
  const double scale = shown->scale.value_or(1);
  ExportArt::Material material{.size = {scale, scale * albedo.height / albedo.width}};
  const auto encode = [&](const RgbaImage& image, bool as_jpeg,
                          ExportArt::Encoded& out) -> Result<void> {
    Result<std::string> bytes = encode_picture(shrunk_to(image, most_side), as_jpeg);
    BERM_TRY(bytes);
    out = std::move(*bytes);
    return {};
  };
  BERM_TRY(encode(albedo, !own->albedo, material.albedo));
  if (own->normal) BERM_TRY(encode(*own->normal, false, material.normal));
  if (roughness.rgba.size() > 4) {
    BERM_TRY(encode(roughness, false, material.roughness_map));
  } else {
    material.roughness = roughness.rgba[1] / 255.0;
  }
  return material;
}

Result<ExportArt::Model> model_for_export(const Snapshot& ground, std::size_t type, int most_side) {
  Result<std::optional<TexturedModel>> read = ground.model(type);
  BERM_TRY(read);
  std::optional<TexturedModel>& own = *read;
  ExportArt::Model model{own ? std::move(*own) : as_textured(ground.instance_types()[type])};
  model.shape.details.resize(1);
  for (RgbaImage& image : std::exchange(model.shape.images, {})) {
    Result<std::string> bytes = encode_picture(shrunk_to(std::move(image), most_side));
    BERM_TRY(bytes);
    model.images.push_back(std::move(*bytes));
  }
  for (const TexturedModel::Part& part : model.shape.details.front()) {
    for (const auto& [x, y, z] : part.positions)
      model.reach = std::max(model.reach, length(Vec3{x, y, z}));
  }
  return model;
}

}  // namespace

template <class Key, class Value, class Make>
Result<const Value*> ExportArt::kept(std::map<Key, Value>& known, const Key& key, Make make) const {
  const std::scoped_lock lock(mutex_);
  if (const auto found = known.find(key); found != known.end()) return &found->second;
  Result<Value> made = make();
  BERM_TRY(made);
  return &known.emplace(key, std::move(*made)).first->second;
}

Result<const ExportArt::Material*> ExportArt::material(const std::string& name) const {
  return kept(materials_, name, [&] { return material_for_export(ground_, name, most_side_); });
}

Result<const Vec3*> ExportArt::colour(const std::string& material) const {
  return kept(colours_, material, [&]() -> Result<Vec3> {
    const Result<Textures> own = ground_.textures(material);
    BERM_TRY(own);
    std::array<double, 3> colour = toned_up(albedo_of(material));
    if (own->albedo) colour = mean_colour(*own->albedo);
    return Vec3{colour[0], colour[1], colour[2]};
  });
}

Result<const ExportArt::Model*> ExportArt::model(std::size_t type) const {
  return kept(models_, type, [&] { return model_for_export(ground_, type, most_side_); });
}

Result<ColourMap> ColourMap::of(const Snapshot& ground, const ExportArt& art, const Area& area,
                                int level) {
  const Grid coarse{ground.grid().origin, spacing_at(ground.grid(), level)};
  const PostBox posts = posts_around(coarse, area);
  const RasterGrid grid{position_of(coarse, posts.min), coarse.spacing, window_of(posts).width,
                        window_of(posts).height,        false,          true};
  const std::vector<std::string> names = ground.ground_materials();
  std::vector<const Vec3*> colours(names.size());
  std::vector<std::uint8_t> rgb;
  rgb.reserve(3 * grid.size());
  // Its steps are fine enough for the darkest colours.
  std::array<std::uint8_t, 4096> in_srgb{};
  for (std::size_t step = 0; step < in_srgb.size(); ++step)
    in_srgb[step] = srgb_from_linear(static_cast<double>(step) / 4095);
  const auto add = [&](int /*row*/, std::span<const MaterialMix> mixes) -> Result<void> {
    for (const auto& [materials, weights] : mixes) {
      Vec3 sum;
      for (std::size_t i = 0; i < weights.size() && weights[i] > 0; ++i) {
        const Vec3*& colour = colours[materials[i]];
        const Result<const Vec3*> found =
            colour != nullptr ? colour : art.colour(names[materials[i]]);
        BERM_TRY(found);
        colour = *found;
        sum = sum + *colour * (weights[i] * (4095.0 / 255));
      }
      for (const double part : {sum.x, sum.y, sum.z})
        rgb.push_back(in_srgb[std::min<std::int64_t>(round_to_int(part), 4095)]);
    }
    return {};
  };
  BERM_TRY(RasterRows<MaterialMix>(ground, grid, {}).for_each(add));
  Result<std::string> picture = encode_picture(rgb, grid.columns, grid.rows, true);
  BERM_TRY(picture);
  return ColourMap{grown(grid.area(), grid.spacing / 2), std::move(*picture)};
}

}  // namespace berm
