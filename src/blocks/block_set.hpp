#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <berm/blocks.hpp>
#include <berm/result.hpp>

#include "base/bytes.hpp"

namespace berm {

inline constexpr std::size_t max_block_types = 16384;
inline constexpr std::size_t max_atlases = 256;
inline constexpr std::size_t max_animations = 1024;
inline constexpr int max_atlas_tiles = 65536;
inline constexpr int max_tile_size = 1024;

/// The place of the entry of a name; nothing if there is none.
template <class Entry>
std::optional<std::size_t> place_of(const std::vector<Entry>& entries, std::string_view name) {
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (entries[i].name == name) return i;
  }
  return std::nullopt;
}

/// Each entry, and that what it names is there.
Result<void> validate(const BlockSet& set);
/// The same for one part. An entry has that `place` in its list.
Result<void> validate(const BlockGrid& grid);
Result<void> validate(const AtlasInfo& atlas, std::size_t place, const BlockSet& set);
Result<void> validate(const BlockAnimation& animation, std::size_t place, const BlockSet& set);
Result<void> validate(const BlockType& type, std::size_t place, const BlockSet& set);

/// The plain cube that a name such as "#c08040" stands for.
std::optional<BlockType> colour_type(std::string_view name);

/// Only what differs from the built-in set is written. What is read is yet to be validated.
void write_block_set(const BlockSet& set, ByteWriter& out);
BlockSet read_block_set(ByteReader& in);

/// What the meshers need to know of a type.
struct BlockTraits {
  BlockType::Shape shape = BlockType::Shape::cube;
  Opacity opacity = Opacity::opaque;
  /// A bit for each Face that is drawn.
  std::uint8_t drawn = 0;
  /// Whether it hides the faces that touch it: of any cube, or of its own type alone.
  bool hides_all = false;
  bool hides_own = false;
  bool is_animated = false;
  std::uint16_t atlas = 0;
  std::array<std::uint16_t, 6> tiles{};

  bool draws(Face face) const { return (drawn >> static_cast<unsigned>(face) & 1U) != 0; }
};

class BlockTable {
 public:
  /// The set is valid.
  explicit BlockTable(const BlockSet& set);

  /// After one type was changed, or added at the end.
  void update(std::size_t type, const BlockSet& set);

  /// A type that the set lacks is air.
  const BlockTraits& operator[](std::uint16_t type) const {
    return traits_[type < traits_.size() ? type : 0];
  }

 private:
  std::vector<BlockTraits> traits_;
};

}  // namespace berm
