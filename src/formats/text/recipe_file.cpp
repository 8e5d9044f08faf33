#include <fmt/ranges.h>

#include <berm/text.hpp>

#include "formats/text/operations.hpp"

namespace berm {
namespace {

/// In the order of Layer, and of Noise::Shape.
constexpr std::array<std::string_view, 3> kinds{"noise", "gullies", "curve"};
constexpr std::array<std::string_view, 3> shapes{"fbm", "ridged", "billow"};

template <class Fractal>
Fractal read_fractal(Fields& fields) {
  Fractal fractal;
  fields.optional("wavelength", fractal.wavelength);
  fields.optional("amplitude", fractal.amplitude);
  fields.optional("octaves", fractal.octaves);
  fields.optional("gain", fractal.gain);
  fields.optional("fade", fractal.fade);
  return fractal;
}

Layer read_noise_layer(Fields& fields) { return read_noise(fields); }

Layer read_gullies(Fields& fields) { return read_fractal<Gullies>(fields); }

Layer read_curve(Fields& fields) {
  Curve curve;
  fields.required("points", curve.points);
  return curve;
}

Result<Layer> read_layer(const Json& json) {
  if (!json.is_object()) return must_be(json, R"(an object such as {"kind": "noise", ...})");
  Fields fields(json);
  const Result<std::size_t> kind = fields.choice("kind", kinds);
  BERM_TRY(kind);
  Layer layer = std::array{read_noise_layer, read_gullies, read_curve}[*kind](fields);
  BERM_TRY(fields.finish());
  return layer;
}

template <class Fractal>
std::string format_fractal(const Fractal& fractal) {
  return fmt::format(R"("wavelength": {}, "amplitude": {}, "octaves": {}, "gain": {}{})",
                     fractal.wavelength, fractal.amplitude, fractal.octaves, fractal.gain,
                     fractal.fade ? fmt::format(R"(, "fade": {})", *fractal.fade) : "");
}

std::string format_keys(const Noise& noise) {
  return fmt::format(R"("shape": "{}", {}, "lacunarity": {})",
                     shapes[static_cast<std::size_t>(noise.shape) % shapes.size()],
                     format_fractal(noise), noise.lacunarity);
}

std::string format_keys(const Gullies& gullies) { return format_fractal(gullies); }

std::string format_keys(const Curve& curve) { return fmt::format(R"("points": {})", curve.points); }

}  // namespace

Noise read_noise(Fields& fields) {
  auto noise = read_fractal<Noise>(fields);
  fields.optional("lacunarity", noise.lacunarity);
  fields.choice("shape", shapes, noise.shape, false);
  return noise;
}

Result<Recipe> parse_recipe(std::string_view json) {
  const Result<Json> document = parse_json(json);
  BERM_TRY(document);
  if (!document->is_object())
    return must_be(*document, R"(a recipe: {"height": ..., "layers": [...]})");
  Recipe recipe;
  Fields fields(*document);
  fields.optional("height", recipe.height);
  const Json* layers = fields.find("layers");
  BERM_TRY(fields.finish());
  if (layers == nullptr) return recipe;
  if (!layers->is_array()) return fail("\"layers\" {}", must_be(*layers, "a list in [ ]").message);
  for (const Json& item : *layers) {
    Result<Layer> layer = read_layer(item);
    if (!layer) return within(fmt::format("layer {}", recipe.layers.size() + 1), layer.error());
    recipe.layers.push_back(std::move(*layer));
  }
  return recipe;
}

std::string format_recipe(const Recipe& recipe) {
  std::vector<std::string> lines;
  for (const Layer& layer : recipe.layers) {
    const std::string keys = std::visit([](const auto& kind) { return format_keys(kind); }, layer);
    lines.push_back(fmt::format("\n    {{\"kind\": \"{}\", {}}}", kinds[layer.index()], keys));
  }
  return fmt::format("{{\n  \"height\": {},\n  \"layers\": [{}{}]\n}}\n", recipe.height,
                     fmt::join(lines, ","), lines.empty() ? "" : "\n  ");
}

}  // namespace berm
