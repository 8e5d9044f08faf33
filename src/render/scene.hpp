#pragma once

#include <map>
#include <span>

#include <berm/stream.hpp>

#include "render/gl.hpp"
#include "render/look.hpp"

namespace berm {

inline glm::vec3 to_glm(Vec3 vector) { return {vector.x, vector.y, vector.z}; }

/// Tile meshes and structures in OpenGL's memory. Positions are measured from the eye, so floats
/// are enough however far that is from the origin.
class Scene final : public MeshHost {
 public:
  Scene(std::span<const std::string> paint_layers, Vec3 eye) : palette_(paint_layers), eye_(eye) {}

  Result<void> create(const StreamedTile& tile) override;
  void remove(TileKey key) override;
  /// For the tiles that are created from now on.
  void set_debug_look(DebugLook look) override { look_ = look; }

  void add(const Structure& structure);

  /// Draws the tiles that `to_clip` may show, nearest first, with a program that is in use and has
  /// the inputs of geometry_vertex.glsl.
  void draw(const gl::Program& program, const glm::mat4& to_clip) const;

  bool empty() const { return tiles_.empty(); }

  /// From the eye to the nearest and the farthest that any tile may be.
  float nearest() const;
  float farthest() const;

 private:
  struct Tile {
    gl::Object array;
    gl::Object vertices;
    gl::Object indices;
    GLsizei index_count;
    glm::vec3 offset;
    glm::vec3 low;
    glm::vec3 high;

    /// Nothing for a structure.
    std::optional<TileKey> key;
  };

  template <class Shape, class LookOf>
  void upload(const Shape& mesh, std::optional<TileKey> key, LookOf look_of);

  Palette palette_;
  Vec3 eye_;
  DebugLook look_ = DebugLook::none;
  /// By their distance.
  std::multimap<float, Tile> tiles_;
};

}  // namespace berm
