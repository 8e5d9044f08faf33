#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

/// A user's own textures and models. A world keeps them in its file, each once, however often it is
/// used.

namespace berm {

struct RgbaImage {
  /// 1 to limits::image_side, or both 0.
  int width = 0;
  int height = 0;
  /// Red, green, blue and alpha for each pixel, row by row from the top.
  std::vector<std::uint8_t> rgba{};

  /// One pixel, which stands for an even colour or value.
  static RgbaImage plain(std::uint8_t red, std::uint8_t green, std::uint8_t blue) {
    return {1, 1, {red, green, blue, 255}};
  }

  friend bool operator==(const RgbaImage&, const RgbaImage&) = default;
};

/// What a material looks like. Each image must repeat without a seam. In an edit, whatever is not
/// set stays as it is, and an image with no pixels gives the built-in one back.
struct Textures {
  /// In sRGB.
  std::optional<RgbaImage> albedo{};
  /// In tangent space with green up, as in OpenGL and glTF.
  std::optional<RgbaImage> normal{};
  /// Its green, from 0 for a mirror to 255 for matt.
  std::optional<RgbaImage> roughness{};
  /// The metres from one repeat to the next, across an image (0.01 to 1,000). Its height follows.
  std::optional<double> scale{};

  friend bool operator==(const Textures&, const Textures&) = default;
};

/// Changes the look of a paint layer, a ground class or a Structure::Material. Those that have one
/// name, such as "rock", have one look, and the class "soil" has that of "grass".
struct SetTextures {
  std::string material{};
  Textures textures{};
};

/// A model in metres, with z up and its origin on the ground.
struct TexturedModel {
  /// As glTF has it.
  struct Material {
    std::string name{};
    /// Linear red, green, blue and alpha. It multiplies the albedo and the vertices' colours.
    std::array<float, 4> colour{1, 1, 1, 1};
    float roughness = 1;
    float metalness = 0;
    /// Whatever has less alpha is not drawn; 0 for an opaque material.
    float alpha_cutoff = 0;
    bool is_two_sided = false;
    /// Indices into `images`. The last has roughness as green, and metalness as blue.
    std::optional<std::uint32_t> albedo_image{};
    std::optional<std::uint32_t> normal_image{};
    std::optional<std::uint32_t> surface_image{};

    friend bool operator==(const Material&, const Material&) = default;
  };

  /// Triangles of one material.
  struct Part {
    /// An index into `materials`.
    std::uint32_t material = 0;
    std::vector<std::array<float, 3>> positions{};
    std::vector<std::array<float, 3>> normals{};
    /// From an image's top left corner. These two are each empty, or have one for each vertex.
    std::vector<std::array<float, 2>> uvs{};
    std::vector<std::array<float, 3>> colours{};
    /// Three for each triangle, counter-clockwise from outside.
    std::vector<std::uint32_t> indices{};

    friend bool operator==(const Part&, const Part&) = default;
  };

  /// The parts of 1 to 4 levels of detail, the finest first. An edit may give up to 4; a snapshot's
  /// model has all 4, the last repeated if need be, for the same distances as model_of's.
  std::vector<std::vector<Part>> details{};
  std::vector<Material> materials{};
  std::vector<RgbaImage> images{};

  friend bool operator==(const TexturedModel&, const TexturedModel&) = default;
};

}  // namespace berm
