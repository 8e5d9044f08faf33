#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <berm/grid.hpp>
#include <berm/ground.hpp>
#include <berm/hash.hpp>
#include <berm/layout.hpp>
#include <berm/result.hpp>

#include "base/coordinates.hpp"
#include "ground/height_range.hpp"

/// Where heights come from. Sources are immutable, and any thread may use them. A post has the
/// same height in every window and at every level that holds it.

namespace berm {

/// Sources are asked for windows of at most this many posts a side: a tile, and a margin.
inline constexpr int max_block = tile_cells + 8;

using BlockHeights = std::array<std::int32_t, std::size_t{max_block} * max_block>;

/// A cell's ground class and whether it is a hole. Zero is solid soil.
struct CellState {
  static constexpr std::uint8_t hole_bit = 0x80;
  /// Stored soil leaves a cell to the recipe's rules. Where those classify, this is stored for soil
  /// that must stay soil.
  static constexpr auto stored_soil = static_cast<GroundClass>(0x7F);

  std::uint8_t bits = 0;

  GroundClass ground_class() const { return static_cast<GroundClass>(bits & ~hole_bit); }
  bool hole() const { return (bits & hole_bit) != 0; }

  void set_hole(bool open) {
    bits = static_cast<std::uint8_t>((bits & ~hole_bit) | (open ? hole_bit : 0));
  }

  void set_class(GroundClass value) {
    bits = static_cast<std::uint8_t>((bits & hole_bit) | static_cast<std::uint8_t>(value));
  }
};

/// The cells between a window's posts, so one fewer each way; empty if all are solid soil.
using Cells = std::vector<CellState>;

/// As TileImages::earthworks.
using EarthworkEdges = std::vector<std::array<std::uint8_t, 2>>;

/// Heights alone: a recipe, or imported samples.
class HeightSource {
 public:
  virtual ~HeightSource() = default;

  virtual Result<void> read(const Window& window, std::span<std::int32_t> heights) const = 0;

  /// Bounds that hold every height in a box of any size, found without reading them.
  virtual HeightRange range(const PostBox& box) const = 0;
};

/// One surface of one state of a world.
class SurfaceSource {
 public:
  virtual ~SurfaceSource() = default;

  /// `cells` is null if they are not wanted, and otherwise empty.
  virtual Result<void> read(const Window& window, std::span<std::int32_t> heights,
                            Cells* cells) const = 0;

  /// Leaves `paint` empty if every post has the first layer alone.
  virtual Result<void> read_paint(const Window& window, std::vector<PaintMix>& paint) const = 0;

  /// Both of those for a tile, whose heights and cells have a `margin` of 0 or 1 posts.
  virtual Result<void> read_tile(TileKey key, int margin, std::span<std::int32_t> heights,
                                 Cells& cells, std::vector<PaintMix>& paint) const {
    const Result<void> shaped = read(grown(window_of(key), margin), heights, &cells);
    return shaped ? read_paint(window_of(key), paint) : shaped;
  }

  /// The same with a margin of 1, and the edges of its earthworks.
  virtual Result<void> read_worked_tile(TileKey key, std::span<std::int32_t> heights, Cells& cells,
                                        std::vector<PaintMix>& paint,
                                        EarthworkEdges& /*edges*/) const {
    return read_tile(key, 1, heights, cells, paint);
  }

  /// Leaves `contexts` empty if all are zero.
  virtual void read_contexts(const Window& /*window*/, std::vector<Context>& /*contexts*/) const {}

  /// As HeightSource::range.
  virtual HeightRange range(const PostBox& box) const = 0;

  /// Stands for all that a tile is made from. Surfaces and states of one world share a
  /// resident tile when its cache keys are equal, so nothing ever has to be invalidated.
  virtual Hash cache_key(TileKey key) const = 0;
};

}  // namespace berm
