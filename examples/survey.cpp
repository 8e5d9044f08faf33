// The surveyor of `./dev demo`: it looks over a world for a stretch where a railway needs both
// tunnels and bridges, none of them absurd, and prints that railway as an edit file, with a road
// that crosses it on the level and then passes under or over it, and a river if one runs that way.

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <numbers>
#include <optional>
#include <tuple>
#include <vector>

#include <berm/berm.hpp>

namespace {

using berm::Vec2;
using berm::Vec3;

constexpr int points_on_line = 120;
constexpr int attempts = 12'000;
constexpr double max_grade = 0.025;

/// The line is looked for within this many cells of the middle of the world.
constexpr double search_cells = 5000;

struct Route {
  std::vector<Vec3> points;
  /// Lower is better.
  double fault = HUGE_VAL;
};

/// Heights at every 2^level-th post: reading a coarse level builds no full-detail tile.
class Overview {
 public:
  Overview(const berm::Snapshot& ground, const berm::Area& area) : grid_(ground.grid()) {
    while ((area.max.x - area.min.x + area.max.y - area.min.y) / step() > 3000) ++window_.level;
    window_.x = std::llround((area.min.x - grid_.origin.x) / step());
    window_.y = std::llround((area.min.y - grid_.origin.y) / step());
    window_.width = static_cast<int>((area.max.x - area.min.x) / step()) + 1;
    window_.height = static_cast<int>((area.max.y - area.min.y) / step()) + 1;
    heights_.resize(window_.size());
    ground.read_heights(window_, heights_).value();
  }

  /// Of the nearest post; NaN where there is none.
  double height(Vec2 at) const {
    const std::int64_t x = std::llround((at.x - grid_.origin.x) / step()) - window_.x;
    const std::int64_t y = std::llround((at.y - grid_.origin.y) / step()) - window_.y;
    if (x < 0 || y < 0 || x >= window_.width || y >= window_.height) return NAN;
    const std::int32_t mm = heights_[y * window_.width + x];
    return mm == berm::no_data ? NAN : mm / 1000.0;
  }

 private:
  double step() const { return std::ldexp(grid_.spacing, window_.level); }

