#include "render/block_scene.hpp"

#include <algorithm>
#include <cstddef>
#include <numeric>

#include <glm/gtc/color_space.hpp>

#include "base/try.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

struct BlockVertex {
  std::array<float, 3> position;
  /// And its light.
  std::array<std::int8_t, 4> normal;
  std::array<float, 2> uv;
  /// Its layer and its type.
  std::array<std::uint16_t, 2> look;
};

/// Also in block_vertex.glsl.
constexpr std::size_t types_in_a_row = 128;

/// After those of shade.glsl.
constexpr int first_block_unit = 10;

/// The texels of all layers together, at most.
constexpr std::size_t most_texels = std::size_t{1} << 26U;

/// Takes the nearest pixel, which keeps a small tile's squares sharp.
void append_resized(const TilePixels& tile, int size, std::vector<std::uint8_t>& rgba) {
  const auto nearest = [&](int at) { return (2 * at + 1) * tile.size / (2 * size); };
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) {
      const auto pixel =
          tile.rgba.begin() + std::ptrdiff_t{4} * (nearest(y) * tile.size + nearest(x));
      rgba.insert(rgba.end(), pixel, pixel + 4);
    }
  }
}

const BlockAnimation* animation_of(const BlockType& type, const BlockSet& set) {
  const auto found = std::ranges::find(set.animations, type.animation, &BlockAnimation::name);
  return found != set.animations.end() ? &*found : nullptr;
}

BlockTexture texture_of(const BlockType& type, int tile, const BlockSet& set) {
  const auto atlas = std::ranges::find(set.atlases, type.atlas, &AtlasInfo::name);
  return {static_cast<std::uint16_t>(atlas != set.atlases.end() ? atlas - set.atlases.begin() : 0),
          static_cast<std::uint16_t>(tile)};
}

}  // namespace

Result<void> BlockScene::add(const StreamedChunk& chunk) {
  snapshot_ = chunk.snapshot;
  ++changes_;
  is_animated_ = is_animated_ || chunk.meshes.animated;
  used_types_.resize(std::max(used_types_.size(), chunk.snapshot.block_set().types.size()));
  for (const std::optional<BlockMesh>* mesh : {&chunk.meshes.still, &chunk.meshes.animated}) {
    if (*mesh) chunks_.emplace(chunk.key, upload(**mesh));
  }
  return gl::check_errors();
}

std::uint16_t BlockScene::layer_of(BlockTexture texture) {
  return layers_.try_emplace(texture, static_cast<std::uint16_t>(layers_.size())).first->second;
}

BlockScene::Part BlockScene::upload(const BlockMesh& mesh) {
  const auto packed = [](float share) { return static_cast<std::int8_t>(share * 127); };
  std::vector<BlockVertex> vertices(mesh.positions.size());
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const auto [x, y, z] = mesh.normals[i];
    const bool is_as_before = i > 0 && mesh.textures[i] == mesh.textures[i - 1];
    vertices[i] = {
        mesh.positions[i],
        {packed(x), packed(y), packed(z), static_cast<std::int8_t>(mesh.light[i] / 2)},
        mesh.uvs[i],
        {is_as_before ? vertices[i - 1].look[0] : layer_of(mesh.textures[i]), mesh.types[i]}};
    used_types_[mesh.types[i]] = true;
  }
  Part part{gl::make_vertex_array(),
            gl::make_buffer(GL_ARRAY_BUFFER, std::as_bytes(std::span(vertices))),
            gl::make_buffer(GL_ELEMENT_ARRAY_BUFFER, std::as_bytes(std::span(mesh.indices))),
            mesh.counts, mesh.origin};
  constexpr GLsizei stride = sizeof(BlockVertex);
  gl::describe_attribute(0, 3, GL_FLOAT, offsetof(BlockVertex, position), stride);
  gl::describe_attribute(1, 4, GL_BYTE, offsetof(BlockVertex, normal), stride);
  gl::describe_attribute(2, 2, GL_FLOAT, offsetof(BlockVertex, uv), stride);
  glEnableVertexAttribArray(3);
  glVertexAttribIPointer(3, 2, GL_UNSIGNED_SHORT, stride,
                         gl::at_offset(offsetof(BlockVertex, look)));
  return part;
}

Result<void> BlockScene::prepare(Vec3 eye, std::uint64_t phase) {
  in_order_.clear();
  if (!snapshot_) return {};
  const Snapshot& snapshot = *snapshot_;
  const BlockSet& set = snapshot.block_set();
  chunk_size_ = static_cast<float>(set.grid.size * chunk_blocks);
  for (auto& [key, part] : chunks_) {
    part.offset = to_glm(part.origin - eye);
    in_order_.push_back(&part);
  }
  std::ranges::stable_sort(
      in_order_, {}, [&](const Part* part) { return glm::length(part->offset + chunk_size_ / 2); });
  upload_types(set, phase);
  if (uploaded_ == std::pair(layers_.size(), set.atlases)) return {};
  uploaded_ = {layers_.size(), set.atlases};
  return upload_tiles(snapshot);
}

