#pragma once

#include <map>
#include <span>

#include <berm/instances.hpp>
#include <berm/stream.hpp>

#include "render/block_scene.hpp"
#include "render/gl.hpp"
#include "render/look.hpp"
#include "render/space.hpp"

namespace berm {

/// Tile meshes, structures, instances and blocks in OpenGL's memory.
class Scene final : public MeshHost {
 public:
  Scene(std::span<const std::string> paint_layers, Vec3 eye) : palette_(paint_layers), eye_(eye) {}

  Result<void> create(const StreamedTile& tile) override;
  void remove(TileKey key) override;
  /// For the tiles that are created from now on.
  void set_debug_look(DebugLook look) override { look_ = look; }

  Result<void> create_chunk(const StreamedChunk& chunk) override { return blocks_.add(chunk); }
  void remove_chunk(ChunkKey key) override { blocks_.remove(key); }
  BlockScene& blocks() { return blocks_; }
  const BlockScene& blocks() const { return blocks_; }

  void add(const Structure& structure);

  /// Three rows that take a model's (x, y, z, 1) to a position from the eye.
  using Pose = std::array<float, 12>;
  /// Adds copies of a type's model, which lie near each other.
  void add(const InstanceType& type, int detail, std::span<const Pose> poses);

  /// Draws the tiles that `to_clip` may show, nearest first, with a program that has
  /// the inputs of geometry_vertex.glsl.
  void draw(const gl::Program& program, const glm::mat4& to_clip) const;

  bool empty() const { return tiles_.empty(); }

  DepthRange depth_range() const;

 private:
  struct Geometry {
    gl::Object vertices;
    gl::Object indices;
    GLsizei index_count;
    glm::vec3 low;
    glm::vec3 high;
  };

  struct Tile {
    std::shared_ptr<const Geometry> geometry;
    gl::Object array;
    glm::vec3 offset;
    glm::vec3 low;
    glm::vec3 high;

    /// Nothing unless it is of the ground.
    std::optional<TileKey> key{};
    /// Nothing unless it is of instances.
    std::optional<gl::Object> poses{};
    GLsizei copies = 1;
  };

  template <class Shape, class LookOf>
  static std::shared_ptr<const Geometry> upload(const Shape& mesh, LookOf look_of);
  /// Leaves the new tile's array bound.
  Tile& add_tile(const std::shared_ptr<const Geometry>& geometry, glm::vec3 offset, glm::vec3 low,
                 glm::vec3 high);
  template <class Shape, class LookOf>
  void add_mesh(const Shape& mesh, std::optional<TileKey> key, LookOf look_of);

  /// By the type's name, and the detail.
  std::map<std::pair<std::string, int>, std::shared_ptr<const Geometry>> models_;
  Palette palette_;
  Vec3 eye_;
  DebugLook look_ = DebugLook::none;
  /// By their distance.
  std::multimap<float, Tile> tiles_;
  BlockScene blocks_;
};

}  // namespace berm
