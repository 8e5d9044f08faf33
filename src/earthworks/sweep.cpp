// An element is a stretch only in the strip that lies square to it, and in the wedge outside its
// corner. Those tile the corridor with little overlap, so scanning each element's strip meets each
// post about once.

#include "earthworks/sweep.hpp"

#include <utility>

#include "earthworks/canvas.hpp"

namespace berm {
namespace {

/// The sine of about 14 degrees.
constexpr double sharpest_gentle_turn = 0.25;

/// Strips are this much too large, so that rounding loses no post.
constexpr double strip_margin_mm = 1;

double turn_of(const Element& element) {
  return std::abs(cross(element.arrival, element.direction));
}

/// The posts of a window, or points at one offset from them.
class Sites {
 public:
  Sites(const Grid& grid, const Window& window, double offset)
      : axes_{{{std::vector<double>(window.width), 1},
               {std::vector<double>(window.height), window.width}}},
        per_mm_(1 / (spacing_at(grid, window.level) * mm_per_metre)) {
    for (int x = 0; x < window.width; ++x)
      axes_[0].places[x] = position_in(grid, window, x + offset, 0).x;
    for (int y = 0; y < window.height; ++y)
      axes_[1].places[y] = position_in(grid, window, 0, y + offset).y;
  }

  /// Calls `visit(index, point)` at least wherever an element is a stretch within `radius` of it.
  template <class Visit>
  void scan(const Element& element, double radius, Visit visit) const {
    // Runs go across the element, since that makes them long.
    if (std::abs(element.direction.x) > std::abs(element.direction.y)) {
      scan<0>(element, radius + strip_margin_mm, visit);
    } else {
      scan<1>(element, radius + strip_margin_mm, visit);
    }
  }

 private:
  struct Axis {
    std::vector<double> places;
    int stride;
  };

  /// The first site of an axis from a place on, and the first beyond another.
  std::pair<int, int> between(const Axis& axis, double from, double to) const {
    const auto after = [&](double place) {
      return static_cast<int>(std::clamp((place - axis.places.front()) * per_mm_ + 1, 0.0,
                                         static_cast<double>(axis.places.size())));
    };
    return {after(from), after(to)};
  }

  /// `major` is the axis that the element most nearly follows.
  template <int major, class Visit>
  void scan(const Element& element, double radius, Visit visit) const {
    const auto turned = [](Vec2 vector) { return major == 0 ? vector : Vec2{vector.y, vector.x}; };
    const Vec2 start = turned(plan(element.start));
    const Vec2 way = turned(element.direction);
    const double wedge = radius * turn_of(element);
    const double first = -(element.starts_line() ? radius : wedge) - strip_margin_mm;
    const double last = element.length + (element.ends_line ? radius : 0) + strip_margin_mm;
    const auto [back, ahead] = std::minmax({first * way.x, last * way.x});
    const double spread = radius * std::abs(way.y);
    const Axis& lines = axes_[major];
    const Axis& runs = axes_[1 - major];
    const double per_along = 1 / (std::abs(way.y) > 1e-12 ? way.y : 1e-12);
    const double per_lateral = 1 / way.x;
    const double half_run = radius * std::abs(per_lateral);
    for (auto [line, end] = between(lines, start.x + back - spread, start.x + ahead + spread);
         line < end; ++line) {
      const double out = lines.places[line] - start.x;
      const auto [from, to] =
          std::minmax({(first - out * way.x) * per_along, (last - out * way.x) * per_along});
      const double middle = out * way.y * per_lateral;
      for (auto [site, stop] = between(runs, start.y + std::max(from, middle - half_run),
                                       start.y + std::min(to, middle + half_run));
           site < stop; ++site) {
        visit(line * lines.stride + site * runs.stride,
              turned({lines.places[line], runs.places[site]}));
      }
    }
  }

  std::array<Axis, 2> axes_;
  double per_mm_;
};

void narrow(HeightLimits& all, HeightLimits own) {
  all = {std::max(all.low, own.low), std::min(all.high, own.high)};
}

/// Whether nothing but its height changes along an element.
bool is_uniform(const Element& element) {
  return !element.after_span && !element.before_span && element.ahead.length == 0 &&
         element.behind.length == 0;
}

}  // namespace

bool is_gentle(Elements elements) {
  // The end of an element is then covered by its neighbour and the sector between them.
  const CrossSection& section = elements.front()->section->value;
  const double half_width = std::max(section.left.half_width, section.right.half_width);
  double sharpest = 0;
  double shortest = HUGE_VAL;
  // The entries of the tables cut a chord into elements, which cover each other's ends.
  double chord = 0;
  const Element* last = nullptr;
  for (const Element* element : elements) {
    if (last != nullptr && (element != last + 1 || element->arrival != element->direction))
      shortest = std::min(shortest, std::exchange(chord, 0));
    chord += element->length;
    last = element;
    const bool keeps_section = !element->varies && (&element->section->value == &section ||
                                                    element->section->value == section);
    if (!keeps_section || dot(element->arrival, element->direction) < 0) return false;
    sharpest = std::max(sharpest, turn_of(*element));
  }
  return sharpest <= sharpest_gentle_turn && half_width * sharpest <= std::min(shortest, chord);
}

std::vector<HeightLimits> sweep_height_limits(Elements gentle, const Grid& grid,
                                              const Window& window) {
  std::vector<HeightLimits> height_limits(window.size());
  const Sites posts(grid, window, 0);
  const CrossSection section = gentle.front()->section->value;
  for (const Element* original : gentle) {
    if (original->in_span) continue;
    // The compiler can see that a copy is not among what is written.
    const Element element = *original;
    const bool uniform = is_uniform(element);
    posts.scan(element, section.radius(), [&](int post, Vec2 point) {
      const auto [along, lateral] = element.local(point);
      if (uniform && along >= 0 && along <= element.length) [[likely]] {
        const Flank& flank = section.side(lateral);
        const double gap = std::abs(lateral) - flank.half_width;
        if (gap <= flank.reach + hair_mm)
          narrow(height_limits[post], height_limits_at(element, flank, along, lateral, gap));
      } else if (const Approach found = nearest_approach(*original, point);
                 found.is_stretch && !is_idle(found, point)) {
        narrow(height_limits[post], height_limits_of(found));
      }
    });
  }
  return height_limits;
}

std::vector<std::uint8_t> sweep_formation(Elements gentle, const Grid& grid, const Window& window) {
  std::vector<std::uint8_t> covered(window.size());
  const Sites centres(grid, window, 0.5);
  const auto& [left, right] = gentle.front()->section->value;
  for (const Element* const& element : gentle) {
    centres.scan(*element, std::max(left.half_width, right.half_width), [&](int post, Vec2 point) {
      if (is_on_formation({&element, 1}, point)) covered[post] = 1;
    });
  }
  return covered;
}

}  // namespace berm
