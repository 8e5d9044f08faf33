#pragma once

#include <cmath>

#include "features/feature.hpp"

/// What lines, meshes and queries need to know of a feature that has running water. Lengths are
/// metres.

namespace berm {

/// A stream that is no wider than this goes under a line in a culvert, and not under a bridge.
inline constexpr double widest_culvert = 4;

/// A watercourse at some distance from its source.
struct ChannelSection {
  double distance = 0;
  Vec2 centre;
  Vec2 direction;
  /// Of the water.
  double level = 0;
  double half_width = 0;
  double depth = 0;
  /// Its fall over its run.
  double grade = 0;
  /// Whether it is in a lake or the sea, and so needs no banks.
  bool is_open = false;

  bool is_small() const { return 2 * half_width <= widest_culvert; }
  /// How far above the water a line must be: for a culvert's roof, or a girder and some air.
  double clearance() const { return is_small() ? 1 : 2.8; }
  /// 0 to 1.
  double rapids() const;
};

class Watercourse;

/// Where a watercourse comes nearest to a point, locally. One that winds may pass it several times.
struct ChannelPass : ChannelSection {
  const Watercourse* course = nullptr;
  /// From the water's edge; below 0 within it.
  double gap = 0;

  Flow flow() const;
};

/// What the watercourses about one post allow the ground there.
struct ChannelLimits {
  /// If it is in any bed: the lowest, and the highest that is built up to.
  double bed = HUGE_VAL;
  double raised_bed = -HUGE_VAL;
  /// Otherwise, in rising order of importance: a dike's far slope, a bank's cutting, and the crest
  /// that holds the water.
  double dike = -HUGE_VAL;
  double bank = HUGE_VAL;
  double crest = -HUGE_VAL;

  /// The most that a line's earthworks may leave, for a river that it bridges; and that river's
  /// level.
  double under_bridge = HUGE_VAL;
  double bridged_level = 0;
  /// The same for a stream, but for where it is in a culvert.
  double beside_culvert = HUGE_VAL;
  const Watercourse* stream = nullptr;
  double stream_distance = 0;

  /// From the nearest water's edge, and the class of that one's bed.
  double gap = HUGE_VAL;
  GroundClass bed_class = GroundClass::gravel;
};

class Watercourse : public Feature {
 public:
  const Watercourse* watercourse() const final { return this; }
  void bake(const Grid& grid, const Window& window, std::span<std::int32_t> heights,
            Cells* cells) const final;

  /// Tightens the limits of each of a window's posts.
  virtual void limit(const Grid& grid, const Window& window,
                     std::span<ChannelLimits> limits) const = 0;
  /// Appends those whose gap is at most `reach`.
  virtual void add_passes(Vec2 point, double reach, std::vector<ChannelPass>& passes) const = 0;
  /// Beyond its ends, it gives those.
  virtual ChannelSection section_at(double distance) const = 0;
  /// The stretches between multiples of `step` whose water may come into an area, in order.
  virtual std::vector<std::array<ChannelSection, 2>> stretches_in(const Area& area,
                                                                  double step) const = 0;
};

using Watercourses = std::span<const Watercourse* const>;

std::vector<const Watercourse*> watercourses_among(std::span<const Feature* const> features);

std::vector<ChannelPass> passes_of(Watercourses courses, Vec2 point, double reach);
/// The one that the point is furthest into, or nearest to.
std::optional<ChannelPass> nearest_pass(Watercourses courses, Vec2 point, double reach);

/// The channels in a window. They are cut all at once, so that no bank of one stands in the bed of
/// another.
class ChannelPosts {
 public:
  ChannelPosts(Watercourses courses, const Grid& grid, const Window& window);

  const ChannelLimits& operator[](std::size_t post) const { return limits_[post]; }

  /// `cells` may be null.
  void cut(std::span<std::int32_t> heights, Cells* cells) const;
  /// Of the cell to the north-east of a post; nothing if it is neither bed nor shore.
  std::optional<GroundClass> class_at(std::size_t post) const;

 private:
  Window window_;
  std::vector<ChannelLimits> limits_;
};

}  // namespace berm
