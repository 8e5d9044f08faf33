#pragma once

#include <optional>

#include <berm/tile_images.hpp>

#include "render/programs.hpp"

namespace berm {

/// One tile of images in OpenGL's memory.
struct TileTextures {
  explicit TileTextures(const TileImages& images);

  float spacing;
  gl::Texture heights;
  gl::Texture normals;
  std::optional<gl::Texture> classes{};
  std::optional<gl::Texture> earthworks{};
  std::optional<gl::Texture> holes{};
  std::optional<gl::Texture> layers{};
  std::optional<gl::Texture> paint{};
  TileMorph morph{};
};

/// What all tiles of images are drawn with.
class TileGrid {
 public:
  TileGrid();

  /// `offset` is from the eye to the tile's origin.
  void draw(const Programs& programs, bool is_shadow, const glm::mat4& to_clip,
            const TileTextures& tile, glm::vec3 offset) const;

 private:
  gl::Object array_;
  gl::Object indices_;
  /// They stand for images that are empty.
  gl::Texture blank_;
  gl::Texture blank_layers_;
};

}  // namespace berm
