#pragma once

#include <array>
#include <optional>
#include <vector>

#include <berm/brush.hpp>
#include <berm/result.hpp>

#include "base/coordinates.hpp"
#include "sculpt/kernels.hpp"

namespace berm {

/// Where a brush reaches. Lengths here are whole micrometres from the grid's origin, held in
/// doubles: their differences are exact, so a brush does the same wherever it falls among the
/// tiles.
class Footprint {
 public:
  /// What the brush is measured to.
  enum class Sites : std::uint8_t { posts, cell_centres };

  struct Segment {
    Vec2 start;
    Vec2 run;
  };

  /// A tile, and the segments of the path that may reach it.
  struct Touch {
    TileKey key;
    std::vector<Segment> segments;
  };

  /// Checks the brush. `extent` is that of the world's posts, if it has an end.
  static Result<Footprint> make(const Brush& brush, const Grid& grid,
                                const std::optional<PostBox>& extent, Sites sites);

  const std::vector<Touch>& touches() const { return touches_; }

  /// How much of its effect the brush has on each site of a tile, 0 to 1. False if it has none.
  bool weigh(const Touch& touch, Values& weights) const;

 private:
  Footprint() = default;

  Result<void> find_touches(const std::vector<Segment>& segments);
  /// The sites within the radius of a rectangle, and within the extent.
  PostBox sites_near(Vec2 a, Vec2 b) const;

  double spacing_ = 0;
  /// From a post to its site.
  double offset_ = 0;
  double radius_ = 0;
  double hard_radius_ = 0;
  PostBox extent_;
  std::vector<Touch> touches_;
};

}  // namespace berm
