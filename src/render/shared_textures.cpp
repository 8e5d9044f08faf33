#include "render/shared_textures.hpp"

#include <berm/look.hpp>

#include "base/try.hpp"

namespace berm {

gl::Texture upload_repeating(int width, int height, int layers,
                             std::span<const std::uint8_t> rgba) {
  gl::Texture texture = gl::Texture::make(GL_RGBA8, width, height, layers, rgba.data());
  glGenerateMipmap(texture.target);
  texture.set(GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  texture.set(GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) texture.set(axis, GL_REPEAT);
  return texture;
}

Result<bool> SharedTextures::follow(const Snapshot& ground) {
  const Hash look = look_hash(ground);
  if (look == look_) return false;
  const auto upload = [](const LookTexture& texture) {
    return upload_repeating(texture.width, texture.height, texture.layers, texture.rgba);
  };
  const Result<LookTexture> art = art_texture(ground);
  BERM_TRY(art);
  const Result<std::vector<float>> palette = palette_texture(ground);
  BERM_TRY(palette);
  if (!patterns_) patterns_.emplace(upload(pattern_texture()));
  art_.emplace(upload(*art));
  palette_.emplace(
      gl::Texture::make(GL_RGBA32F, palette_width, palette_height, 0, palette->data()));
  look_ = look;
  return true;
}

void SharedTextures::bind(const gl::Program& program) const {
  if (!patterns_ || !art_ || !palette_) return;
  program.set("berm_patterns", *patterns_, 13);
  program.set("berm_art", *art_, 14);
  program.set("berm_palette", *palette_, 15);
}

}  // namespace berm
