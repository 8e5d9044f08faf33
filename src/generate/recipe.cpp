#include "generate/recipe.hpp"

#include <cmath>

#include <berm/limits.hpp>

#include "base/require.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

constexpr std::size_t max_layers = 32;
constexpr int max_octaves = 24;
constexpr std::size_t max_curve_points = 16;

/// The least distance between two heights that a recipe divides by.
constexpr double least_run = 0.001;

template <class Fractal>
Result<void> validate_fractal(const Fractal& fractal) {
  BERM_TRY(require_range("\"wavelength\"", fractal.wavelength, 0.01, 10e6));
  BERM_TRY(require_range("\"amplitude\"", fractal.amplitude, 0, limits::height));
  BERM_TRY(require_range("\"octaves\"", fractal.octaves, 1, max_octaves));
  BERM_TRY(require_range("\"gain\"", fractal.gain, 0, 1));
  if (!fractal.fade) return {};
  const auto [from, to] = *fractal.fade;
  BERM_TRY(require_height("\"fade\"", from));
  BERM_TRY(require_height("\"fade\"", to));
  if (std::abs(to - from) < least_run)
    return fail("\"fade\" starts and ends at {}; give two heights", from);
  return {};
}

Result<void> validate_layer(const Noise& noise) {
  BERM_TRY(require_range("\"shape\"", static_cast<int>(noise.shape), 0, 2));
  BERM_TRY(require_range("\"lacunarity\"", noise.lacunarity, 1, 16));
  return validate_fractal(noise);
}

Result<void> validate_layer(const Gullies& gullies) { return validate_fractal(gullies); }

Result<void> validate_layer(const Curve& curve) {
  BERM_TRY(require_range("the number of \"points\"", static_cast<double>(curve.points.size()), 2,
                         max_curve_points));
  for (std::size_t i = 0; i < curve.points.size(); ++i) {
    for (const double height : curve.points[i]) {
      BERM_TRY(require_height(fmt::format("point {}", i + 1), height));
    }
    if (i > 0 && curve.points[i][0] - curve.points[i - 1][0] < least_run) {
      return fail("point {} does not start above point {}; list them from low to high", i + 1, i);
    }
  }
  return {};
}

template <class Fractal>
void write_fractal(const Fractal& fractal, ByteWriter& out) {
  out.put(fractal.wavelength, fractal.amplitude, fractal.gain);
  out.put_count(fractal.octaves);
  out.put_count(fractal.fade ? 1 : 0);
  if (fractal.fade) out.put((*fractal.fade)[0], (*fractal.fade)[1]);
}

template <class Fractal>
Fractal read_fractal(ByteReader& in) {
  Fractal fractal;
  in.get_into(fractal.wavelength, fractal.amplitude, fractal.gain);
  fractal.octaves = static_cast<int>(in.get_count());
  if (in.get_count() != 0) fractal.fade = {in.get<double>(), in.get<double>()};
  return fractal;
}

void write_layer(const Noise& noise, ByteWriter& out) {
  write_fractal(noise, out);
  out.put(static_cast<std::uint8_t>(noise.shape), noise.lacunarity);
}

void write_layer(const Gullies& gullies, ByteWriter& out) { write_fractal(gullies, out); }

void write_layer(const Curve& curve, ByteWriter& out) {
  out.put_count(curve.points.size());
  for (const auto& [before, after] : curve.points) out.put(before, after);
}

/// A layer's kind is stored as its index in Layer, so new kinds go at the end.
Layer read_layer(ByteReader& in) {
  switch (in.get_count()) {
    case 0: {
      auto noise = read_fractal<Noise>(in);
      noise.shape = static_cast<Noise::Shape>(in.get<std::uint8_t>());
      noise.lacunarity = in.get<double>();
      return noise;
    }
    case 1:
      return read_fractal<Gullies>(in);
    case 2: {
      Curve curve;
      curve.points.resize(in.get_size());
      for (auto& [before, after] : curve.points) in.get_into(before, after);
      return curve;
    }
    default:
      in.reject();
      return {};
  }
}

}  // namespace

Result<void> validate(const Recipe& recipe) {
  BERM_TRY(require_height("\"height\"", recipe.height));
  if (recipe.layers.size() > max_layers) {
    return fail("the recipe has {} layers; the limit is {}", recipe.layers.size(), max_layers);
  }
  for (std::size_t i = 0; i < recipe.layers.size(); ++i) {
    const Result<void> valid =
        std::visit([](const auto& layer) { return validate_layer(layer); }, recipe.layers[i]);
    if (!valid) return within(fmt::format("layer {}", i + 1), valid.error());
  }
  return {};
}

void write_recipe(const Recipe& recipe, ByteWriter& out) {
  out.put(recipe.height);
  out.put_count(recipe.layers.size());
  for (const Layer& layer : recipe.layers) {
    out.put_count(layer.index());
    std::visit([&](const auto& kind) { write_layer(kind, out); }, layer);
  }
}

Recipe read_recipe(ByteReader& in) {
  Recipe recipe{.height = in.get<double>()};
  for (std::size_t left = in.get_size(); left > 0 && !in.failed(); --left)
    recipe.layers.push_back(read_layer(in));
  return recipe;
}

}  // namespace berm
