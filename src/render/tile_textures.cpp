#include "render/tile_textures.hpp"

namespace berm {
namespace {

constexpr std::uint8_t zero_texel = 0;

}  // namespace

TileTextures::TileTextures(const TileImages& images)
    : spacing(static_cast<float>(images.spacing)),
      heights(gl::Texture::make(GL_R32F, TileImages::posts, TileImages::posts, 0,
                                images.heights.data())),
      normals(gl::Texture::make(GL_RG8, TileImages::posts, TileImages::posts, 0,
                                images.normals.data())) {
  normals.filter();
  if (!images.classes.empty()) {
    classes.emplace(gl::Texture::make(GL_R8, TileImages::class_cells, TileImages::class_cells, 0,
                                      images.classes.data()));
  }
  if (!images.earthworks.empty()) {
    earthworks
        .emplace(gl::Texture::make(GL_RG8, TileImages::posts, TileImages::posts, 0,
                                   images.earthworks.data()))
        .filter();
  }
  if (!images.holes.empty())
    holes.emplace(gl::Texture::make(GL_R8, tile_cells, tile_cells, 0, images.holes.data()));
  if (images.layers.empty()) return;
  const auto count = static_cast<int>(images.layers.size());
  layers.emplace(gl::Texture::make(GL_R8, count, 1, 0, images.layers.data()));
  paint
      .emplace(gl::Texture::make(GL_R8, TileImages::posts, TileImages::posts, count,
                                 images.paint.data()))
      .filter();
}

TileGrid::TileGrid()
    : array_(gl::make_vertex_array()),
      indices_(gl::make_buffer(GL_ELEMENT_ARRAY_BUFFER,
                               std::as_bytes(std::span<const std::uint16_t>(tile_grid())))),
      blank_(gl::Texture::make(GL_R8, 1, 1, 0, &zero_texel)),
      blank_layers_(gl::Texture::make(GL_R8, 1, 1, 1, &zero_texel)) {}

void TileGrid::draw(const Programs& programs, bool is_shadow, const glm::mat4& to_clip,
                    const TileTextures& tile, glm::vec3 offset) const {
  const bool is_plain_shadow = is_shadow && !tile.holes;
  const std::size_t kind = tile.holes ? 2 : tile.classes || tile.paint || tile.earthworks ? 1 : 0;
  const gl::Program& program = is_plain_shadow ? programs.tile_shadow : programs.tiles[kind];
  program.use();
  program.set("to_clip", to_clip);
  program.set("offset", offset);
  program.set("spacing", tile.spacing);
  program.set("inside", tile.morph.inside);
  const auto [west, east, south, north] = tile.morph.edges;
  program.set("edges", glm::vec4(west, east, south, north));
  program.set("heights", tile.heights, 0);
  if (!is_plain_shadow) program.set("normals", tile.normals, 1);
  if (!is_plain_shadow && kind > 0) {
    program.set("classes", tile.classes ? *tile.classes : blank_, 2);
    program.set("holes", tile.holes ? *tile.holes : blank_, 3);
    program.set("layers", tile.layers ? *tile.layers : blank_, 4);
    program.set("paint", tile.paint ? *tile.paint : blank_layers_, 5);
    program.set("earthworks", tile.earthworks ? *tile.earthworks : blank_, 6);
  }
  glBindVertexArray(array_.id());
  glDrawElements(GL_TRIANGLES, 6 * tile_cells * tile_cells, GL_UNSIGNED_SHORT, nullptr);
}

}  // namespace berm
