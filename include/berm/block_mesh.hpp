#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <berm/blocks.hpp>

namespace berm {

/// All three show the same surface.
enum class Mesher : std::uint8_t {
  cubes,   ///< Every face of every block.
  culled,  ///< Less those that a neighbour hides.
  greedy,  ///< The same, merged into rectangles.
};

struct BlockMeshSettings {
  Mesher mesher = Mesher::greedy;
  /// Darkens the corners that other blocks stand about. Mesher::cubes has none.
  bool ambient_occlusion = false;
};

/// A rectangle of like faces, in 10 bytes: for hosts that make their own vertices. A block that is
/// no cube has one of these for its whole shape.
struct BlockFace {
  /// Its first block, within its chunk.
  std::array<std::uint8_t, 3> at{};
  Face face = Face::top;
  /// In blocks, along the two axes that it lies in, in the order x, y, z.
  std::array<std::uint8_t, 2> size{1, 1};
  /// Two bits for each corner, from 0 (open) to 3 (shut in): the lowest are for the corner at the
  /// start of both axes, and the first axis runs fastest.
  std::uint8_t occlusion = 0;
  std::uint8_t state = 0;
  std::uint16_t type = 0;

  friend auto operator<=>(const BlockFace&, const BlockFace&) = default;
};

/// A tile of one of BlockSet::atlases.
struct BlockTexture {
  std::uint16_t atlas = 0;
  std::uint16_t tile = 0;

  friend auto operator<=>(const BlockTexture&, const BlockTexture&) = default;
};

/// One tile, cut out of its sheet: as a layer of an array texture, it repeats and never bleeds.
struct TilePixels {
  int size = 0;
  /// As in Atlas. Where alpha is 0, the colour is the mean of the rest.
  std::vector<std::uint8_t> rgba{};
};

/// Triangles of one chunk. The arrays but `indices` have a value for each vertex.
struct BlockMesh {
  /// What the positions are relative to.
  Vec3 origin{};
  std::vector<std::array<float, 3>> positions{};
  std::vector<std::array<float, 3>> normals{};
  /// In tiles from a texture's top left; they pass 1 where it repeats.
  std::vector<std::array<float, 2>> uvs{};
  std::vector<BlockTexture> textures{};
  /// They give the colour, the glow and the animation.
  std::vector<std::uint16_t> types{};
  /// The share of the sky's light that ambient occlusion leaves, out of 255.
  std::vector<std::uint8_t> light{};
  /// Three for each triangle, counter-clockwise from outside. A plate has both of its sides.
  std::vector<std::uint32_t> indices{};
  /// How many of the indices are of each Opacity. They come in that order.
  std::array<std::size_t, 3> counts{};

  friend bool operator==(const BlockMesh&, const BlockMesh&) = default;
};

/// A mesh that would be empty is left out.
struct ChunkMeshes {
  std::optional<BlockMesh> still{};
  /// Every animated block, whatever the phase. Pick its frames in a shader, or by a BlockAnimator.
  std::optional<BlockMesh> animated{};
};

/// Animates one chunk for a host that cannot do so in a shader. Each distinct combination of frames
/// is built once and kept, up to 256 of them.
class BlockAnimator {
 public:
  /// `animated` is a ChunkMeshes::animated, from the snapshot that has `set`.
  BlockAnimator(const BlockSet& set, BlockMesh animated);
  BlockAnimator(BlockAnimator&& other) noexcept;
  BlockAnimator& operator=(BlockAnimator&& other) noexcept;
  ~BlockAnimator();

  /// Whether mesh() is now another.
  bool update(std::uint64_t phase);
  /// Null before the first update, and while all of its frames are blank.
  const std::shared_ptr<const BlockMesh>& mesh() const;
  /// How many combinations it has built.
  std::size_t built() const;

 private:
  struct Frames;
  std::unique_ptr<Frames> frames_;
};

}  // namespace berm
