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
  for (const Change& entry : entries)
    stored_.entries.emplace_back(entry).sequence = ++stored_.newest;
  for (; stored_.entries.size() > capacity_; stored_.entries.pop_front())
    stored_.forgotten = stored_.entries.front().sequence;
}

std::vector<Change> Journal::pull(Cursor& cursor) const {
  const std::uint64_t known = std::exchange(cursor.sequence, stored_.newest);
  if (known < stored_.forgotten || known > stored_.newest) {
    constexpr std::uint32_t all_coarse_levels = (2U << limits::level) - 2;
    return {{stored_.newest, Cause::overrun, changed::anything, grown(Area{}, limits::coordinate),
             all_coarse_levels}};
  }
  std::vector<Change> wanted;
  std::copy_if(std::ranges::upper_bound(stored_.entries, known, {}, &Change::sequence),
               stored_.entries.end(), std::back_inserter(wanted), [&](const Change& entry) {
                 const auto other =
                     entry.levels == 0 ? Cursor::Entries::far_field : Cursor::Entries::full_detail;
                 return (entry.bits & cursor.bits) != 0 && cursor.entries != other;
               });
  return wanted;
}

}  // namespace berm