void BlockScene::upload_types(const BlockSet& set, std::uint64_t phase) {
  const std::size_t rows = used_types_.size() / types_in_a_row + 1;
  std::vector<glm::vec4> table(2 * types_in_a_row * rows);
  for (std::size_t index = 0; index < std::min(used_types_.size(), set.types.size()); ++index) {
    if (!used_types_[index]) continue;
    const BlockType& type = set.types[index];
    const auto [red, green, blue, alpha] = type.colour;
    table[2 * index] = glm::convertSRGBToLinear(glm::vec4(red, green, blue, alpha) / 255.0F);
    table[2 * index + 1] = {type.glow, -1, 0, 0};
    if (const BlockAnimation* animation = animation_of(type, set)) {
      for (const std::optional<int>& frame : animation->frames)
        layer_of(texture_of(type, frame.value_or(0), set));
      const std::optional<int> frame = animation->frame_at(phase);
      table[2 * index + 1].y = frame ? layer_of(texture_of(type, *frame, set)) : -2.0F;
    }
  }
  types_.emplace(gl::Texture::make(GL_RGBA32F, 2 * types_in_a_row, static_cast<int>(rows)));
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 2 * types_in_a_row, static_cast<int>(rows), GL_RGBA,
                  GL_FLOAT, table.data());
}

Result<void> BlockScene::upload_tiles(const Snapshot& snapshot) {
  GLint most_layers = 0;
  glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &most_layers);
  if (std::ssize(layers_) > most_layers) {
    return fail(ErrorCode::limit,
                "the blocks show {} different tiles, and this OpenGL driver can hold {}",
                layers_.size(), most_layers);
  }
  // A tile that an undo has taken away stays blank.
  const std::vector<AtlasInfo>& atlases = snapshot.block_set().atlases;
  std::vector<TilePixels> tiles(layers_.size(), {1, {0, 0, 0, 0}});
  int size = 1;
  for (const auto& [texture, layer] : layers_) {
    if (texture.atlas >= atlases.size() || texture.tile >= atlases[texture.atlas].tiles) continue;
    Result<TilePixels> tile = snapshot.block_texture(texture);
    BERM_TRY(tile);
    size = std::max(size, tile->size);
    tiles[layer] = std::move(*tile);
  }
  while (tiles.size() * size * size > most_texels) size /= 2;
  std::vector<std::uint8_t> rgba;
  for (const TilePixels& tile : tiles) append_resized(tile, size, rgba);
  const gl::Texture& made = tiles_.emplace(
      gl::Texture::make(GL_SRGB8_ALPHA8, size, size, static_cast<int>(tiles.size()), rgba.data()));
  glGenerateMipmap(made.target);
  made.set(GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) made.set(axis, GL_REPEAT);
  return gl::check_errors();
}

void BlockScene::draw(const gl::Program& program, const glm::mat4& to_clip, Opacity opacity) const {
  if (!tiles_ || !types_) return;
  const auto pass = static_cast<std::size_t>(opacity);
  program.use();
  program.set("to_clip", to_clip);
  program.set("block_tiles", *tiles_, first_block_unit);
  program.set("block_types", *types_, first_block_unit + 1);
  program.set("least_alpha", std::array{0.0F, 0.5F, 0.004F}[pass]);
  glEnable(GL_CULL_FACE);
  for (std::size_t i = 0; i < in_order_.size(); ++i) {
    const Part& part = *in_order_[opacity == Opacity::blended ? in_order_.size() - 1 - i : i];
    if (part.counts[pass] == 0 || is_outside(part.offset, part.offset + chunk_size_, to_clip))
      continue;
    program.set("offset", part.offset);
    glBindVertexArray(part.array.id());
    const std::size_t first =
        std::accumulate(part.counts.begin(), part.counts.begin() + pass, std::size_t{0});
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(part.counts[pass]), GL_UNSIGNED_INT,
                   gl::at_offset(first * sizeof(std::uint32_t)));
  }
  glDisable(GL_CULL_FACE);
}

void BlockScene::draw_solid(const gl::Program& program, const glm::mat4& to_clip) const {
  draw(program, to_clip, Opacity::opaque);
  draw(program, to_clip, Opacity::cut_out);
}

void BlockScene::draw_blended(const gl::Program& program, const glm::mat4& to_clip) const {
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  draw(program, to_clip, Opacity::blended);
  glDisable(GL_BLEND);
}

bool BlockScene::has_blended() const {
  return std::ranges::any_of(in_order_, [](const Part* part) { return part->counts.back() > 0; });
}

DepthRange BlockScene::depth_range() const {
  DepthRange range;
  for (const Part* part : in_order_)
    range.add(DepthRange::of(part->offset, part->offset + chunk_size_));
  return range;
}

}  // namespace berm
