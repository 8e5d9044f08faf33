#pragma once

#include <map>

#include "base/coordinates.hpp"
#include "render/block_scene.hpp"
#include "render/foliage.hpp"
#include "render/shared_textures.hpp"
#include "render/tile_textures.hpp"

namespace berm {

/// A host that keeps what it is given in OpenGL's memory.
class Scene final : public MeshHost {
 public:
  /// What it should be given. Its debug looks colour the vertices of meshes.
  static SceneParts parts_for(DebugLook look, const InstanceRange& instances,
                              double structure_distance);

  /// It is for the tiles that come from now on.
  void set_debug_look(DebugLook look) override { look_ = look; }

  Result<void> prepare(const StreamedTile& tile) override;
  void abandon(TileKey key) override { prepared_.erase(key); }
  Result<void> create(const StreamedTile& tile) override;
  void remove(TileKey key) override { changes_ += tiles_.erase(key); }
  void morph(TileKey key, const TileMorph& morph) override;

  Result<void> create_chunk(const StreamedChunk& chunk) override { return blocks_.add(chunk); }
  void remove_chunk(ChunkKey key) override { blocks_.remove(key); }
  const BlockScene& blocks() const { return blocks_; }

  /// Takes the textures of a snapshot.
  Result<void> dress_as(const Snapshot& ground);
  const SharedTextures& textures() const { return textures_; }

  /// It grows with each change to what would be drawn.
  std::size_t changes() const { return changes_ + blocks_.changes(); }

  /// It comes after the last change, and before the rest.
  Result<void> arrange(const Camera& camera, const FoliageDetail& detail, std::uint64_t phase);

  /// Each draws the nearest first. The sea is no lake: the painter makes it.
  void draw(const Programs& programs, const glm::mat4& to_clip, bool is_shadow) const;
  void draw_lakes(const Programs& programs, const glm::mat4& to_clip) const;
  DepthRange depth_range() const;

 private:
  struct Tile {
    Vec3 origin;
    /// The box of its ground, from there.
    glm::vec3 low;
    glm::vec3 high;
    TileFoliage foliage;
    std::optional<TileTextures> ground{};
    std::vector<MeshPart> meshes{};
    std::optional<MeshPart> lake{};
  };

  /// A tile's ground, or a mesh. All is measured from the eye.
  struct Placed {
    const TileTextures* ground;
    const MeshPart* mesh;
    glm::vec3 offset;
    glm::vec3 low;
    glm::vec3 high;
    DepthRange depths;
  };

  void draw(std::span<const Placed> parts, const Programs& programs, const glm::mat4& to_clip,
            bool is_shadow) const;

  DebugLook look_ = DebugLook::none;
  TileGrid grid_;
  SharedTextures textures_;
  Models models_;
  std::map<TileKey, Tile, TileKeyOrder> prepared_;
  std::map<TileKey, Tile, TileKeyOrder> tiles_;
  std::size_t changes_ = 0;
  std::vector<Placed> in_order_;
  std::vector<Placed> lakes_;
  BlockScene blocks_;
};

}  // namespace berm
