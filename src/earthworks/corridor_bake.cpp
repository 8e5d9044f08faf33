// A gentle line is swept. For any other, the window is quartered again and again,
// and each part keeps only the elements that can matter in it, so a post looks at a few elements
// however finely the line is drawn. Where it is drawn much finer than it is wide, each post finds
// its own.

#include "earthworks/corridor_bake.hpp"

#include <algorithm>

#include "earthworks/canvas.hpp"
#include "earthworks/element_index.hpp"
#include "earthworks/stretches.hpp"
#include "earthworks/sweep.hpp"

namespace berm {
namespace {

/// Parts this small are not divided further.
constexpr int leaf_side = 6;

/// A rectangle of a window's posts.
struct Part {
  int x;
  int y;
  int width;
  int height;

  std::array<Part, 4> quarters() const {
    const int west = (width + 1) / 2;
    const int south = (height + 1) / 2;
    return {{{x, y, west, south},
             {x + west, y, width - west, south},
             {x, y + south, west, height - south},
             {x + west, y + south, width - west, height - south}}};
  }
};

/// For any point within `radius` of this one.
bool may_be_stretch(const Element& element, Vec2 point, double radius) {
  const double along = element.local(point).x;
  return element.varies || element.overshoot(along) <= radius ||
         outside_corner(element, point, along, radius) || (along > 0 && element.ends_line) ||
         (along < 0 && element.starts_line());
}

class Bake {
 public:
  Bake(const Grid& grid, const Window& window, std::span<std::int32_t> heights, Cells* cells,
       FormationMarks* marks)
      : grid_(grid), window_(window), heights_(heights), classifier_(window, cells, marks) {}

  void run(std::vector<const Element*> elements) {
    elements_ = std::move(elements);
    element_count_ = elements_.size();
    for (const Element* element : elements_) {
      for (const auto& key : std::span(element->section, element->varies ? 2 : 1)) {
        for (const Flank& flank : {key.value.left, key.value.right}) {
          narrowest_ = std::min(narrowest_, flank.half_width);
          widest_ = std::max(widest_, flank.half_width);
          reach_ = std::max(reach_, flank.reach);
          has_ditch_ = has_ditch_ || flank.ditch_depth > 0;
        }
      }
    }
    if (is_gentle(elements_)) {
      sweep();
    } else {
      // `divide` adds to the list.
      const std::vector<const Element*> indexed = elements_;
      ElementIndex index(indexed);
      index_ = &index;
      if (ElementIndex::pays_for(indexed)) {
        shape_by_index({0, 0, window_.width, window_.height});
      } else {
        divide({0, 0, window_.width, window_.height}, 0);
      }
      index_ = nullptr;
    }
    classifier_.finish();
  }

 private:
  Vec2 position(double x, double y) const { return position_in(grid_, window_, x, y); }

  void sweep() {
    const std::vector<HeightLimits> height_limits = sweep_height_limits(elements_, grid_, window_);
    const auto formation = classifier_.is_wanted() ? sweep_formation(elements_, grid_, window_)
                                                   : std::vector<std::uint8_t>(window_.size());
    for (int index = 0; index < std::ssize(height_limits); ++index) {
      const auto [low, high] = height_limits[index];
      const bool on_formation = formation[index] != 0;
      if (low < heights_[index] && heights_[index] < high && !on_formation) continue;
      settle(index, low <= high ? height_limits[index] : resolve_conflict(index), on_formation);
    }
  }

  /// Of a post of a gentle line, whose stretches allow no height together.
  HeightLimits resolve_conflict(int index) {
    const int row = index / window_.width;
    const Vec2 point = position(index % window_.width, row);
    rivals_.clear();
    for (const Element* element : elements_) {
      if (may_be_stretch(*element, point, 2 * hair_mm)) rivals_.push_back(element);
    }
    return stretches_.verdict(rivals_, point, reach_).allowed;
  }

  void settle(int index, HeightLimits allowed, bool on_formation) {
    const std::int32_t ground = heights_[index];
    if (ground == no_data) return;
    heights_[index] =
        clamp_height(round_to_int(std::min(std::max<double>(ground, allowed.low), allowed.high)));
    if (classifier_.is_wanted()) classifier_.note(index, heights_[index] - ground, on_formation);
    if (classifier_.wants_marks() && allowed.low == allowed.high && !is_in_ditch(index))
      classifier_.mark(index, heights_[index]);
  }

