#pragma once

#include <optional>

#include <berm/snapshot.hpp>

#include "render/gl.hpp"

namespace berm {

/// With mipmaps, and repeating.
gl::Texture upload_repeating(int width, int height, int layers, std::span<const std::uint8_t> rgba);

/// The three textures of shaders/patterns.glsl.
class SharedTextures {
 public:
  /// Takes a snapshot's, and says whether its look differs from the last.
  Result<bool> follow(const Snapshot& ground);

  bool empty() const { return !palette_; }
  /// Gives them to a program that is in use, on the three highest of 16 units.
  void bind(const gl::Program& program) const;

 private:
  Hash look_;
  std::optional<gl::Texture> patterns_;
  std::optional<gl::Texture> art_;
  std::optional<gl::Texture> palette_;
};

}  // namespace berm
