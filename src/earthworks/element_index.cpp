// The nearest stretch has its way, and each further one can only narrow what that allows. So the
// elements about the nearest are asked first. A box of further elements is then passed over if, at
// its distance and its heights, even the flattest batter would allow all that the nearest does.

#include "earthworks/element_index.hpp"

#include "earthworks/run.hpp"

namespace berm {
namespace {

/// Far more than rounding can move a gap or a height.
constexpr double safety_mm = 1;

}  // namespace

bool ElementIndex::pays_for(Elements elements) {
  double length = 0;
  for (const Element* element : elements) length += element->length;
  return elements.size() >= 128 && length < 500 * static_cast<double>(elements.size());
}

ElementIndex::ElementIndex(Elements elements)
    : elements_(elements),
      boxes_(elements.size(), [&](std::size_t index) { return box_around(*elements[index]); }) {
  double lowest_bench = HUGE_VAL;
  for (const Element* element : elements) {
    for (const auto& key : std::span(element->section, element->varies ? 2 : 1)) {
      for (const Flank& flank : {key.value.left, key.value.right}) {
        for (const auto field : Flank::fields)
          loosest_.*field = std::max(loosest_.*field, flank.*field);
        lowest_bench = std::min(lowest_bench, flank.bench_height);
      }
    }
  }
  loosest_.bench_height = lowest_bench;
}

template <class Matters>
void ElementIndex::gather(Vec2 point, Matters matters) {
  near_.clear();
  const auto is_passed_over = [&](const BoxTree::Box& box) {
    const double distance = length(nearest_in(box.area, point) - point);
    return !matters(box, std::max(0.0, distance - loosest_.half_width - safety_mm));
  };
  boxes_.search(boxes_.whole().area, is_passed_over,
                [&](std::size_t index, const BoxTree::Box&) { near_.push_back(elements_[index]); });
}

bool ElementIndex::may_narrow(const HeightLimits& allowed, const HeightRange& heights,
                              double gap) const {
  const double benches = loosest_.bench_width / loosest_.bench_height;
  const double ditch = loosest_.ditch_depth * loosest_.fill_slope + loosest_.ditch_width;
  // A box's heights reach down to the bottom of its ditches.
  return heights.high - gap / (loosest_.fill_slope + benches) > allowed.low - safety_mm ||
         heights.low + std::max(0.0, gap - ditch) / (loosest_.cut_slope + benches) <
             allowed.high + safety_mm;
}

bool ElementIndex::may_shape(const Area& area, HeightLimits ground) const {
  bool may = false;
  const auto is_passed_over = [&](const BoxTree::Box& box) {
    const Vec2 apart{std::max({0.0, box.area.min.x - area.max.x, area.min.x - box.area.max.x}),
                     std::max({0.0, box.area.min.y - area.max.y, area.min.y - box.area.max.y})};
    return may || !may_narrow(ground, box.heights,
                              std::max(0.0, length(apart) - loosest_.half_width - safety_mm));
  };
  boxes_.search(grown(area, loosest_.half_width + loosest_.reach + safety_mm), is_passed_over,
                [&](std::size_t, const BoxTree::Box&) { may = true; });
  return may;
}

HeightLimits ElementIndex::height_limits_at(Vec2 point) {
  const auto distance_to = [&](std::size_t index) {
    const Element& element = *elements_[index];
    const Vec2 local = element.local(point);
    return length(Vec2{element.overshoot(local.x), local.y});
  };
  const Element& nearest = *elements_[boxes_.nearest(point, distance_to).value_or(0)];
  const double first_gap = std::min(nearest_approach(nearest, point).gap, loosest_.reach);
  gather(point, [&](const BoxTree::Box&, double gap) { return gap <= first_gap; });
  const Stretches::Verdict first = stretches_.verdict(near_, point, loosest_.reach);

  // If the nearest is idle, a stretch at any distance may have its way.
  std::optional<HeightLimits> allowed;
  if (first.nearest != nullptr && first.nearest->gap <= first_gap + hair_mm) {
    const auto [low, high] = height_limits_of(*first.nearest);
    allowed = {low, std::max(low, high)};
  }
  const std::size_t asked = near_.size();
  gather(point, [&](const BoxTree::Box& box, double gap) {
    return gap <= first_gap ||
           (gap <= loosest_.reach && (!allowed || may_narrow(*allowed, box.heights, gap)));
  });
  return near_.size() == asked ? first.allowed
                               : stretches_.verdict(near_, point, loosest_.reach).allowed;
}

bool ElementIndex::is_on_formation(Vec2 point) {
  bool is_on = false;
  const Area around = grown({point, point}, loosest_.half_width + safety_mm);
  boxes_.search(
      around, [&](const BoxTree::Box&) { return is_on; },
      [&](std::size_t index, const BoxTree::Box&) {
        is_on = berm::is_on_formation(elements_.subspan(index, 1), point);
      });
  return is_on;
}

}  // namespace berm
