#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <berm/blocks.hpp>
#include <berm/geometry.hpp>

#include "base/bytes.hpp"

namespace berm {

/// Boxes on a lattice. Too many of them are grown to a coarser one, where they fall together.
class BoxSet {
 public:
  /// From `min`, up to but not including `max`.
  struct Box {
    std::array<std::int64_t, 3> min{};
    std::array<std::int64_t, 3> max{};

    friend auto operator<=>(const Box&, const Box&) = default;
  };

  void add(const Box& box);
  void add(const BoxSet& other);
  bool overlaps(const BoxSet& other) const;

  void write(ByteWriter& out) const;
  static BoxSet read(ByteReader& in);

 private:
  Box snapped(Box box) const;

  std::vector<Box> boxes_;
  /// The lattice's step is 2 to the power of this.
  int coarseness_ = 0;
};

/// All that one step of the history looked at or changed. Two steps whose reaches do not overlap
/// give the same world in either order, so the earlier can be taken out from under the later.
class Reach {
 public:
  /// What has a name rather than a place. Those from `stack_order` on are each one thing.
  enum class Subject : std::uint8_t {
    feature,
    network,
    lake,
    paint_layer,
    instance_type,
    block_type,
    stack_order,
    paint_layers,
    catalogue,
    instance_rules,
    art,
  };

  /// A change to the feature stack. As many as it both removes and adds are replaced in place.
  struct StackEdit {
    std::uint64_t index = 0;
    std::uint64_t removed = 0;
    std::uint64_t added = 0;
  };

  /// Of the ground, and all that lies on it.
  void add(const Area& area);
  /// Both corners are included.
  void add_blocks(BlockIndex min, BlockIndex max);
  void use(Subject subject, std::string_view name = {});
  /// Steps that only change a thing, as all that lay a feature do the stack's order, do not
  /// overlap.
  void change(Subject subject, std::string_view name = {});
  void use_and_change(Subject subject, std::string_view name = {});
  void add_stack_edit(const StackEdit& edit);
  /// All that came next.
  void add(const Reach& later);

  /// That of a step which reverts this one, before its own edits of the stack are added.
  Reach of_revert() const;

  bool is_overlapped_by(const Reach& later) const;
  /// Whether it changed anything but tiles.
  bool changes_lists() const;
  std::span<const StackEdit> stack_edits() const { return stack_edits_; }

  Bytes encoded() const;
  /// Safe on any bytes. Nothing if they are not sound, or there are none.
  static std::optional<Reach> decode(std::span<const std::byte> bytes);

 private:
  enum Role : std::uint8_t { used = 1, changed = 2, restored = 4 };

  void note(Subject subject, std::string_view name, std::uint8_t roles);

  /// In metres, and in blocks.
  BoxSet ground_;
  BoxSet blocks_;
  /// By the hash of a subject and a name.
  std::map<std::uint64_t, std::uint8_t> roles_;
  std::vector<StackEdit> stack_edits_;
};

}  // namespace berm
