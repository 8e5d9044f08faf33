#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <berm/ground.hpp>

/// A material is what paint layers and ground classes of one name have in common: their look.

namespace berm {

/// The numbers of those that every world has. shaders/materials.glsl has them too.
namespace material {
enum : std::uint16_t {  // NOLINT(performance-enum-size): paint layers go on from these, past 255.
  grass,
  dirt,
  rock,
  sand,
  snow,
  gravel,
  mud,
  ice,
  paved,
  formation,
  cut,
  fill
};
}  // namespace material

inline constexpr std::array<std::string_view, 12> usual_materials{
    "grass", "dirt", "rock",  "sand",      "snow", "gravel",
    "mud",   "ice",  "paved", "formation", "cut",  "fill"};

/// See Snapshot::ground_materials.
std::vector<std::string> materials_for(std::span<const std::string> paint_layers);

/// The number of each layer's material.
std::vector<std::uint16_t> materials_of(std::span<const std::string> paint_layers);

std::uint16_t material_of(GroundClass ground_class);

}  // namespace berm
