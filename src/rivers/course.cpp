#include "rivers/course.hpp"

#include <deque>

#include "base/units.hpp"

namespace berm {

Course::Course(std::vector<RiverNode> nodes) : nodes_(std::move(nodes)), distances_{0} {
  for (std::size_t i = 1; i < nodes_.size(); ++i) {
    const Vec2 run = nodes_[i].at - nodes_[i - 1].at;
    distances_.push_back(distances_.back() + berm::length(run));
    directions_.push_back(unit(run));
  }
  boxes_ = BoxTree(directions_.size(), [&](std::size_t stretch) {
    const RiverNode& from = nodes_[stretch];
    const RiverNode& to = nodes_[stretch + 1];
    return BoxTree::Box{
        grown(joined({from.at, from.at}, {to.at, to.at}), std::max(from.width, to.width) / 2),
        {clamp_height(to_mm(to.level - std::max(from.depth, to.depth))),
         clamp_height(to_mm(from.level))}};
  });
}

ChannelSection Course::section_on(std::size_t stretch, double along) const {
  const RiverNode& from = nodes_[stretch];
  const RiverNode& to = nodes_[stretch + 1];
  const double run = distances_[stretch + 1] - distances_[stretch];
  const double share = std::clamp(along / run, 0.0, 1.0);
  const auto between = [&](double RiverNode::* part) {
    return from.*part + (to.*part - from.*part) * share;
  };
  return {distances_[stretch] + run * share,
          from.at + (to.at - from.at) * share,
          directions_[stretch],
          between(&RiverNode::level),
          between(&RiverNode::width) / 2,
          between(&RiverNode::depth),
          (from.level - to.level) / run,
          (from.is_open || share == 1) && (to.is_open || share == 0)};
}

std::vector<double> Course::margins_for(double step) const {
  const double about = 2 * (std::ranges::max(nodes_, {}, &RiverNode::width).width + step);
  std::vector<double> margins;
  // The nodes about a stretch that no later one is as wide as, the widest first.
  std::deque<std::size_t> widest;
  for (std::size_t stretch = 0, next = 0; stretch < directions_.size(); ++stretch) {
    for (; next < nodes_.size() &&
           (next == 0 || distances_[next - 1] <= distances_[stretch + 1] + about);
         ++next) {
      while (!widest.empty() && nodes_[widest.back()].width <= nodes_[next].width)
        widest.pop_back();
      widest.push_back(next);
    }
    while (widest.front() < stretch && distances_[widest.front() + 1] < distances_[stretch] - about)
      widest.pop_front();
    margins.push_back(step + (nodes_[widest.front()].width -
                              std::min(nodes_[stretch].width, nodes_[stretch + 1].width)) /
                                 2);
  }
  return margins;
}

ChannelSection Course::section_at(double distance) const {
  const std::size_t stretch =
      std::upper_bound(distances_.begin() + 1, distances_.end() - 1, distance) -
      distances_.begin() - 1;
  return section_on(stretch, distance - distances_[stretch]);
}

double Course::distance_at(Vec2 point) const {
  const auto nearest = [&](std::size_t stretch) {
    return nearest_on(nodes_[stretch].at, nodes_[stretch + 1].at, point);
  };
  const std::size_t stretch =
      boxes_.nearest(point, [&](std::size_t each) { return berm::length(nearest(each) - point); })
          .value_or(0);
  return distances_[stretch] + berm::length(nearest(stretch) - nodes_[stretch].at);
}

std::optional<ChannelPass> Course::pass_of(std::size_t stretch, Vec2 point, double reach) const {
  const Vec2 offset = point - nodes_[stretch].at;
  const double along = dot(offset, directions_[stretch]);
  // Both stretches at a node measure from it, so no point falls between them.
  const bool is_behind = along < 0 && stretch > 0 && dot(offset, directions_[stretch - 1]) < 0;
  const bool is_beyond = stretch + 1 < directions_.size() &&
                         dot(point - nodes_[stretch + 1].at, directions_[stretch]) >= 0;
  if (is_behind || is_beyond) return std::nullopt;
  const ChannelSection section = section_on(stretch, along);
  const double gap = berm::length(point - section.centre) - section.half_width;
  if (gap > reach) return std::nullopt;
  return ChannelPass{section, nullptr, gap};
}

std::array<double, 2> Course::span_on_row(std::size_t stretch, Vec2 start, double reach) const {
  const Vec2 from = nodes_[stretch].at - start;
  const Vec2 to = nodes_[stretch + 1].at - start;
  const double radius = std::max(nodes_[stretch].width, nodes_[stretch + 1].width) / 2 + reach;
  if (std::min(from.y, to.y) > radius || std::max(from.y, to.y) < -radius)
    return {HUGE_VAL, -HUGE_VAL};
  std::array span{std::min(from.x, to.x) - radius, std::max(from.x, to.x) + radius};
  // Keeps what is on the side of a node that a direction points to, with a millimetre to spare.
  const auto ahead_of = [&](std::array<double, 2> own, Vec2 node, Vec2 way) {
    const double least = dot(node, way) - to_metres(1);
    if (way.x > 0) own[0] = std::max(own[0], least / way.x);
    if (way.x < 0) own[1] = std::min(own[1], least / way.x);
    return own[0] > own[1] || (way.x == 0 && least > 0) ? std::array{HUGE_VAL, -HUGE_VAL} : own;
  };
  if (stretch + 1 < directions_.size()) span = ahead_of(span, to, directions_[stretch] * -1);
  if (stretch == 0) return span;
  const std::array beside = ahead_of(span, from, directions_[stretch]);
  const std::array outside = ahead_of(span, from, directions_[stretch - 1]);
  return {std::min(beside[0], outside[0]), std::max(beside[1], outside[1])};
}

}  // namespace berm
