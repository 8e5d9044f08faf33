#include "world/publishing/journal.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <berm/limits.hpp>

#include "base/spelling.hpp"
#include "base/vectors.hpp"

namespace berm {

std::string_view name_of_bit(std::uint16_t bit) {
  if (!std::has_single_bit(bit)) return "";
  return name_in({"heights", "paint", "ground_class", "holes", "features", "cover", "water",
                  "residency", "instances", "blocks"},
                 std::countr_zero(bit));
}

std::string_view name_of(Cause cause) {
  return name_in({"overrun", "commit", "undo", "sculpt", "host_import", "extension", "stream",
                  "water", "instances", "blocks"},
                 cause);
}

void Journal::append(std::span<const Change> entries) {
  for (Change entry : entries) {
    entry.sequence = ++stored_.newest;
    stored_.entries.push_back(entry);
  }
  // Readers are waiting, so a chunk that is still in the file is kept until all of it can go.
  ChunkedList<Change>& list = stored_.entries;
  while (list.size() > capacity_ && list.size() - list.unread_at_front() >= capacity_)
    stored_.forgotten = list.unread_at_front() > 0 ? list.pop_front_chunk() : *list.pop_front();
}

std::optional<ChunkedList<Change>> Journal::to_read_for(const Cursor& cursor) const {
  const bool must_read =
      cursor.sequence >= stored_.forgotten && stored_.entries.has_unread_after(cursor.sequence);
  return must_read ? std::optional(stored_.entries) : std::nullopt;
}

std::vector<Change> Journal::pull(Cursor& cursor, Result<void>& damage) const {
  const std::uint64_t known = std::exchange(cursor.sequence, stored_.newest);
  if (known >= stored_.forgotten && known <= stored_.newest) {
    std::vector<Change> wanted;
    damage = stored_.entries.visit_back(
        [&](const Change& entry) {
          if (entry.sequence <= known) return false;
          const auto other =
              entry.levels == 0 ? Cursor::Entries::far_field : Cursor::Entries::full_detail;
          if ((entry.bits & cursor.bits) != 0 && cursor.entries != other) wanted.push_back(entry);
          return true;
        },
        known + 1);
    std::ranges::reverse(wanted);
    if (damage) return wanted;
  }
  constexpr std::uint32_t all_coarse_levels = (2U << limits::level) - 2;
  return {{stored_.newest, Cause::overrun, changed::anything, grown(Area{}, limits::coordinate),
           all_coarse_levels}};
}

}  // namespace berm
