#pragma once

#include <array>
#include <string_view>

#include <berm/limits.hpp>
#include <berm/recipe.hpp>

/// The one list of a recipe's keys and their limits. Checking, storing, parsing and printing all
/// walk it: `each_field(part, visit)` calls `visit(key, member, limits)` for each member in turn.
/// The order is that of the stored recipe, and an enumerator is stored as its number.

namespace berm {

/// Of a number, or of each number in a member; and of a list's length.
struct Limits {
  double least = 0;
  double most = 0;
  std::size_t longest = 0;
};

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

template <class T>
inline constexpr bool is_list = false;
template <class T>
inline constexpr bool is_list<std::vector<T>> = true;

template <class T>
inline constexpr bool is_pair = std::is_same_v<T, Vec2>;
template <class T>
inline constexpr bool is_pair<std::array<T, 2>> = true;

inline constexpr std::array<std::string_view, 4> layer_kinds{"noise", "gullies", "curve",
                                                             "terraces"};

inline Layer layer_of_kind(std::size_t kind) {
  return std::array<Layer, 4>{Noise{}, Gullies{}, Curve{}, Terraces{}}[kind];
}

constexpr std::array<std::string_view, 3> names_of(Noise::Shape /*tag*/) {
  return {"fbm", "ridged", "billow"};
}
constexpr std::array<std::string_view, 3> names_of(Noise::Basis /*tag*/) {
  return {"gradient", "simplex", "cellular"};
}
constexpr std::array<std::string_view, 22> names_of(Easing /*tag*/) {
  return {"linear",         "sine_in",         "sine_out",           "sine_in_out",
          "quadratic_in",   "quadratic_out",   "quadratic_in_out",   "cubic_in",
          "cubic_out",      "cubic_in_out",    "quartic_in",         "quartic_out",
          "quartic_in_out", "quintic_in",      "quintic_out",        "quintic_in_out",
          "exponential_in", "exponential_out", "exponential_in_out", "circular_in",
          "circular_out",   "circular_in_out"};
}
constexpr std::array<std::string_view, 3> names_of(InstanceType::Kind /*tag*/) {
  return {"foliage", "mesh", "actor"};
}
constexpr std::array<std::string_view, 3> names_of(InstanceType::Mode /*tag*/) {
  return {"follow", "hide_only", "fixed"};
}
constexpr std::array<std::string_view, 5> names_of(InstanceType::Model /*tag*/) {
  return {"conifer", "broadleaf", "bush", "rock", "post"};
}
inline std::array<std::string_view, ground_class_count> names_of(GroundClass /*tag*/) {
  std::array<std::string_view, ground_class_count> names;
  for (int i = 0; i < ground_class_count; ++i) names[i] = name_of(static_cast<GroundClass>(i));
  return names;
}

namespace recipe_limits {
inline constexpr Limits none{};
inline constexpr Limits share{0, 1};
inline constexpr Limits wavelength{0.01, 10e6};
inline constexpr Limits height{-limits::height, limits::height};
inline constexpr Limits amplitude{0, limits::height};
inline constexpr Limits position{-1e6, 1e6, 10'000};
inline constexpr Limits layers{.longest = 32};
}  // namespace recipe_limits

void each_field(Warp& warp, auto&& visit) {
  visit("wavelength", warp.wavelength, recipe_limits::wavelength);
  visit("distance", warp.distance, recipe_limits::amplitude);
}

void each_field(Mask& mask, auto&& visit) {
  visit("wavelength", mask.wavelength, recipe_limits::wavelength);
  visit("from", mask.from, recipe_limits::share);
  visit("to", mask.to, recipe_limits::share);
}

void each_fractal_field(auto& fractal, auto&& visit) {
  visit("wavelength", fractal.wavelength, recipe_limits::wavelength);
  visit("amplitude", fractal.amplitude, recipe_limits::amplitude);
  visit("octaves", fractal.octaves, Limits{1, 24});
  visit("gain", fractal.gain, recipe_limits::share);
  visit("fade", fractal.fade, recipe_limits::height);
  visit("mask", fractal.mask, recipe_limits::none);
}

void each_field(Noise& noise, auto&& visit) {
  visit("basis", noise.basis, recipe_limits::none);
  visit("shape", noise.shape, recipe_limits::none);
  each_fractal_field(noise, visit);
  visit("lacunarity", noise.lacunarity, Limits{1, 16});
  visit("warp", noise.warp, recipe_limits::none);
}

void each_field(Gullies& gullies, auto&& visit) { each_fractal_field(gullies, visit); }

void each_field(Curve& curve, auto&& visit) {
  visit("points", curve.points, Limits{-limits::height, limits::height, 16});
}

void each_field(Terraces& terraces, auto&& visit) {
  visit("step", terraces.step, Limits{0.01, limits::height});
  visit("tread", terraces.tread, Limits{0, 0.99});
  visit("strength", terraces.strength, recipe_limits::share);
  visit("fade", terraces.fade, recipe_limits::height);
  visit("mask", terraces.mask, recipe_limits::none);
}

void each_field(Landform& landform, auto&& visit) {
  visit("height", landform.height, recipe_limits::height);
  visit("seed", landform.seed, Limits{0, 0x1p64});
  visit("layers", landform.layers, recipe_limits::layers);
}

void each_field(Band& band, auto&& visit) {
  visit("from", band.from, Limits{-1e6, 1e6});
  visit("to", band.to, Limits{-1e6, 1e6});
  visit("edge", band.edge, Limits{0, 1e6});
}

void each_band(auto& rule, auto&& visit) {
  visit("height", rule.height, recipe_limits::none);
  visit("slope", rule.slope, recipe_limits::none);
  visit("biome", rule.biome, recipe_limits::none);
  visit("cluster", rule.cluster, recipe_limits::none);
  visit("room", rule.room, recipe_limits::none);
  visit("path", rule.path, recipe_limits::none);
}

void each_field(Rule& rule, auto&& visit) {
  visit("paint", rule.paint, recipe_limits::none);
  visit("class", rule.ground_class, recipe_limits::none);
  each_band(rule, visit);
}

void each_field(InstanceType& type, auto&& visit) {
  visit("name", type.name, recipe_limits::none);
  visit("kind", type.kind, recipe_limits::none);
  visit("mode", type.mode, recipe_limits::none);
  visit("align", type.align, recipe_limits::share);
  visit("max_tilt", type.max_tilt, Limits{0, 90});
  visit("max_slope", type.max_slope, Limits{0, 90});
  visit("clear_margin", type.clear_margin, Limits{0, 100});
  visit("model", type.model, recipe_limits::none);
  visit("height", type.height, Limits{0.001, 1000});
}

void each_field(Clumps& clumps, auto&& visit) {
  visit("size", clumps.size, Limits{1, 1e6});
  visit("cover", clumps.cover, recipe_limits::share);
}

void each_field(ScatterRule& rule, auto&& visit) {
  visit("type", rule.type, recipe_limits::none);
  visit("spacing", rule.spacing, Limits{0.5, 10e3});
  visit("seed", rule.seed, Limits{0, 0x1p64});
  each_band(rule, visit);
  visit("paint", rule.paint, recipe_limits::none);
  visit("classes", rule.classes, Limits{.longest = ground_class_count});
  visit("clumps", rule.clumps, recipe_limits::none);
  visit("scale", rule.scale, Limits{0.001, 10e3});
  visit("heading", rule.heading, Limits{-360, 360});
  visit("lean", rule.lean, Limits{0, 180});
  visit("offset", rule.offset, recipe_limits::height);
}

void each_field(Cluster& cluster, auto&& visit) {
  visit("centre", cluster.centre, recipe_limits::position);
  visit("radius", cluster.radius, Limits{1, 100e3});
  visit("ground", cluster.ground, recipe_limits::none);
  visit("shift", cluster.shift, recipe_limits::none);
}

void each_field(Room& room, auto&& visit) {
  visit("centre", room.centre, recipe_limits::position);
  visit("size", room.size, Limits{1, 100e3});
  visit("cluster", room.cluster, Limits{0, 1e6});
  visit("tags", room.tags, Limits{.longest = 100});
  visit("doors", room.doors, recipe_limits::position);
}

void each_field(Path& path, auto&& visit) {
  visit("from", path.from, Limits{0, 1e6});
  visit("to", path.to, Limits{0, 1e6});
  visit("width", path.width, Limits{0.1, 1000});
  visit("points", path.points, recipe_limits::position);
}

void each_field(Layout& layout, auto&& visit) {
  visit("clusters", layout.clusters, Limits{.longest = 1000});
  visit("rooms", layout.rooms, Limits{.longest = 10'000});
  visit("paths", layout.paths, Limits{.longest = 30'000});
}

void each_field(LayoutSettings& settings, auto&& visit) {
  visit("clusters", settings.clusters, Limits{1, 100});
  visit("rooms_in_a_cluster", settings.rooms_in_a_cluster, Limits{1, 50});
  visit("room_size", settings.room_size, Limits{4, 1000});
  visit("room_gap", settings.room_gap, Limits{0, 1000});
  visit("cluster_gap", settings.cluster_gap, Limits{0, 1000});
  visit("loops", settings.loops, recipe_limits::share);
  visit("bent_paths", settings.bent_paths, recipe_limits::share);
  visit("roughness", settings.roughness, Limits{0, 0.5});
  visit("path_width", settings.path_width, Limits{0.1, 1000});
}

void each_field(Blend& blend, auto&& visit) {
  visit("margin", blend.margin, Limits{0.1, 10e3});
  visit("easing", blend.easing, recipe_limits::none);
}

void each_field(Rooms& rooms, auto&& visit) {
  visit("layout", rooms.layout, recipe_limits::none);
  visit("generate", rooms.generate, recipe_limits::none);
  visit("cluster", rooms.cluster, recipe_limits::none);
  visit("cluster_shift", rooms.cluster_shift, recipe_limits::none);
  visit("room", rooms.room, recipe_limits::none);
  visit("cluster_blend", rooms.cluster_blend, recipe_limits::none);
  visit("path_blend", rooms.path_blend, recipe_limits::none);
  visit("room_blend", rooms.room_blend, recipe_limits::none);
}

void each_field(Recipe& recipe, auto&& visit) {
  visit("height", recipe.height, recipe_limits::height);
  visit("layers", recipe.layers, recipe_limits::layers);
  visit("biome", recipe.biome, recipe_limits::none);
  visit("rules", recipe.rules, Limits{.longest = 64});
  visit("rooms", recipe.rooms, recipe_limits::none);
  visit("instance_types", recipe.instance_types, Limits{.longest = 256});
  visit("scatters", recipe.scatters, Limits{.longest = 16});
}

/// For messages: "layer 2", of the list "layers".
inline std::string item_of(std::string_view key, std::size_t index) {
  key.remove_suffix(key.ends_with("sses") ? 2 : 1);
  return std::string(key) + ' ' + std::to_string(index + 1);
}

}  // namespace berm
