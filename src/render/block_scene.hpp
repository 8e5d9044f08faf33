#pragma once

#include <map>
#include <optional>

#include <berm/stream.hpp>

#include "render/gl.hpp"
#include "render/space.hpp"

namespace berm {

/// Chunks in OpenGL's memory. Each tile that they show is a layer of one texture, and a table by
/// type gives the shader their frames.
class BlockScene {
 public:
  Result<void> add(const StreamedChunk& chunk);
  void remove(ChunkKey key) { changes_ += chunks_.erase(key); }
  /// It grows with each chunk that comes or goes.
  std::size_t changes() const { return changes_; }

  /// It comes after the last chunk is added, and before a picture is drawn.
  Result<void> prepare(Vec3 eye, std::uint64_t phase);

  /// With a program that has block_vertex.glsl: the opaque and then the cut-out blocks, or the
  /// blended ones from far to near.
  void draw_solid(const gl::Program& program, const glm::mat4& to_clip) const;
  void draw_blended(const gl::Program& program, const glm::mat4& to_clip) const;
  bool has_blended() const;
  /// Whether it has been given any with an animation.
  bool is_animated() const { return is_animated_; }

  DepthRange depth_range() const;

 private:
  struct Part {
    gl::Object array;
    gl::Object vertices;
    gl::Object indices;
    std::array<std::size_t, 3> counts;
    Vec3 origin;
    /// From the eye.
    glm::vec3 offset{};
  };

  std::uint16_t layer_of(BlockTexture texture);
  Part upload(const BlockMesh& mesh);
  Result<void> upload_tiles(const Snapshot& snapshot);
  void upload_types(const BlockSet& set, std::uint64_t phase);
  void draw(const gl::Program& program, const glm::mat4& to_clip, Opacity opacity) const;

  std::multimap<ChunkKey, Part> chunks_;
  /// The nearest first.
  std::vector<const Part*> in_order_;
  /// The newest that a chunk came from.
  std::optional<Snapshot> snapshot_;
  float chunk_size_ = 0;
  std::size_t changes_ = 0;
  bool is_animated_ = false;
  std::vector<bool> used_types_;
  std::map<BlockTexture, std::uint16_t> layers_;
  /// What `tiles_` was made from.
  std::pair<std::size_t, std::vector<AtlasInfo>> uploaded_;
  std::optional<gl::Texture> tiles_;
  std::optional<gl::Texture> types_;
};

}  // namespace berm
