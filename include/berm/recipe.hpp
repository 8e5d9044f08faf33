#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <berm/band.hpp>
#include <berm/ground.hpp>
#include <berm/instances.hpp>
#include <berm/layers.hpp>
#include <berm/layout.hpp>
#include <berm/result.hpp>

namespace berm {

/// Paints and classifies the ground where it is within all of some bands. Rules see the ground as
/// it was made, and edits go over what they give.
struct Rule {
  /// A paint layer, which the world gains if it lacks it; empty for none.
  std::string paint{};
  /// For cells where the rule has at least half of its effect.
  std::optional<GroundClass> ground_class{};
  /// In metres, and in degrees.
  std::optional<Band> height{};
  std::optional<Band> slope{};
  /// The parts of a Context.
  std::optional<Band> biome{};
  std::optional<Band> cluster{};
  std::optional<Band> room{};
  std::optional<Band> path{};
};

/// Ground, as data: a level plain, or imported samples, and then each layer in turn.
struct Recipe {
  /// Of the plain, in metres.
  double height = 0;
  /// At most 32.
  std::vector<Layer> layers{};
  /// Not a height: it is held to 0..1, for masks, rules and Context::biome.
  std::optional<Landform> biome{};
  /// At most 64. Each goes over those before it.
  std::vector<Rule> rules{};
  /// Carves a layout into the ground that the layers make.
  std::optional<Rooms> rooms{};
  /// The types that the world starts with.
  std::vector<InstanceType> instance_types{};
  /// At most 16. They fill all of the ground as it was made, and cost no storage until edited.
  std::vector<ScatterRule> scatters{};
};

/// A ready recipe: "flat", "hills", "alpine" or "rooms".
Result<Recipe> preset(std::string_view name);

/// Adds woods, bushes and boulders that suit the presets, and keep off a layout's rooms and paths.
Recipe with_foliage(Recipe recipe);

}  // namespace berm
