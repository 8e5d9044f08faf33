#pragma once

#include <algorithm>
#include <vector>

#include "base/coordinates.hpp"
#include "base/vectors.hpp"
#include "features/watercourse.hpp"
#include "ground/box_tree.hpp"

namespace berm {

/// A river is straight between two of these, and changes evenly. All are whole millimetres, in
/// metres.
struct RiverNode {
  Vec2 at;
  double level = 0;
  double width = 0;
  double depth = 0;
  /// As in ChannelSection.
  bool is_open = false;
};

/// The middle of a river, by distance and by place. A point is passed wherever its distance from
/// the line is least, locally: beside a stretch, outside a corner, or beyond an end. Taking the
/// nearest place alone would leave a step between two loops, and taking every stretch would let a
/// steep river cut away its own bed upstream.
class Course {
 public:
  /// There are two or more, each apart from the last.
  explicit Course(std::vector<RiverNode> nodes);

  const std::vector<RiverNode>& nodes() const { return nodes_; }
  double length() const { return distances_.back(); }
  /// Holds its water; the heights are from its bed to its surface.
  const BoxTree& boxes() const { return boxes_; }

  /// For each stretch: how far from the water's edge a point can be, if one that is `step` from it
  /// is in the water. That is more than `step` where the width changes, most of all inside a bend.
  std::vector<double> margins_for(double step) const;

  ChannelSection section_at(double distance) const;
  /// Of the place that is nearest to a point.
  double distance_at(Vec2 point) const;

  /// Calls `take(stretch)`, in order, for those whose water may come within `reach` of an area.
  template <class Take>
  void for_stretches_near(const Area& area, double reach, Take take) const {
    boxes_.search(
        grown(area, reach), [](const BoxTree::Box& /*box*/) { return false; },
        [&](std::size_t stretch, const BoxTree::Box& /*box*/) { take(stretch); });
  }
  std::array<double, 2> ends_of(std::size_t stretch) const {
    return {distances_[stretch], distances_[stretch + 1]};
  }

  /// Nothing unless one stretch, or the corner at its start, passes a point within `reach` of the
  /// water.
  std::optional<ChannelPass> pass_of(std::size_t stretch, Vec2 point, double reach) const;

  /// Calls `take(post, pass, stretch)` for all passes of a window's posts.
  template <class Take>
  void sweep(const Grid& grid, const Window& window, double reach, Take take) const {
    const double spacing = spacing_at(grid, window.level);
    const auto position = [&](int x, int y) {
      return position_of(grid, {(window.x + x) << window.level, (window.y + y) << window.level});
    };
    for_stretches_near(area_of(grid, box_of(window)), reach, [&](std::size_t stretch) {
      for (int y = 0; y < window.height; ++y) {
        const auto [west, east] = span_on_row(stretch, position(0, y), reach);
        const auto column = [&](double offset) {
          return static_cast<int>(std::clamp(offset / spacing, 0.0, 1.0 * window.width));
        };
        for (int x = column(west), end = column(east + spacing); x < end; ++x) {
          if (const auto pass = pass_of(stretch, position(x, y), reach))
            take(y * window.width + x, *pass, stretch);
        }
      }
    });
  }

 private:
  ChannelSection section_on(std::size_t stretch, double along) const;
  /// Bounds on how far east of `start` a point can be that the stretch passes.
  std::array<double, 2> span_on_row(std::size_t stretch, Vec2 start, double reach) const;

  std::vector<RiverNode> nodes_;
  std::vector<double> distances_;
  std::vector<Vec2> directions_;
  BoxTree boxes_;
};

}  // namespace berm
