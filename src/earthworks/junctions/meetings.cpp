// Each running surface is sampled across, every metre, and a sample that lies on another at about
// its level is a touch of both. Where surfaces touch, each takes the weighted mean of all their
// heights, so they agree; away from the touches each eases back to its own. A line weighs almost
// nothing near its own ends, so a side road gives way to the road that it joins. A railway never
// gives way to a road, which rises to the top of its rails.

#include "earthworks/junctions/meetings.hpp"

namespace berm {
namespace {

// All in metres.
constexpr double touching_gap = 0.1;
/// Every point of an overlap is this near to a touch.
constexpr double full_pull = 2;
constexpr double warp_length = 14;
constexpr double warp_reach = full_pull + warp_length;
/// From its end to where a line has its whole weight.
constexpr double yielding_length = 20;
/// Lines that are further apart in height than this have less of a say, and at twice it none.
constexpr double full_say = 2;
/// A road lies so far under the rails' top, for them to show.
constexpr double rail_upstand = 0.008;

/// From 1 at 0 to 0 at 1, and level at both.
double eased(double share) {
  share = std::clamp(share, 0.0, 1.0);
  return 1 - share * share * (3 - 2 * share);
}

double say_of(const Pass& other, const Pass& own) {
  return eased(std::abs(other.height - own.height) / full_say - 1);
}

double weight_of(const Pass& pass, Vec2 point) {
  const Alignment& alignment = pass.line->alignment();
  if (alignment.corridor.closed) return 1;
  const std::vector<Vec3>& points = alignment.corridor.points;
  const double from_end =
      std::min(length(point - plan(points.front())), length(point - plan(points.back())));
  const double share = std::clamp((from_end - alignment.widest_side) / yielding_length, 0.0, 1.0);
  const double grown = 1 - eased(share);
  return 0.002 + grown * grown;
}

}  // namespace

Meetings::Meetings(const Neighbourhood& neighbourhood)
    : neighbourhood_(neighbourhood), touches_(neighbourhood.lines().size()) {
  if (touches_.size() < 2) return;
  for (const NearLine& line : neighbourhood.lines())
    find_touches(line, grown(neighbourhood.area(), warp_reach + 2 * full_pull));
  for (auto& both : touches_) {
    for (Touches& touches : both) {
      if (touches.list.empty()) continue;
      std::ranges::sort(touches.list, {}, [](const Touch& touch) {
        return std::tuple(touch.element->run, touch.element, touch.along);
      });
      touches.boxes = BoxTree(touches.list.size(), [&](std::size_t index) {
        return BoxTree::Box{{touches.list[index].point, touches.list[index].point}};
      });
    }
  }
}

void Meetings::find_touches(const NearLine& line, const Area& area) {
  const double side = line.alignment().widest_side;
  Passes passes;
  for (const NearLine& other : neighbourhood_.lines()) {
    const Area both = shared(area, shared(line.area(), grown(other.area(), 1)));
    if (&other == &line || is_empty(both)) continue;
    const Partner partner = line.running().kind == other.running().kind ? alike : unlike;
    // Beds of ballast are one as soon as their shoulders are.
    const double gap = line.running().is_track() && partner == alike
                           ? 2 * line.running().side_room()
                           : touching_gap;
    for (const Slice& slice : line.slices_in(grown(both, side), 1)) {
      const auto [left, right] = slice.edges;
      passes.clear();
      other.add_passes(slice.point(0), std::max(left, right) + gap, passes);
      if (passes.empty()) continue;
      const std::int64_t parts = std::max<std::int64_t>(1, ceil_to_int((left + right) / full_pull));
      for (std::int64_t part = 0; part <= parts; ++part) {
        const double lateral =
            mix(left, -right, static_cast<double>(part) / static_cast<double>(parts));
        const Pass own = line.pass_at(slice, lateral);
        const Vec2 point = slice.point(lateral);
        passes.clear();
        other.add_passes(point, gap, passes);
        for (const Pass& pass : passes) {
          if (!are_at_one_level(own, pass)) continue;
          add_touch(own, point, partner);
          add_touch(pass, point, partner);
          pairs_.emplace(std::min(line.index(), other.index()),
                         std::max(line.index(), other.index()));
        }
      }
    }
  }
}

void Meetings::add_touch(const Pass& pass, Vec2 point, Partner partner) {
  touches_[pass.line->index()][partner].list.push_back({point, pass.element, pass.along});
}

bool Meetings::meet(const NearLine& one, const NearLine& other) const {
  return pairs_.contains(
      {std::min(one.index(), other.index()), std::max(one.index(), other.index())});
}

bool Meetings::may_warp(const NearLine& line, const Area& area) const {
  bool is_near = false;
  for (const Touches& touches : touches_[line.index()]) {
    if (touches.list.empty()) continue;
    touches.boxes.search(
        grown(area, warp_reach), [&](const BoxTree::Box&) { return is_near; },
        [&](std::size_t, const BoxTree::Box&) { is_near = true; });
  }
  return is_near;
}

bool Meetings::is_joined(const Pass& pass, Vec2 point) const {
  return pull(pass, point, alike) > 0.95;
}

double Meetings::pull(const Pass& pass, Vec2 point, Partner partner) const {
  const Touches& touches = touches_[pass.line->index()][partner];
  if (touches.list.empty()) return 0;
  const auto distance_to = [&](std::size_t index) {
    const Touch& touch = touches.list[index];
    // The other leg of a hairpin is near too, but not along the line.
    return std::max(length(touch.point - point),
                    pass.distance_from(*touch.element, touch.along) / 2);
  };
  double nearest = std::min(warp_reach, distance_to(touches.boxes.one_near(point)));
  const auto is_too_far = [&](const BoxTree::Box& box) {
    const Vec2 gap = nearest_in(box.area, point) - point;
    return nearest <= full_pull || dot(gap, gap) >= nearest * nearest;
  };
  touches.boxes.search(grown({point, point}, nearest), is_too_far,
                       [&](std::size_t index, const BoxTree::Box&) {
                         nearest = std::min(nearest, distance_to(index));
                       });
  return eased((nearest - full_pull) / warp_length);
}

double Meetings::height_among_alike(const Pass& pass, Vec2 point, const Passes& passes) const {
  const auto is_as_high = [&](const Pass& other) { return other.height == pass.height; };
  const double own_pull = std::ranges::all_of(passes, is_as_high) ? 0 : pull(pass, point, alike);
  if (own_pull == 0) return pass.height;
  double weights = own_pull * weight_of(pass, point);
  double rise = 0;
  for (const Pass& other : passes) {
    if (other.line == pass.line || other.running().kind != pass.running().kind) continue;
    const double weight = pull(other, point, alike) * say_of(other, pass) * weight_of(other, point);
    weights += weight;
    rise += weight * (other.height - pass.height);
  }
  return pass.height + own_pull * rise / weights;
}

double Meetings::height(const Pass& pass, Vec2 point) const {
  if (!may_warp(*pass.line, {point, point})) return pass.height;
  const Passes passes = neighbourhood_.passes_at(point, warp_reach + 1);
  const double among_alike = height_among_alike(pass, point, passes);
  if (!pass.running().is_road()) return among_alike;

  // A road rises with any that it is joined to.
  double crossing = pull(pass, point, unlike);
  double weights = 0;
  double rails = 0;
  for (const Pass& other : passes) {
    const double weight = pull(other, point, unlike) * say_of(other, pass);
    if (weight == 0) continue;
    if (other.running().is_road()) {
      crossing = std::max(crossing, weight * pull(other, point, alike) * pull(pass, point, alike));
    } else {
      // Of several tracks, that which the point is on decides.
      const double nearness = weight / (0.01 + std::max(0.0, other.gap) * std::max(0.0, other.gap));
      weights += nearness;
      rails += nearness * height_among_alike(other, point, passes);
    }
  }
  if (weights == 0) return among_alike;
  return mix(among_alike, rails / weights + (rail_top - rail_upstand - road_top), crossing);
}

}  // namespace berm
