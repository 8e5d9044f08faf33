#pragma once

#include <array>
#include <string_view>

#include <berm/art.hpp>

#include "art/patterns.hpp"

namespace berm {

/// A built-in material is a pattern in the colour that albedo_of gives.
struct BuiltInLook {
  Pattern pattern = Pattern::earth;
  /// As in Textures.
  double scale = 3;
  /// The share of the pattern's slopes that it has.
  double bumpiness = 1;
};

BuiltInLook built_in_look(std::string_view material);

/// A built-in colour, as bright as textures usually are; see shaders/patterns.glsl.
std::array<double, 3> toned_up(std::array<double, 3> albedo);

/// A built-in look as images, with all four parts set.
Textures built_in_textures(std::string_view material);

}  // namespace berm
