// Each step goes to the lowest of a ring of points, so no bearing is favoured. Where none is lower,
// the hollow is filled from its bottom, always at the lowest point of its shore, until it spills
// (Barnes, Lehman and Mulla's priority flood). The way goes on along the path by which the flood
// came to the spill. A moving mean then takes the steps' kinks out.

#include "rivers/tracing.hpp"

#include <algorithm>
#include <map>
#include <numbers>
#include <queue>

#include "base/angles.hpp"
#include "base/parallel.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

constexpr std::size_t ring_points = 24;
/// A hollow ends a river if it would have to fill by more than so many metres, or over more than so
/// many squares of a step.
constexpr double deepest_hollow = 12;
constexpr std::size_t widest_hollow = 60'000;
/// A river that ends in a hollow within so many steps of its source never was one.
constexpr std::size_t fewest_steps = 12;
/// Water can rise this many metres over its source.
constexpr double spring_head = 0.5;

class Tracer {
 public:
  Tracer(double step, const RiverSite& site) : step_(step), site_(site) {}

  Result<std::vector<Vec2>> trace(Vec2 source, double most) {
    BERM_TRY(site_.ground({&source, 1}, {&height_, 1}));
    if (std::isnan(height_)) {
      return fail("its source, at {}, has no ground; give x and y in the world's coordinates",
                  place_of(source));
    }
    const double highest = height_ + spring_head;
    path_ = {source};
    while (length_ < most && !has_ended_) {
      BERM_TRY(report(site_.progress, length_ / most));
      const Result<bool> goes_on = step_down(std::min(highest, height_ + deepest_hollow));
      BERM_TRY(goes_on);
      if (*goes_on) continue;
      if (path_.size() <= fewest_steps) {
        return fail(
            R"(its source, at {}, is in a pit or on level ground: the water stands at {}, and finds no way down; move the source, or give "points")",
            place_of(source), place_of(path_.back()));
      }
      is_in_a_hollow_ = true;
      break;
    }
    if (path_.size() < 2) {
      return fail("its source, at {}, is at the edge of the world's data; move it",
                  place_of(source));
    }
    return std::move(path_);
  }

  bool is_in_a_hollow() const { return is_in_a_hollow_; }

 private:
  using Square = std::pair<int, int>;

  /// False if there is no way down that keeps under a height.
  Result<bool> step_down(double highest) {
    std::array<Vec2, ring_points> ring;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      ring[i] = path_.back() +
                direction_at(2 * std::numbers::pi * static_cast<double>(i) / ring_points) * step_;
    }
    std::array<double, ring_points> heights{};
    BERM_TRY(site_.ground(ring, heights));
    std::optional<std::size_t> lowest;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      if (heights[i] < (lowest ? heights[*lowest] : height_)) lowest = i;
    }
    if (!lowest) return spill(highest);
    BERM_TRY(go_to(ring[*lowest], heights[*lowest]));
    // Otherwise it would run along the edge.
    const auto is_void = [&](std::size_t turn) {
      return std::isnan(heights[(*lowest + turn) % ring_points]);
    };
    has_ended_ = has_ended_ || is_void(1) || is_void(ring_points - 1);
    return true;
  }

  Result<bool> spill(double highest) {
    const Vec2 bottom = path_.back();
    const auto position = [&](Square square) {
      return bottom + Vec2{1.0 * square.first, 1.0 * square.second} * step_;
    };
    // For each that has been reached: its height, and the one that it was reached from.
    std::map<Square, std::pair<double, Square>> reached{{{}, {height_, {}}}};
    using Shore = std::tuple<double, std::size_t, Square>;
    std::priority_queue<Shore, std::vector<Shore>, std::greater<>> shore;
    shore.emplace(height_, 0, Square());
    while (!shore.empty() && std::get<0>(shore.top()) <= highest &&
           reached.size() < widest_hollow) {
      const auto [height, order, square] = shore.top();
      shore.pop();
      const Result<bool> is_wet = reaches_water(position(square), height);
      BERM_TRY(is_wet);
      bool is_out = height < height_ || (*is_wet && has_left_water_);
      for (int next = 0; next < 9 && !is_out; ++next) {
        const Square beside(square.first + next % 3 - 1, square.second + next / 3 - 1);
        if (reached.contains(beside)) continue;
        double own = 0;
        BERM_TRY(site_.ground({{position(beside)}}, {&own, 1}));
        reached[beside] = {own, square};
        is_out = has_ended_ = std::isnan(own);
        if (!is_out) shore.emplace(own, reached.size(), beside);
      }
      if (!is_out) continue;
      std::vector<Square> way;
      for (Square at = square; at != Square(); at = reached[at].second) way.push_back(at);
      const bool is_at_edge = std::exchange(has_ended_, false);
      for (auto at = way.rbegin(); at != way.rend() && !has_ended_; ++at)
        BERM_TRY(go_to(position(*at), reached[*at].first));
      has_ended_ = has_ended_ || is_at_edge;
      return true;
    }
    return false;
  }

  Result<bool> reaches_water(Vec2 point, double ground) const {
    const auto water = site_.water(point, ground, step_ * 0.75);
    BERM_TRY(water);
    return water->has_value();
  }

  /// A river may start in water, and ends at the next that it comes to.
  Result<void> go_to(Vec2 point, double height) {
    length_ += length(point - path_.back());
    path_.push_back(point);
    height_ = height;
    const Result<bool> is_wet = reaches_water(point, height);
    BERM_TRY(is_wet);
    has_ended_ = *is_wet && has_left_water_;
    has_left_water_ = has_left_water_ || !*is_wet;
    return {};
  }

  double step_;
  const RiverSite& site_;
  std::vector<Vec2> path_;
  /// Of the ground at its end.
  double height_ = 0;
  double length_ = 0;
  bool has_left_water_ = false;
  bool has_ended_ = false;
  bool is_in_a_hollow_ = false;
};

void cut_to_length(std::vector<Vec2>& path, double most) {
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Vec2 run = path[i] - path[i - 1];
    most -= length(run);
    if (most > 0) continue;
    path[i] = path[i] + unit(run) * most;
    path.resize(i + 1);
  }
}

}  // namespace

std::string place_of(Vec2 point) {
  return fmt::format("{},{}", round_to_int(point.x), round_to_int(point.y));
}

Result<std::vector<Vec2>> trace_downhill(Vec2 source, double most, double step,
                                         const RiverSite& site) {
  Tracer tracer(step, site);
  // Smoothing shortens it.
  Result<std::vector<Vec2>> path = tracer.trace(source, most * 1.3);
  BERM_TRY(path);
  for (int pass = 0; pass < 5; ++pass) {
    const std::vector<Vec2> rough = *path;
    for (std::size_t i = 1; i + 1 < rough.size(); ++i)
      (*path)[i] = (rough[i - 1] + rough[i] * 2 + rough[i + 1]) * 0.25;
  }
  const Vec2 end = path->back();
  cut_to_length(*path, most);
  if (tracer.is_in_a_hollow() && path->back() == end)
    site.warn(fmt::format("it ends in a hollow at {}; a lake there would take it", place_of(end)));
  return path;
}

}  // namespace berm
