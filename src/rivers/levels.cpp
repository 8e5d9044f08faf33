// The highest water that is under the ground everywhere and never rises is the least of the ground
// so far. A moving mean rounds its steps off, which keeps both properties. A line or a given height
// that needs it lower brings it down by a ramp from upstream, and water that it flows into backs it
// up. Heights that were given go over all of that.

#include "rivers/levels.hpp"

#include <ranges>

#include "base/try.hpp"
#include "base/units.hpp"
#include "rivers/river.hpp"

namespace berm {
namespace {

/// The grade that a ramp adds to the river's own.
constexpr double ramp_grade = 0.05;
/// Water that it only passes through backs it up by at most so many metres.
constexpr double most_backwater = 1.5;
/// A cutting or a dike of more than so many metres is probably a slip.
constexpr double deepest_quiet_cut = 25;
constexpr double highest_quiet_dike = 5;

}  // namespace

Result<std::optional<LevelFit>> LevelFit::survey(RiverPlan plan, const RiverSite& site) {
  LevelFit fit(std::move(plan));
  BERM_TRY(fit.read_ground(site));
  fit.cut_to_data();
  if (fit.about_.size() < 2) return std::nullopt;
  BERM_TRY(fit.read_headroom(site));
  return fit;
}

Result<void> LevelFit::read_ground(const RiverSite& site) {
  std::vector<RiverNode>& nodes = plan_.nodes;
  std::vector<Vec2> points;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const std::size_t next = std::min(i + 1, nodes.size() - 1);
    const Vec2 side =
        left_of(unit(nodes[next].at - nodes[next - 1].at)) * (nodes[i].width / 2 + site.spacing);
    points.insert(points.end(), {nodes[i].at, nodes[i].at + side, nodes[i].at - side});
    about_[i].run = length(nodes[next].at - nodes[i].at);
  }
  std::vector<double> ground(points.size());
  BERM_TRY(site.ground(points, ground));
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (std::isnan(ground[3 * i])) continue;
    about_[i].ground = std::fmin(ground[3 * i], std::fmin(ground[3 * i + 1], ground[3 * i + 2]));
    const auto water = site.water(nodes[i].at, ground[3 * i], nodes[i].width / 2);
    BERM_TRY(water);
    const NearbyWater found = water->value_or(NearbyWater{NAN, Vec2{}});
    about_[i].water = found.level;
    nodes[i].is_open = !found.centre;
  }
  return {};
}

void LevelFit::cut_to_data() {
  const auto has_ground = [](const Surroundings& own) { return !std::isnan(own.ground); };
  const std::ptrdiff_t first = std::ranges::find_if(about_, has_ground) - about_.begin();
  const std::ptrdiff_t end =
      about_.rend() - std::ranges::find_if(std::views::reverse(about_), has_ground);
  const bool is_given =
      std::ranges::none_of(plan_.pins, [](double pin) { return std::isnan(pin); });
  const auto cut = [&](auto& list) {
    list = std::vector(list.begin() + first, list.begin() + std::max(first, end));
  };
  if (is_given) return;
  cut(plan_.nodes);
  cut(plan_.pins);
  cut(about_);
}

Result<void> LevelFit::read_headroom(const RiverSite& site) {
  std::vector<ChannelSection> sections;
  sections.reserve(plan_.nodes.size());
  for (const RiverNode& node : plan_.nodes)
    sections.push_back({.centre = node.at, .half_width = node.width / 2});
  const Result<std::vector<double>> ceilings = site.headroom(sections, plan_.step);
  BERM_TRY(ceilings);
  for (std::size_t i = 0; i < about_.size(); ++i) about_[i].ceiling = (*ceilings)[i];
  return {};
}

std::size_t LevelFit::node_nearest(Vec2 point) const {
  const auto squared_gap = [&](const RiverNode& node) {
    return dot(node.at - point, node.at - point);
  };
  return std::ranges::min_element(plan_.nodes, {}, squared_gap) - plan_.nodes.begin();
}

void LevelFit::receive(const LevelFit& tributary) {
  const RiverNode& mouth = tributary.plan_.nodes.back();
  const std::size_t met = node_nearest(mouth.at);
  // Either may have been cut off short of the other.
  if (length(plan_.nodes[met].at - mouth.at) <= mouth.width)
    about_[met].ceiling = std::min(about_[met].ceiling, mouth.level);
}

