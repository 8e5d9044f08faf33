#pragma once

#include <map>
#include <span>

#include <berm/instances.hpp>
#include <berm/stream.hpp>

#include "base/coordinates.hpp"
#include "render/block_scene.hpp"
#include "render/gl.hpp"
#include "render/look.hpp"
#include "render/space.hpp"

namespace berm {

/// Tile meshes, structures, instances and blocks in OpenGL's memory.
class Scene final : public MeshHost {
 public:
  /// Both are for the tiles that are created from now on.
  void set_paint_layers(std::span<const std::string> layers) { palette_ = Palette(layers); }
  void set_debug_look(DebugLook look) override { look_ = look; }

  Result<void> create(const StreamedTile& tile) override;
  void remove(TileKey key) override { tiles_.erase(key); }

  Result<void> create_chunk(const StreamedChunk& chunk) override;
  void remove_chunk(ChunkKey key) override { blocks_.remove(key); }
  const BlockScene& blocks() const { return blocks_; }

  void set_structures(std::span<const Structure> structures);

  /// Three rows that take a model's (x, y, z, 1) to a position.
  using Pose = std::array<float, 12>;
  /// Adds copies of a type's model, which lie near each other, at positions from an origin.
  void add(const InstanceType& type, int detail, Vec3 origin, std::span<const Pose> poses);
  void remove_instances() { stands_.clear(); }

  /// It comes after the last change, and before the rest.
  Result<void> prepare(Vec3 eye, std::uint64_t phase);

  /// Draws all but the blocks, nearest first, with a program that has geometry_vertex.glsl.
  void draw(const gl::Program& program, const glm::mat4& to_clip) const;
  bool empty() const { return in_order_.empty(); }
  DepthRange depth_range() const;

 private:
  struct Geometry {
    gl::Object vertices;
    gl::Object indices;
    GLsizei index_count;
    glm::vec3 low;
    glm::vec3 high;
  };

  struct Part {
    std::shared_ptr<const Geometry> geometry;
    gl::Object array;
    /// And its box, from there.
    Vec3 origin;
    glm::vec3 low;
    glm::vec3 high;

    /// Nothing unless it is of instances.
    std::optional<gl::Object> poses{};
    GLsizei copies = 1;
  };

  struct Placed {
    const Part* part;
    /// From the eye.
    glm::vec3 offset;
    DepthRange depths;
  };

  template <class Shape, class LookOf>
  static std::shared_ptr<const Geometry> upload(const Shape& mesh, LookOf look_of);
  /// Leaves its array bound.
  static Part part_of(const std::shared_ptr<const Geometry>& geometry, Vec3 origin);

  /// By all that a model is made from: its kind, its height and its detail.
  std::map<std::tuple<std::optional<InstanceType::Model>, std::optional<double>, int>,
           std::shared_ptr<const Geometry>>
      models_;
  Palette palette_{std::span<const std::string>()};
  DebugLook look_ = DebugLook::none;
  std::map<TileKey, Part, TileKeyOrder> tiles_;
  std::vector<Part> structures_;
  std::vector<Part> stands_;
  std::vector<Placed> in_order_;
  BlockScene blocks_;
};

}  // namespace berm
