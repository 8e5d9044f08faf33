#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <berm/geometry.hpp>
#include <berm/hash.hpp>

/// Blocks: what they are, and the edits that build with them. block_mesh.hpp has their meshes.

namespace berm {

/// Blocks along the side of a chunk.
inline constexpr int chunk_blocks = 32;

/// Block (i, j, k) fills the unit cube from (i, j, k), times `size`, from `origin`. As an Edit, it
/// moves and scales all blocks.
struct BlockGrid {
  Vec3 origin{};
  /// In metres (0.001 to 1,000).
  double size = 1;

  friend bool operator==(const BlockGrid&, const BlockGrid&) = default;
};

struct BlockIndex {
  std::int32_t i = 0;
  std::int32_t j = 0;
  std::int32_t k = 0;

  friend auto operator<=>(const BlockIndex&, const BlockIndex&) = default;
};

/// Its first block is (x, y, z) times `chunk_blocks`.
struct ChunkKey {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t z = 0;

  friend auto operator<=>(const ChunkKey&, const ChunkKey&) = default;
};

struct Block {
  /// An index into BlockSet::types; 0 is air.
  std::uint16_t type = 0;
  /// It turns a plate, and is otherwise the host's to use. Air has none.
  std::uint8_t state = 0;

  friend bool operator==(const Block&, const Block&) = default;
};

/// Of a block: towards -x, +x, -y, +y, -z and +z.
enum class Face : std::uint8_t { west, east, south, north, bottom, top };

/// The enumerator's name, such as "west".
std::string_view name_of(Face face);

/// In the order of drawing. Where a cut-out texture's alpha is under a half, nothing is drawn.
enum class Opacity : std::uint8_t { opaque, cut_out, blended };

/// An Edit that adds a sheet of square tiles, or replaces the one of that name. Tiles are numbered
/// from 0, row by row from the top left.
struct Atlas {
  std::string name{};
  /// In pixels (1 to 8,192).
  int width = 0;
  int height = 0;
  /// Red, green, blue (sRGB) and alpha for each pixel, row by row from the top.
  std::vector<std::uint8_t> rgba{};
  /// In pixels (1 to 1,024).
  int tile_size = 16;
  /// From one tile to the next; by default `tile_size`.
  std::optional<int> pitch{};
  /// From the top and left edges to the first tile.
  int margin = 0;
};

/// As an Edit, it adds a group of frames, or changes the one of that name.
struct BlockAnimation {
  std::string name{};
  /// 1 to 256 tiles, in the atlas of the type that uses them. While a frame is blank, the block is
  /// not drawn.
  std::vector<std::optional<int>> frames{};
  /// Phases to a frame (1 or more).
  int divisor = 1;

  std::optional<int> frame_at(std::uint64_t phase) const {
    if (frames.empty() || divisor < 1) return std::nullopt;
    return frames[phase / static_cast<std::uint64_t>(divisor) % frames.size()];
  }

  friend bool operator==(const BlockAnimation&, const BlockAnimation&) = default;
};

/// As an Edit, it adds a type, or changes the one of that name and so all of its blocks.
struct BlockType {
  enum class Shape : std::uint8_t {
    cube,
    /// A cube of three quarters the size.
    inner_box,
    /// By its state, modulo 4: on the floor, upright facing x, upright facing y, on the ceiling.
    plate,
    /// Three upright plates, 60 degrees apart.
    crossed_plates,
    /// A pyramid that hangs from the block above.
    tip,
  };

  std::string name{};
  Shape shape = Shape::cube;
  Opacity opacity = Opacity::opaque;
  /// Empty for the built-in one, whose tile 0 is plain white.
  std::string atlas{};
  /// By Face. A face with no tile is not drawn.
  std::array<std::optional<int>, 6> tiles{0, 0, 0, 0, 0, 0};
  /// Unless it is empty, each face that is drawn shows this group's frame in place of its tile.
  std::string animation{};
  /// Multiplies its textures: red, green, blue (sRGB) and alpha.
  std::array<std::uint8_t, 4> colour{255, 255, 255, 255};
  /// How much of its colour it gives off as light, 0 to 1.
  double glow = 0;

  friend bool operator==(const BlockType&, const BlockType&) = default;
};

/// What a world keeps of an Atlas. Snapshot::block_texture gives its tiles.
struct AtlasInfo {
  std::string name{};
  int tile_size = 0;
  int tiles = 0;
  /// Of their pixels.
  Hash hash{};

  friend bool operator==(const AtlasInfo&, const AtlasInfo&) = default;
};

/// All that a world's blocks refer to. The built-in entries come first, and none ever moves.
struct BlockSet {
  BlockGrid grid{};
  std::vector<AtlasInfo> atlases{};
  std::vector<BlockAnimation> animations{};
  std::vector<BlockType> types{};

  friend bool operator==(const BlockSet&, const BlockSet&) = default;
};

/// Fills the box between two corners, both included. "air" clears it. Here and wherever an edit
/// names a type, a colour such as "#c08040" stands for a plain cube of that colour.
struct FillBlocks {
  BlockIndex from{};
  BlockIndex to{};
  std::string type{};
  std::uint8_t state = 0;
};

struct PlacedBlock {
  BlockIndex at{};
  /// An index into PlaceBlocks::types.
  std::uint16_t type = 0;
  std::uint8_t state = 0;
};

/// Of two blocks in one place, the later counts.
struct PlaceBlocks {
  std::vector<std::string> types{};
  std::vector<PlacedBlock> blocks{};
};

/// Fills each column whose centre is in an area, less its north and east edges, with the blocks
/// whose centres are in the ground. Those above are left as they are.
struct BlocksToGround {
  Area area{};
  /// The height that it fills from; by default 8 blocks under the area's lowest ground.
  std::optional<double> floor{};
  /// By default it follows the ground's class and paint.
  std::string top{};
  /// For `soil_depth` blocks under the top, unless that is `rock`.
  std::string soil = "dirt";
  int soil_depth = 3;
  std::string rock = "stone";
  /// From the ground up to Surface::water, unless it is empty.
  std::string water = "water";
};

struct BlockSummary {
  std::uint64_t count = 0;
  /// The mean of their centres.
  Vec3 centroid{};
  /// The corners of the box that holds them, in metres.
  Vec3 min{};
  Vec3 max{};
};

struct BlockHit {
  BlockIndex at{};
  Block block{};
  /// By which the ray entered the block's cube.
  Face face = Face::top;
  Vec3 position{};
  /// In metres; 0 for a ray that starts in a block.
  double distance = 0;
};

}  // namespace berm
