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
  while (stored_.entries.size() > capacity_) stored_.forgotten = stored_.entries.pop_front();
}

std::vector<Change> Journal::pull(Cursor& cursor, Result<void>& damage) const {
  const std::uint64_t known = std::exchange(cursor.sequence, stored_.newest);
  if (known >= stored_.forgotten && known <= stored_.newest) {
    std::vector<Change> wanted;
    damage = stored_.entries.visit_back([&](const Change& entry) {
      if (entry.sequence <= known) return false;
      const auto other =
          entry.levels == 0 ? Cursor::Entries::far_field : Cursor::Entries::full_detail;
      if ((entry.bits & cursor.bits) != 0 && cursor.entries != other) wanted.push_back(entry);
      return true;
    });
    std::ranges::reverse(wanted);
    if (damage) return wanted;
  }
  constexpr std::uint32_t all_coarse_levels = (2U << limits::level) - 2;
  return {{stored_.newest, Cause::overrun, changed::anything, grown(Area{}, limits::coordinate),
           all_coarse_levels}};
}

}  // namespace berm
