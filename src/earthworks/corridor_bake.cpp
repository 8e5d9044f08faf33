// The formation is a rectangle for each element, with a sector to fill the outside of each corner.
// A stretch of the line is a place where it comes nearest to a post, locally. At a distance e from
// the formation, whose height there is z, a stretch allows the post the heights from
// z - e / fill_slope to z + e / cut_slope. The nearest stretch has its way, and each further one
// narrows the interval unless the two conflict. A stretch in a span, or beyond the reach that a
// fold leaves it, is idle: it shapes nothing, and keeps the elements beside it from doing so round
// its end.
//
// The window is quartered again and again, and each part keeps only the elements that can matter
// in it, so a post looks at a few elements however finely the line is drawn.

#include "earthworks/corridor_bake.hpp"

#include <algorithm>
#include <tuple>

#include "earthworks/canvas.hpp"

namespace berm {
namespace {

using Elements = std::span<const Element* const>;

/// Parts this small are not divided further.
constexpr int leaf_side = 6;

/// Where an element's share of the formation is nearest to a point.
struct Approach {
  double gap;
  /// From the line itself.
  double offset;
  double height;
  /// False if the line goes on to come nearer.
  bool is_stretch;
  bool is_idle = false;
};

/// Whether a point lies outside the corner at an element's start, or within `margin` of that.
bool outside_corner(const Element& element, Vec2 point, double along, double margin = 0) {
  return along < margin && dot(point - plan(element.start), element.arrival) > -margin;
}

/// `local` is `point` as the element measures it.
Approach nearest_approach(const Element& element, const Section& section, Vec2 point, Vec2 local) {
  const double beside = std::max(0.0, std::abs(local.y) - section.half_width(local.y));
  const double beyond = element.overshoot(local.x);
  const double height = element.height_at(local.x);
  if (beyond <= hair_mm) return {beside, std::abs(local.y), height, true};

  const double to_rectangle = length(Vec2{beyond, beside});
  if (outside_corner(element, point, local.x)) {
    const double outer_width = section.half_width(-cross(element.arrival, element.direction));
    const double offset = length(local);
    return {std::min(to_rectangle, std::max(0.0, offset - outer_width)), offset, height, true};
  }
  return {to_rectangle, std::abs(local.y), height,
          local.x < 0 ? element.starts_line() : element.ends_line};
}

Approach approach(const Element& element, const Section& section, Vec2 point) {
  const Vec2 local = element.local(point);
  Approach found = nearest_approach(element, section, point, local);
  found.is_idle = element.is_spanned(local.x) ||
                  found.gap > element.reach_at(section.reach, local.x, local.y) + hair_mm;
  return found;
}

/// A rectangle of a window's posts.
struct Part {
  int x;
  int y;
  int width;
  int height;
};

class Bake {
 public:
  Bake(const Section& section, const Grid& grid, const Window& window,
       std::span<std::int32_t> heights, Cells* cells)
      : section_(section),
        grid_(grid),
        window_(window),
        heights_(heights),
        classifier_(window, cells) {}

  void run(std::vector<const Element*> elements) {
    elements_ = std::move(elements);
    divide({0, 0, window_.width, window_.height}, 0);
    classifier_.finish();
  }

 private:
  Vec2 position(double x, double y) const { return position_in(grid_, window_, x, y); }