  /// The side of a ditch has only one height too.
  bool is_in_ditch(int index) const {
    const int row = index / window_.width;
    return has_ditch_ && !is_on_formation(std::span(elements_).first(element_count_),
                                          position(index % window_.width, row));
  }

  /// Most of the ground within a line's reach is where its batters allow already.
  bool may_shape(const Part& part) const {
    HeightLimits ground{HUGE_VAL, -HUGE_VAL};
    for (int y = part.y; y < part.y + part.height; ++y) {
      for (const double height : heights_.subspan(y * window_.width + part.x, part.width)) {
        if (height != no_data)
          ground = {std::min(ground.low, height), std::max(ground.high, height)};
      }
    }
    const Area area{position(part.x, part.y),
                    position(part.x + part.width - 0.5, part.y + part.height - 0.5)};
    return ground.low <= ground.high && (index_ == nullptr || index_->may_shape(area, ground));
  }

  /// The part's elements are `elements_` from `first` on; those of its quarters are stacked after.
  void divide(const Part& part, std::size_t first) {
    if (!may_shape(part)) return;
    const std::size_t kept = elements_.size();
    const double least_gap = keep_those_that_matter(part, first);
    if (elements_.size() == kept) return;
    if (part.width <= leaf_side && part.height <= leaf_side) {
      shape(part, std::span(elements_).subspan(kept), least_gap <= 0);
    } else {
      for (const Part& quarter : part.quarters()) divide(quarter, kept);
    }
    elements_.resize(kept);
  }

  /// Appends the elements that may be a stretch, or the nearest, somewhere in the part or its
  /// cells. Gives a gap that none of its points can be below.
  double keep_those_that_matter(const Part& part, std::size_t first) {
    const Vec2 corner = position(part.x, part.y);
    const Vec2 middle = position(part.x + (part.width - 0.5) / 2, part.y + (part.height - 0.5) / 2);
    const double radius = length(middle - corner) + 2 * hair_mm;
    // The gap jumps at the sides of a corner by up to this, where the half-widths differ.
    const double margin = radius + widest_ - narrowest_;
    // One element's own gap jumps by more: a whole half-width, where its corner's sector ends.
    const double farthest = widest_ + reach_ + hair_mm + radius;
    const std::size_t end = elements_.size();
    gaps_.clear();
    for (std::size_t i = first; i < end; ++i)
      gaps_.push_back(nearest_approach(*elements_[i], middle).gap);
    const double nearest = std::ranges::min(gaps_);
    for (std::size_t i = first; i < end; ++i) {
      const Element* element = elements_[i];
      const double gap = gaps_[i - first];
      if (gap > farthest) continue;
      if (may_be_stretch(*element, middle, radius) || gap <= nearest + 2 * margin)
        elements_.push_back(element);
    }
    return nearest - margin;
  }

  void shape_by_index(const Part& part) {
    if (!may_shape(part)) return;
    if (part.width > 1 || part.height > 1) {
      for (const Part& quarter : part.quarters()) shape_by_index(quarter);
      return;
    }
    settle(
        part.y * window_.width + part.x, index_->height_limits_at(position(part.x, part.y)),
        classifier_.is_wanted() && index_->is_on_formation(position(part.x + 0.5, part.y + 0.5)));
  }

  void shape(const Part& part, Elements elements, bool near_formation) {
    for (int y = part.y; y < part.y + part.height; ++y) {
      for (int x = part.x; x < part.x + part.width; ++x) {
        settle(y * window_.width + x, stretches_.verdict(elements, position(x, y), reach_).allowed,
               classifier_.is_wanted() && near_formation &&
                   is_on_formation(elements, position(x + 0.5, y + 0.5)));
      }
    }
  }

  Grid grid_;
  Window window_;
  std::span<std::int32_t> heights_;
  Classifier classifier_;
  std::vector<const Element*> elements_;
  std::size_t element_count_ = 0;
  /// Null for a gentle line.
  ElementIndex* index_ = nullptr;
  std::vector<double> gaps_;
  std::vector<const Element*> rivals_;
  Stretches stretches_;
  /// Of all the elements.
  double narrowest_ = HUGE_VAL;
  double widest_ = 0;
  double reach_ = 0;
  bool has_ditch_ = false;
};

}  // namespace

void bake_corridor(std::vector<const Element*> elements, const Grid& grid, const Window& window,
                   std::span<std::int32_t> heights, Cells* cells, FormationMarks* marks) {
  if (std::ranges::all_of(elements, &Element::in_span)) return;
  Bake(grid, window, heights, cells, marks).run(std::move(elements));
}

}  // namespace berm
