#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <glm/vec4.hpp>

#include <berm/feature.hpp>
#include <berm/instances.hpp>
#include <berm/stream.hpp>

namespace berm {

/// What a vertex is made of, as materials.glsl takes it. Each byte is a share of 255.
struct Look {
  static constexpr std::uint8_t of_instance = 32;

  /// Formation, cut and fill; and for a structure, one more than its material, or for an instance
  /// `of_instance`.
  std::array<std::uint8_t, 4> earthworks;
  /// Dirt, rock, sand and snow, which have materials of their own.
  std::array<std::uint8_t, 4> coats;
  /// Anything else: its colour times its share, and its share.
  std::array<std::uint8_t, 4> tint;
};

/// Turns paint and classes into looks. Paint lies over class, and the first layer is no paint at
/// all.
class Palette {
 public:
  explicit Palette(std::span<const std::string> layers);

  /// `classes` are those of the four cells about the vertex.
  Look look_of(const PaintMix& paint, const std::array<GroundClass, 4>& classes) const;

  static Look look_of(Structure::Material material);
  /// Its tint is the square root of the colour, and 255 if it is leafy.
  static Look look_of(const InstanceType& type, const std::array<float, 3>& colour);
  /// A plain colour.
  static Look look_of(DebugLook look, const StreamedTile& tile, std::size_t vertex);

 private:
  struct Pigment {
    glm::vec4 earthworks{};
    glm::vec4 coats{};
    glm::vec4 tint{};

    static Pigment named(std::string_view name);
    void add(const Pigment& other, float share);
  };

  /// For every value of a byte.
  std::vector<Pigment> layers_;
  std::vector<Pigment> classes_;
};

}  // namespace berm
