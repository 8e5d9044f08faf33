#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <berm/snapshot.hpp>
#include <berm/tile_images.hpp>

/// What a host is given to draw and to collide with, and how it takes that.

namespace berm {

enum class GroundForm : std::uint8_t {
  meshes,  ///< StreamedTile::mesh.
  images,  ///< StreamedTile::images, which are a fifth of the size, and morph.
  none,    ///< For a server that wants colliders alone.
};

/// How far instances are shown, in metres (1 to 20,000). The time to build a view of a recipe's
/// grows with the square of `distance`.
struct InstanceRange {
  /// Beyond this, foliage thins out, so that it has the same number to a pixel.
  double full_distance = 800;
  double distance = 6000;

  /// The share of the foliage that belongs at a distance. Unless memory is short or it is out of
  /// the frustum, a tile has at least that of its nearest point. So draw an instance only while its
  /// rank is under this, and none will pop.
  double share_at(double metres) const {
    const double ratio = full_distance / std::max(full_distance, metres);
    return ratio * ratio;
  }
};

/// What each tile comes with.
struct SceneParts {
  GroundForm ground = GroundForm::meshes;
  std::optional<InstanceRange> instances{};
  /// How far track, roads, walls, bridges and tunnels are shown, in metres (1 to 100,000).
  std::optional<double> structure_distance{};
  bool water = false;
  /// For the tiles that want a collider, and the chunks over and under them.
  bool colliders = false;

  /// The ground as images, and all else that is to be seen.
  static SceneParts visible() { return {GroundForm::images, InstanceRange{}, 6000, true}; }
};

/// Triangles of one material, at full detail, for a physics engine.
struct Collider {
  /// One of the three is set.
  struct Material {
    std::optional<GroundClass> ground_class{};
    std::optional<Structure::Material> structure{};
    std::optional<std::uint16_t> block_type{};

    friend auto operator<=>(const Material&, const Material&) = default;
  };

  Material material{};
  /// What the positions are relative to.
  Vec3 origin{};
  std::vector<std::array<float, 3>> positions{};
  /// Three for each triangle, counter-clockwise from outside.
  std::vector<std::uint32_t> indices{};
};

/// A square of ground with all that stands on it. Whatever SceneParts does not ask for is empty.
struct StreamedTile {
  TileKey key{};
  Area area{};
  /// It may have no triangles: at the rim of imported data, or where all is holes.
  Mesh mesh{};
  /// Whether it is within StreamSettings::collision_distance of a viewer, or in a collision area.
  bool wants_collider = false;
  TileImages images{};
  /// Of its lowest and its highest post, in metres.
  double low = 0;
  double high = 0;
  /// About how far it strays from the full-detail ground, in metres.
  double error = 0;

  /// They stand on this tile's ground. Foliage has those whose ranks are under `instance_share`,
  /// which is 0 in a tile that is too far off to have instances.
  std::vector<InstanceBatch> instances{};
  double instance_share = 0;
  /// Cut to the area. A coarse tile's are simpler, and its roads and track lie on top of it.
  std::vector<Structure> structures{};
  WaterMesh water{};
  std::vector<Collider> colliders{};

  /// What it was built from, valid until the host's call returns. Look paint layers and instance
  /// types up in it.
  const Snapshot* snapshot = nullptr;
};

/// A chunk of blocks as a host is given it. It has at least one mesh.
struct StreamedChunk {
  ChunkKey key{};
  ChunkMeshes meshes{};
  /// The snapshot that the meshes were built from. Look their block types and textures up in it.
  Snapshot snapshot;
  std::vector<Collider> colliders{};
};

/// Of all of the arrays.
std::size_t bytes_of(const StreamedTile& tile);
std::size_t bytes_of(const StreamedChunk& chunk);

/// What a host shows in place of the ground's materials.
enum class DebugLook : std::uint8_t { none, levels, borders, context };

/// Whatever draws, or collides with, the scene. It is called only on the thread that calls Berm,
/// and copies what it needs.
class MeshHost {
 public:
  virtual ~MeshHost() = default;

  /// The host has no tile of that key. If this fails, the change that it belongs to is taken back,
  /// the tick ends with the error, and the next one tries again.
  virtual Result<void> create(const StreamedTile& tile) = 0;
  virtual void remove(TileKey key) = 0;
  /// For a tile of images. Until this is first called after its `create`, a morph is all zeros.
  virtual void morph(TileKey /*key*/, const TileMorph& /*morph*/) {}

  /// This is called before each `create`, and a streamer spreads the calls of a large edit over as
  /// many ticks as its budget needs. A host that uploads here, out of sight, and only shows the
  /// tile in `create`, never has a long tick, and loses nothing if an upload fails. It may still be
  /// showing an older tile of that key.
  virtual Result<void> prepare(const StreamedTile& /*tile*/) { return {}; }
  /// A tile that was prepared will not be created.
  virtual void abandon(TileKey /*key*/) {}

  /// As `create` and `remove`, for blocks.
  virtual Result<void> create_chunk(const StreamedChunk& /*chunk*/) { return {}; }
  virtual void remove_chunk(ChunkKey /*key*/) {}

  virtual void set_debug_look(DebugLook /*look*/) {}
};

}  // namespace berm
