#pragma once

#include <bit>
#include <optional>
#include <span>
#include <vector>

#include "base/vectors.hpp"
#include "ground/height_range.hpp"

namespace berm {

/// An index of things in a list, which is good if neighbours in the list lie near each other.
class BoxTree {
 public:
  struct Box {
    Area area{{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
    HeightRange heights;
  };

  BoxTree() = default;

  /// `box_of(index)` is asked for each.
  template <class BoxOf>
  BoxTree(std::size_t count, BoxOf box_of) : boxes_(2 * std::bit_ceil(count)) {
    const std::size_t leaves = boxes_.size() / 2;
    for (std::size_t i = 0; i < count; ++i) boxes_[leaves + i] = box_of(i);
    for (std::size_t i = leaves - 1; i >= 1; --i) {
      boxes_[i] = {joined(boxes_[2 * i].area, boxes_[2 * i + 1].area), boxes_[2 * i].heights};
      boxes_[i].heights.include(boxes_[2 * i + 1].heights);
    }
  }

  const Box& whole() const { return boxes_[1]; }

  /// Calls `take(index, box)`, in order, for the things that overlap an area, but not for those in
  /// a box for which `take_whole(box)` is true.
  template <class TakeWhole, class Take>
  void search(const Area& area, const TakeWhole& take_whole, const Take& take,
              std::size_t box = 1) const {
    if (!overlap(boxes_[box].area, area) || take_whole(boxes_[box])) return;
    const std::size_t leaves = boxes_.size() / 2;
    if (box >= leaves) {
      take(box - leaves, boxes_[box]);
      return;
    }
    search(area, take_whole, take, 2 * box);
    search(area, take_whole, take, 2 * box + 1);
  }

  /// The index of a thing that is near a point, though perhaps not the nearest. There must be one.
  std::size_t one_near(Vec2 point) const {
    const auto squared_gap = [&](std::size_t box) {
      const Vec2 gap = nearest_in(boxes_[box].area, point) - point;
      return dot(gap, gap);
    };
    std::size_t box = 1;
    while (box < boxes_.size() / 2) {
      const bool is_second =
          !is_empty(boxes_[2 * box + 1].area) && squared_gap(2 * box + 1) < squared_gap(2 * box);
      box = 2 * box + (is_second ? 1 : 0);
    }
    return box - boxes_.size() / 2;
  }

  /// The index of the thing with the least `distance(index)`, which is never less than that from a
  /// point to its box, and the lowest of several; nothing if there are none.
  template <class Distance>
  std::optional<std::size_t> nearest(Vec2 point, const Distance& distance) const {
    std::pair<double, std::size_t> best(HUGE_VAL, 0);
    const auto gap = [&](const Box& box) { return length(nearest_in(box.area, point) - point); };
    const auto take = [&](std::size_t index, const Box&) {
      best = std::min(best, {distance(index), index});
    };
    if (is_empty(whole().area)) return std::nullopt;
    // Any one thing near the point rules out most boxes.
    take(one_near(point), {});
    search(
        whole().area, [&](const Box& other) { return gap(other) > std::max(0.0, best.first); },
        take);
    return best.second;
  }

 private:
  /// A binary heap: box i holds boxes 2i and 2i + 1, and the second half are the things' own.
  std::vector<Box> boxes_;
};

}  // namespace berm
