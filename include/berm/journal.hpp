#pragma once

#include <cstdint>
#include <string_view>

#include <berm/geometry.hpp>

/// The journal tells every cache what changed: see World::changes_since.

namespace berm {

/// The bits of Change::bits. Their values never change; pass over any that you do not know.
namespace changed {
inline constexpr std::uint16_t heights = 1;
/// Layers and weights; and, for the whole world, the textures of any material.
inline constexpr std::uint16_t paint = 2;
inline constexpr std::uint16_t ground_class = 4;
inline constexpr std::uint16_t holes = 8;
/// The stack itself; or its walls, piers and portals, where the ground that they stand on changed.
inline constexpr std::uint16_t features = 16;
/// Surface::top.
inline constexpr std::uint16_t cover = 32;
inline constexpr std::uint16_t water = 64;
/// Tiles came or went, so Snapshot::estimate may answer differently. The ground is the same.
inline constexpr std::uint16_t residency = 128;
/// Placed, erased, moved, hidden or returned; see Snapshot::instance_changes. Or their types.
inline constexpr std::uint16_t instances = 256;
/// Blocks, or what they look like; see Snapshot::changed_chunks.
inline constexpr std::uint16_t blocks = 512;
inline constexpr std::uint16_t anything = 0xFFFF;
}  // namespace changed

/// The name of one of those bits, such as "heights"; empty for any other value.
std::string_view name_of_bit(std::uint16_t bit);

enum class Cause : std::uint8_t {
  /// The reader has missed entries. This one stands for them: it has every bit and level, and the
  /// whole world as its area.
  overrun,
  commit,  ///< Of features; also their redo.
  undo,    ///< Of features.
  sculpt,  ///< Brushes, undoing and redoing them, patches and repairs.
  host_import,
  extension,
  stream,
  water,
  instances,
  blocks,
};

/// The enumerator's name, such as "commit".
std::string_view name_of(Cause cause);

/// One entry of the journal.
struct Change {
  std::uint64_t sequence = 0;
  Cause cause = Cause::sculpt;
  /// What may have changed.
  std::uint16_t bits = 0;
  /// Holds every point at which a query may now answer differently.
  Area area{};
  /// 0 for an entry about full detail. A far entry has bit L set for each coarse level L whose
  /// heights may have changed at its posts in the area.
  std::uint32_t levels = 0;

  friend bool operator==(const Change&, const Change&) = default;
};

/// A reader's place in the journal, and what it reads.
struct Cursor {
  enum class Entries : std::uint8_t { all, full_detail, far_field };

  /// The last entry that it knows of. A cache that is built from a snapshot starts at
  /// Snapshot::sequence().
  std::uint64_t sequence = 0;
  /// Entries with none of these bits are passed over.
  std::uint16_t bits = changed::anything;
  Entries entries = Entries::all;
};

}  // namespace berm
