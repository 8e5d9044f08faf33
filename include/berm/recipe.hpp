#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <berm/ground.hpp>
#include <berm/layers.hpp>
#include <berm/layout.hpp>
#include <berm/result.hpp>

namespace berm {

/// A range of values, and how far beyond each end its effect takes to die away.
struct Band {
  double from = -1e6;
  double to = 1e6;
  double edge = 0;
};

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
};

/// A ready recipe: "flat", "hills", "alpine" or "rooms".
Result<Recipe> preset(std::string_view name);

}  // namespace berm