  berm::Grid grid_;
  berm::Window window_;
  std::vector<std::int32_t> heights_;
};

/// A gentle S through `middle`, at the even grade that fits the ground best.
Route route_through(const Overview& land, Vec2 middle, double bearing, double bend, double length) {
  const Vec2 along{std::sin(bearing), std::cos(bearing)};
  const auto station = [&](int index) { return (index / (points_on_line - 1.0) - 0.5) * length; };
  Route route;
  double mean = 0;
  double moment = 0;
  double side_slope = 0;
  for (int index = 0; index < points_on_line; ++index) {
    const auto beside = [&](double offset) {
      offset += bend * length * std::sin(station(index) / length * 1.6 * std::numbers::pi);
      return Vec2{middle.x + along.x * station(index) - along.y * offset,
                  middle.y + along.y * station(index) + along.x * offset};
    };
    const double ground = land.height(beside(0));
    route.points.push_back({beside(0).x, beside(0).y, ground});
    mean += ground / points_on_line;
    moment += ground * station(index) / points_on_line;
    side_slope += std::abs(land.height(beside(length / 40)) - land.height(beside(-length / 40))) /
                  (length / 20) / points_on_line;
  }
  if (std::isnan(mean + side_slope)) return {};

  const double grade = std::clamp(moment * 12 / (length * length), -max_grade, max_grade);
  const double good_depth = length / 75;
  route.fault = 3 * std::abs(side_slope - 0.2);
  for (int index = 0; index < points_on_line; ++index) {
    const double formation = mean + grade * station(index);
    const double depth = std::abs(route.points[index].z - formation) / good_depth;
    const bool at_an_end = index == 0 || index == points_on_line - 1;
    route.fault += at_an_end ? depth / 2 : (depth - 1) * (depth - 1) / points_on_line;
    route.points[index].z = formation;
  }
  return route;
}

Route survey(const berm::Snapshot& ground) {
  const double reach = search_cells * std::max(ground.grid().spacing, 1.0);
  const berm::Area area = ground.bounds().value_or(berm::Area{{-reach, -reach}, {reach, reach}});
  const Overview land(ground, area);
  const Vec2 size{area.max.x - area.min.x, area.max.y - area.min.y};
  const double full_length =
      std::min({1300.0, 0.8 * std::max(size.x, size.y), 2400 * ground.grid().spacing});

  // Shorter lines are tried only where the data has no room for a long one.
  Route best;
  for (int halvings = 0; halvings < 8 && best.points.empty(); ++halvings) {
    for (int attempt = 0; attempt < attempts; ++attempt) {
      // Multiples of square roots spread the attempts evenly, with no random numbers.
      const auto spread = [&](double prime) { return std::fmod(attempt * std::sqrt(prime), 1); };
      Route route =
          route_through(land, {area.min.x + size.x * spread(2), area.min.y + size.y * spread(3)},
                        std::numbers::pi * spread(5), spread(7) < 0.5 ? -0.05 : 0.05,
                        std::ldexp(full_length, -halvings));
      if (route.fault < best.fault) best = std::move(route);
    }
  }
  return best;
}

/// The road's second point is on the railway. Nothing if the world has no ground for it.
std::vector<Vec3> road_across(const berm::Snapshot& ground, const std::vector<Vec3>& railway) {
  const auto depth_at = [&](int index) {
    return std::abs(ground.height({railway[index].x, railway[index].y}).value_or(1e9) -
                    railway[index].z);
  };
  std::vector<Vec3> best;
  double least_fault = HUGE_VAL;
  for (int level = 5; level < points_on_line - 5; ++level) {
    for (int apart = std::max(5, level - 40); apart < std::min(points_on_line - 5, level + 40);
         ++apart) {
      for (const double side : {-1, 1}) {
        if (std::abs(apart - level) < 14) continue;
        // Each point lies to one side of the railway, by so many of its steps.
        const auto beside = [&](int index, double steps) {
          const Vec3 at = railway[index];
          const Vec3 next = railway[index + 1];
          const Vec2 point{at.x - (next.y - at.y) * steps * side,
                           at.y + (next.x - at.x) * steps * side};
          return Vec3{point.x, point.y, steps == 0 ? at.z : ground.height(point).value_or(NAN)};
        };
        const std::vector road{beside(level, -7), beside(level, 0), beside(level, 5),
                               beside(apart, 5), beside(apart, -7)};
        double fault = 4 * depth_at(level) + 2 * std::abs(depth_at(apart) - 16);
        for (std::size_t i = 1; i < road.size(); ++i) fault += std::abs(road[i].z - road[i - 1].z);
        if (fault < least_fault) std::tie(least_fault, best) = std::pair(fault, road);
      }
    }
  }
  return best;
}

/// A source whose river passes under the highest bridge; nothing if none about there does.
std::optional<Vec2> source_above(const berm::Snapshot& ground, const std::vector<Vec3>& railway) {
  const Vec3 bridge = std::ranges::max(
      railway, {}, [&](Vec3 at) { return at.z - ground.height({at.x, at.y}).value_or(at.z); });
  const double span =
      std::hypot(railway.back().x - railway.front().x, railway.back().y - railway.front().y);
  std::optional<Vec2> best;
  double nearest = span / 10;
  for (int turn = 0; turn < 24; ++turn) {
    const double bearing = turn * std::numbers::pi / 12;
    const Vec2 source{std::round(bridge.x + span / 2 * std::cos(bearing)),
                      std::round(bridge.y + span / 2 * std::sin(bearing))};
    const auto preview = ground.with(berm::River{.name = "river", .from = source, .length = span});
    if (!preview) continue;
    for (const berm::Station& at : preview->stations("river", 10).value()) {
      const double gap = std::hypot(at.position.x - bridge.x, at.position.y - bridge.y);
      if (gap < nearest) std::tie(nearest, best) = std::pair(gap, source);
    }
  }
  return best;
}

/// Points with no height are fitted to the ground.
void print_points(const std::vector<Vec3>& points, std::optional<std::size_t> only_height = {}) {
  std::cout << R"("points": [)" << std::fixed << std::setprecision(3);
  for (std::size_t i = 0; i < points.size(); ++i) {
    std::cout << (i == 0 ? "\n  [" : ",\n  [") << points[i].x << ", " << points[i].y;
    if (only_height.value_or(i) == i) std::cout << ", " << points[i].z;
    std::cout << ']';
  }
  std::cout << "\n]}";
}

}  // namespace

int main(int count, char** words) {
  const auto world = count == 2 ? berm::World::open(words[1], {.executor = berm::thread_pool()})
                                : berm::Error{"usage: berm-demo WORLD"};
  const Route route = world ? survey(world->snapshot()) : Route{};
  if (route.points.empty()) {
    std::cerr << (world ? "the world has no room for a railway" : world.error().message) << '\n';
    return 1;
  }
  std::cout
      << R"([{"op": "corridor", "name": "railway", "half_width": [5, 5], "cut_slope": 1.25, "fill_slope": 1.5, "reach": 60, "spans": "auto", )";
  print_points(route.points);
  if (const std::vector<Vec3> road = road_across(world->snapshot(), route.points); !road.empty()) {
    std::cout
        << R"(, {"op": "corridor", "name": "road", "lanes": 2, "half_width": 5, "cut_slope": 1, "fill_slope": 1.5, "curve_radius": 30, "profile": {"max_grade": 0.12, "vertical_radius": 300}, )";
    print_points(road, 1);
  }
  if (const std::optional<Vec2> source = source_above(world->snapshot(), route.points)) {
    std::cout << R"(, {"op": "river", "name": "river", "width": [8, 26], "length": 1600, "from": [)"
              << source->x << ", " << source->y << "]}";
  }
  std::cout << "]\n";
}
