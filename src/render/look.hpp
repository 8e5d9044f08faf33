#pragma once

#include <array>
#include <cstdint>

#include <berm/scene.hpp>

namespace berm {

/// What a vertex of a mesh is made of, as shade.glsl takes it. Each byte is a share of 255.
struct Look {
  static constexpr std::uint8_t of_instance = 32;

  static Look of(Structure::Material material);
  /// Its tint is the square root of the colour, and 255 if it is leafy.
  static Look of(const InstanceType& type, const std::array<float, 3>& colour);
  /// A plain colour.
  static Look of(DebugLook look, const StreamedTile& tile, std::size_t vertex);

  /// The last is, for a structure, one more than its material, and for an instance `of_instance`.
  std::array<std::uint8_t, 4> earthworks;
  std::array<std::uint8_t, 4> coats;
  std::array<std::uint8_t, 4> tint;
};

}  // namespace berm