  /// The part's elements are `elements_` from `first` on; those of its quarters are stacked after.
  void divide(const Part& part, std::size_t first) {
    const std::size_t kept = elements_.size();
    const double least_gap = keep_those_that_matter(part, first);
    if (elements_.size() == kept) return;
    if (part.width <= leaf_side && part.height <= leaf_side) {
      shape(part, std::span(elements_).subspan(kept), least_gap <= 0);
    } else {
      const int west = (part.width + 1) / 2;
      const int south = (part.height + 1) / 2;
      for (const Part& quarter :
           {Part{part.x, part.y, west, south},
            Part{part.x + west, part.y, part.width - west, south},
            Part{part.x, part.y + south, west, part.height - south},
            Part{part.x + west, part.y + south, part.width - west, part.height - south}}) {
        divide(quarter, kept);
      }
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
    const double margin = radius + std::abs(section_.left - section_.right);
    // One element's own gap jumps by more: a whole half-width, where its corner's sector ends.
    const double farthest = section_.radius() + radius;
    const std::size_t end = elements_.size();
    gaps_.clear();
    for (std::size_t i = first; i < end; ++i) {
      gaps_.push_back(
          nearest_approach(*elements_[i], section_, middle, elements_[i]->local(middle)).gap);
    }
    const double nearest = std::ranges::min(gaps_);
    for (std::size_t i = first; i < end; ++i) {
      const Element* element = elements_[i];
      const double gap = gaps_[i - first];
      if (gap > farthest) continue;
      const double along = element->local(middle).x;
      const bool may_be_stretch = element->overshoot(along) <= radius ||
                                  outside_corner(*element, middle, along, radius) ||
                                  (along > 0 && element->ends_line);
      if (may_be_stretch || gap <= nearest + 2 * margin) elements_.push_back(element);
    }
    return nearest - margin;
  }

  void shape(const Part& part, Elements elements, bool near_formation) {
    for (int y = part.y; y < part.y + part.height; ++y) {
      for (int x = part.x; x < part.x + part.width; ++x) {
        const std::size_t index = static_cast<std::size_t>(y) * window_.width + x;
        const std::int32_t ground = heights_[index];
        if (ground == no_data) continue;
        heights_[index] = shaped(ground, position(x, y), elements);
        if (!classifier_.is_wanted()) continue;
        classifier_.note(index, heights_[index] - ground,
                         near_formation && on_formation(position(x + 0.5, y + 0.5), elements));
      }
    }
  }

  bool on_formation(Vec2 point, Elements elements) const {
    return std::ranges::any_of(elements, [&](const Element* element) {
      const Approach found = approach(*element, section_, point);
      return found.gap <= hair_mm && !found.is_idle;
    });
  }

  std::int32_t shaped(std::int32_t ground, Vec2 point, Elements elements) {
    find_stretches(point, elements);
    if (stretches_.empty()) return ground;
    double low = -HUGE_VAL;
    double high = HUGE_VAL;
    for (const Approach& stretch : stretches_) {
      if (stretch.is_idle) continue;
      const double gap = stretch.gap <= hair_mm ? 0 : stretch.gap;
      const double floor = std::max(low, section_.lowest(stretch.height, gap));
      const double ceiling = std::min(high, section_.highest(stretch.height, gap));
      if (floor > ceiling) continue;
      low = floor;
      high = ceiling;
    }
    return static_cast<std::int32_t>(round_to_int(std::clamp<double>(ground, low, high)));
  }

  /// Lists the stretches within reach, nearest first, and at equal distances by station.
  void find_stretches(Vec2 point, Elements elements) {
    const auto rank = [](const Approach& approach) {
      const bool on_formation = approach.gap <= hair_mm;
      return std::tuple(!on_formation,
                        round_to_int((on_formation ? approach.offset : approach.gap) / hair_mm));
    };
    stretches_.clear();
    Approach other{.gap = HUGE_VAL};
    for (const Element* element : elements) {
      const Approach found = approach(*element, section_, point);
      if (found.gap > section_.reach + hair_mm) continue;
      if (!found.is_stretch) {
        if (found.gap < other.gap) other = found;
      } else if (stretches_.empty()) {
        stretches_.push_back(found);
      } else {
        stretches_.insert(std::ranges::upper_bound(stretches_, rank(found), {}, rank), found);
      }
    }
    // On the inside of a sharp corner, a rectangle's end can stick out and be the nearest of all.
    if (other.gap + hair_mm < (stretches_.empty() ? HUGE_VAL : stretches_.front().gap)) {
      stretches_.insert(stretches_.begin(), other);
    }
  }

  const Section& section_;
  Grid grid_;
  Window window_;
  std::span<std::int32_t> heights_;
  Classifier classifier_;
  std::vector<const Element*> elements_;
  std::vector<double> gaps_;
  std::vector<Approach> stretches_;
};

}  // namespace

void bake_corridor(const Section& section, std::vector<const Element*> elements, const Grid& grid,
                   const Window& window, std::span<std::int32_t> heights, Cells* cells) {
  if (std::ranges::all_of(elements, &Element::in_span)) return;
  Bake(section, grid, window, heights, cells).run(std::move(elements));
}

}  // namespace berm