void LevelFit::lower() {
  std::vector<RiverNode>& nodes = plan_.nodes;
  std::vector<double> highest(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const double own = std::isnan(about_[i].water) ? about_[i].ground - freeboard : about_[i].water;
    highest[i] = std::fmin(i > 0 ? highest[i - 1] : max_height_mm / mm_per_metre, own);
  }
  for (int pass = 0; pass < 6; ++pass) {
    const std::vector<double> rough = highest;
    for (std::size_t i = 1; i + 1 < nodes.size(); ++i) {
      if (std::isnan(about_[i].water))
        highest[i] = std::min(rough[i], (rough[i - 1] + 2 * rough[i] + rough[i + 1]) / 4);
      highest[i] = std::min(highest[i], highest[i - 1]);
    }
  }
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const double upstream = i > 0 ? nodes[i - 1].level : HUGE_VAL;
    nodes[i].level = std::fmin(std::min({highest[i], about_[i].ceiling, upstream}), plan_.pins[i]);
    if (i > 0) about_[i - 1].fall = std::max(highest[i - 1] - highest[i], 0.0);
  }
  for (std::size_t i = nodes.size() - 1; i-- > 0;) {
    nodes[i].level =
        std::min(nodes[i].level, nodes[i + 1].level + about_[i].fall + ramp_grade * about_[i].run);
  }
}

void LevelFit::flow_into(const LevelFit& host) {
  const Vec2 mouth = plan_.nodes.back().at;
  const RiverNode& met = host.plan_.nodes[host.node_nearest(mouth)];
  const double reach = (met.width + plan_.nodes.back().width) / 2;
  if (length(met.at - mouth) > reach) return;
  // One that goes on as the other keeps its slope.
  const double shared = &met == host.plan_.nodes.data() ? 0 : reach;
  for (std::size_t i = about_.size(); i-- > 0;) {
    if (length(plan_.nodes[i].at - mouth) > shared) break;
    about_[i].water = met.level;
    about_[i].ceiling = std::min(about_[i].ceiling, met.level);
  }
  lower();
}

void LevelFit::raise_to_water() {
  double floor = -HUGE_VAL;
  for (std::size_t i = about_.size(); i-- > 0;) {
    double& level = plan_.nodes[i].level;
    const double water = about_[i].water;
    if (i + 1 == about_.size() || (water <= level + most_backwater && plan_.nodes[i].is_open))
      floor = std::fmax(floor, water);
    level = std::max(level, floor);
  }
}

void LevelFit::hold_to_pins() {
  std::vector<RiverNode>& nodes = plan_.nodes;
  double floor = -HUGE_VAL;
  for (std::size_t i = nodes.size(); i-- > 0;) {
    floor = std::fmax(floor, plan_.pins[i]);
    nodes[i].level = std::max(nodes[i].level, floor);
  }
  // From a pin that is above the ground, a ramp leads down.
  double ceiling = HUGE_VAL;
  double ramp = -HUGE_VAL;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (!std::isnan(plan_.pins[i])) ceiling = ramp = plan_.pins[i];
    ceiling = nodes[i].level =
        to_metres(clamp_height(to_mm(std::min(std::max(nodes[i].level, ramp), ceiling))));
    ramp -= about_[i].fall + ramp_grade * about_[i].run;
  }
}

Result<void> LevelFit::finish(const Log& warn) {
  const std::vector<RiverNode>& nodes = plan_.nodes;
  const double mouth = about_.back().water;
  const bool runs_uphill =
      std::isnan(plan_.pins.front()) && mouth > about_.front().ground + most_backwater;
  if (runs_uphill) about_.back().water = NAN;
  raise_to_water();
  hold_to_pins();
  if (runs_uphill) {
    return fail(
        "its source, at {}, is {:.1f} m below the water that it ends in, at {}; list its points "
        "from source to mouth",
        place_of(nodes.front().at), mouth - about_.front().ground, place_of(nodes.back().at));
  }
  if (std::abs(nodes.back().level - mouth) > 0.1) {
    warn(
        fmt::format("it ends at {:.2f} m, in water that is at {:.2f}; leave its last heights out, "
                    "and they will meet",
                    nodes.back().level, mouth));
  }
  std::array<std::pair<double, std::size_t>, 2> worst{};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const double depth = nodes[i].is_open ? 0 : about_[i].ground - nodes[i].level;
    if (depth > worst[0].first) worst[0] = {depth, i};
    if (-depth > worst[1].first) worst[1] = {-depth, i};
  }
  if (const auto [depth, node] = worst[0]; depth > deepest_quiet_cut) {
    warn(fmt::format(
        "it cuts {:.0f} m into the ground at {}; check that it runs from its source to its mouth",
        depth, place_of(nodes[node].at)));
  }
  if (const auto [height, node] = worst[1]; height > highest_quiet_dike) {
    warn(fmt::format("it runs {:.0f} m above the ground at {}, between dikes; check its heights",
                     height, place_of(nodes[node].at)));
  }
  return {};
}

}  // namespace berm
