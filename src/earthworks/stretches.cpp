// This is the plain definition of a corridor's ground, which the sweep and the index must match. A
// line may pass a point several times, and each pass is a stretch. They are taken from the nearest,
// and each narrows the heights that the point may have, unless it would leave none.

#include "earthworks/stretches.hpp"

#include <tuple>

namespace berm {
namespace {

/// A formation goes before a batter. Among formations the nearer line goes first, and among
/// batters the nearer formation.
auto rank_of(const Approach& approach) {
  const bool on_formation = approach.gap <= hair_mm;
  return std::tuple(
      !on_formation,
      round_to_int((on_formation ? std::abs(approach.lateral) : approach.gap) / hair_mm));
}

}  // namespace

Flank Approach::flank() const {
  if (sideways == 1) return element->flank_at(along, lateral);
  const Flank left = element->flank_at(along, 1);
  const Flank right = element->flank_at(along, -1);
  const double width = std::max(left.half_width + right.half_width, hair_mm);
  Flank between = mix(right, left, std::clamp((lateral + right.half_width) / width, 0.0, 1.0));
  between.half_width = (lateral >= 0 ? left : right).half_width;
  between.ditch_depth *= sideways;
  between.ditch_width *= sideways;
  return between;
}

Approach nearest_approach(const Element& element, Vec2 point) {
  const Vec2 local = element.local(point);
  const double first_width = element.half_width_at(0, local.y);
  double along = local.x;
  double beside = std::abs(local.y) - first_width;
  if (const double flare = element.flare(local.y); flare != 0) {
    beside -= flare * local.x;
    along += flare * std::max(0.0, beside) / (1 + flare * flare);
    beside /= std::sqrt(1 + flare * flare);
  }
  if (element.overshoot(along) <= hair_mm)
    return {&element, std::max(0.0, beside), along, local.y, true};

  const bool is_before = along < 0;
  along = is_before ? 0 : element.length;
  beside = std::max(0.0, std::abs(local.y) - element.half_width_at(along, local.y));
  const double gap = length(Vec2{local.x - along, beside});
  if (outside_corner(element, point, local.x)) {
    const double outward = -cross(element.arrival, element.direction);
    const double offset = length(local);
    const double to_sector = std::max(0.0, offset - element.half_width_at(0, outward));
    return {&element, std::min(gap, to_sector), 0,
            std::copysign(offset, to_sector <= gap ? outward : local.y), true};
  }
  if (is_before ? element.starts_line() : element.ends_line)
    return {&element, gap, along, local.y, true, beside / std::max(gap, hair_mm)};
  // Beside a flare, the nearest place may be the corner where a span begins.
  const bool touches_span = is_before ? element.after_span : element.before_span;
  return {&element, gap, along, local.y, touches_span && element.overshoot(local.x) == 0};
}

bool is_idle(const Approach& approach, Vec2 point) {
  const Element& element = *approach.element;
  return element.is_spanned(element.local(point).x) ||
         approach.gap > element.reach_at(approach.along, approach.flank()) + hair_mm;
}

bool is_on_formation(Elements elements, Vec2 point) {
  return std::ranges::any_of(elements, [&](const Element* element) {
    const Approach found = nearest_approach(*element, point);
    return found.gap <= hair_mm && !is_idle(found, point);
  });
}

HeightLimits height_limits_of(const Approach& approach) {
  return height_limits_at(*approach.element, approach.flank(), approach.along, approach.lateral,
                          approach.gap);
}

Stretches::Verdict Stretches::verdict(Elements elements, Vec2 point, double reach) {
  find(elements, point, reach);
  Verdict verdict;
  for (const Approach& stretch : found_) {
    if (is_idle(stretch, point)) continue;
    const HeightLimits own = height_limits_of(stretch);
    const HeightLimits both{std::max(verdict.allowed.low, own.low),
                            std::min(verdict.allowed.high, own.high)};
    if (verdict.nearest == nullptr) verdict.nearest = &stretch;
    if (both.low > both.high && verdict.count > 0) continue;
    verdict.allowed = {both.low, std::max(both.low, both.high)};
    ++verdict.count;
  }
  return verdict;
}

/// Lists those within reach, nearest first, and at equal distances by station.
void Stretches::find(Elements elements, Vec2 point, double reach) {
  found_.clear();
  Approach other;
  for (const Element* element : elements) {
    const Approach found = nearest_approach(*element, point);
    if (found.gap > reach + hair_mm) continue;
    if (!found.is_stretch) {
      if (found.gap < other.gap) other = found;
    } else {
      found_.push_back(found);
    }
  }
  // A run's elements lie in memory in the order of their stations.
  std::ranges::sort(found_, {}, [](const Approach& stretch) {
    return std::tuple(rank_of(stretch), stretch.element->run, stretch.element);
  });
  // On the inside of a sharp corner, an element's end can stick out and be the nearest of all.
  if (other.gap + hair_mm < (found_.empty() ? HUGE_VAL : found_.front().gap))
    found_.insert(found_.begin(), other);
}

}  // namespace berm
