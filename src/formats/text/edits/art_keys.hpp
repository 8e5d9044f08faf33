#pragma once

#include <charconv>

#include "base/spelling.hpp"
#include "base/units.hpp"
#include "formats/text/edits/value_forms.hpp"

/// The keys that name textures and models.

namespace berm {

/// Of "#rrggbb"; nothing for any other text.
inline std::optional<RgbaImage> plain_image_of(std::string_view text) {
  RgbaImage image = RgbaImage::plain(0, 0, 0);
  bool is_sound = text.size() == 7 && text.starts_with('#');
  for (std::size_t part = 0; is_sound && part < 3; ++part) {
    const char* digits = &text[1 + 2 * part];
    is_sound = std::from_chars(digits, digits + 2, image.rgba[part], 16).ptr == digits + 2;
  }
  return is_sound ? std::optional(image) : std::nullopt;
}

/// A file, a colour, or null for the built-in one.
using ImageText = std::optional<std::string>;

inline Omissible<ImageText> text_of_image(EditKeys& keys, const std::optional<RgbaImage>& image) {
  if (!image) return {};
  if (*image == RgbaImage{}) return {ImageText()};
  const std::vector<std::uint8_t>& rgba = image->rgba;
  if (rgba.size() != 4 || *image != RgbaImage::plain(rgba[0], rgba[1], rgba[2])) {
    keys.refuse_arrays();
    return {};
  }
  return {fmt::format("#{:02x}{:02x}{:02x}", rgba[0], rgba[1], rgba[2])};
}

inline void take_image(EditKeys& keys, const Omissible<ImageText>& text,
                       std::optional<RgbaImage>& image) {
  if (!text.given) return;
  const ImageText& name = *text.given;
  image = name ? plain_image_of(*name) : RgbaImage{};
  if (image || !name) return;
  if (name->starts_with('#') && name->find('.') == std::string::npos)
    keys.refuse(fail(R"({} is no colour; write it as "#rrggbb")", quote(*name)));
  keys.read_file(image.emplace(), [&](const EditSources& sources) {
    const std::filesystem::path file = keys.path_of(*name);
    return sources.readers.image ? sources.readers.image(file) : lacks_reader(file);
  });
}

/// It comes after the edit's other keys, since it may read files.
inline void declare_textures(EditKeys& keys, Textures& textures) {
  Omissible<ImageText> albedo = text_of_image(keys, textures.albedo);
  Omissible<ImageText> normal = text_of_image(keys, textures.normal);
  Omissible<std::optional<std::variant<double, std::string>>> roughness;
  if (const Omissible<ImageText> text = text_of_image(keys, textures.roughness); text.given)
    roughness.given.emplace(*text.given);
  keys.optional("albedo", albedo,
                R"(A picture of its colours, or one colour as "#rrggbb". Null takes it away.)");
  keys.optional("normal", normal, "A normal map, with green up as in OpenGL. Null takes it away.");
  keys.optional("roughness", roughness, "From 0 for a mirror to 1 for matt, or a picture of that.",
                edit_limits::share);
  keys.optional("scale", textures.scale, "The metres from one repeat of its pictures to the next.",
                {0.01, 1000});
  take_image(keys, albedo, textures.albedo);
  take_image(keys, normal, textures.normal);
  if (!roughness.given) return;
  const auto* given = *roughness.given ? &**roughness.given : nullptr;
  if (const double* share = std::get_if<double>(given)) {
    if (*share < 0 || *share > 1)
      keys.refuse(fail("\"roughness\" is {}; it must be from 0 to 1", *share));
    const auto byte = static_cast<std::uint8_t>(round_to_int(std::clamp(*share, 0.0, 1.0) * 255));
    textures.roughness = RgbaImage::plain(byte, byte, byte);
  } else {
    take_image(keys, {given != nullptr ? ImageText(std::get<std::string>(*given)) : ImageText()},
               textures.roughness);
  }
}

inline void declare_keys(EditKeys& keys, AddPaintLayer& layer) {
  keys.required("name", layer.name, "The layer's name.");
  declare_textures(keys, layer.textures);
}

inline void declare_keys(EditKeys& keys, SetTextures& set) {
  keys.required("name", set.material, "A paint layer, a ground class or a structure's material.");
  declare_textures(keys, set.textures);
}

/// It comes after the edit's other keys.
inline void declare_model_file(EditKeys& keys, std::optional<TexturedModel>& model) {
  Omissible<std::optional<std::variant<std::string, std::vector<std::string>>>> names;
  if (model && !model->details.empty()) keys.refuse_arrays();
  if (model) names.given.emplace();
  keys.optional(
      "model_file", names,
      "A .glb, or up to four from the finest to the coarsest. Null gives the built-in model back.");
  if (!names.given) return;
  model.emplace();
  if (!*names.given) return;
  const auto& given = **names.given;
  const auto* list = std::get_if<std::vector<std::string>>(&given);
  std::vector<std::filesystem::path> files;
  for (const std::string& name :
       list != nullptr ? *list : std::vector{std::get<std::string>(given)})
    files.push_back(keys.path_of(name));
  keys.read_file(*model, [&](const EditSources& sources) {
    const auto& read = sources.readers.model;
    return read ? read(files, sources.settings.host.log)
                : lacks_reader(files.empty() ? "" : files.front());
  });
}

}  // namespace berm
