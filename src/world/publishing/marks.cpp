#include "world/publishing/marks.hpp"

#include <algorithm>
#include <map>

namespace berm {
namespace {

auto kind_of(const Mark& mark) { return std::tuple(mark.cause, mark.bits, mark.key.level); }

}  // namespace

std::vector<Change> entries_of(std::vector<Mark> marks, const Grid& grid) {
  std::ranges::sort(marks, {}, [](const Mark& mark) {
    return std::tuple(kind_of(mark), mark.key.y, mark.key.x);
  });

  // Each has the key of the west end of its northmost row.
  std::vector<Mark> rectangles;
  // The newest rectangle that runs from one column to another.
  std::map<std::pair<std::int32_t, std::int32_t>, std::size_t> newest;
  for (auto next = marks.begin(); next != marks.end();) {
    Mark row = *next;
    std::int32_t end = row.key.x;
    for (; next != marks.end() && kind_of(*next) == kind_of(row) && next->key.y == row.key.y &&
           next->key.x <= end;
         ++next) {
      row.box = joined(row.box, next->box);
      end = next->key.x + 1;
    }
    const auto [known, is_new] = newest.try_emplace({row.key.x, end});
    if (Mark* below = is_new ? nullptr : &rectangles[known->second];
        below != nullptr && kind_of(*below) == kind_of(row) && below->key.y + 1 == row.key.y) {
      *below = {row.key, row.cause, row.bits, joined(below->box, row.box)};
    } else {
      known->second = rectangles.size();
      rectangles.push_back(row);
    }
  }

  std::vector<Change> entries(rectangles.size());
  std::ranges::transform(rectangles, entries.begin(), [&](const Mark& rectangle) {
    return Change{
        .cause = rectangle.cause, .bits = rectangle.bits, .area = area_of(grid, rectangle.box)};
  });
  return entries;
}

}  // namespace berm
