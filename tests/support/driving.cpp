#include "support/driving.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "base/parallel.hpp"
#include "base/vectors.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

using Material = Structure::Material;

// All in metres, as the manual gives them.
constexpr double asphalt_height = 0.08;
constexpr double rail_height = 0.55;
constexpr double ballast_height = 0.35;
constexpr double road_clearance = 4.7;
constexpr double track_clearance = 5.3;
/// From the edge of a running surface to where a wheel runs.
constexpr double wheel_inset = 0.15;
constexpr double highest_step = 0.02;
/// A line keeps its own height to the first when it is alone, and to the second at a junction.
constexpr double lone_tolerance = 0.03;
constexpr double junction_tolerance = 0.8;
constexpr double deepest_support = 1.2;
constexpr double square_side = 40;

struct DrivenLine {
  FeatureInfo info;
  Corridor corridor;
  std::vector<Station> stations;

  bool is_road() const { return info.running == Corridor::Running::road; }

  double edge_at(double station, Side Section::* side) const {
    const std::vector<Section>& sections = corridor.sections;
    if (!is_road() || !(sections.front().*side).paved) return info.width / 2;
    const auto next = std::ranges::upper_bound(sections, station, {}, &Section::station);
    const auto paved = [&](const Section& section) { return (section.*side).paved.value_or(0); };
    if (next == sections.begin() || next == sections.end())
      return paved(next == sections.end() ? next[-1] : *next);
    return std::lerp(paved(next[-1]), paved(*next),
                     (station - next[-1].station) / (next->station - next[-1].station));
  }

  /// Of the formation. `across` is 1 at the left edge and -1 at the right.
  Vec3 place(std::size_t row, double across) const {
    const Station& here = stations[row];
    const auto heading = [&](std::size_t from, std::size_t to) {
      const Vec2 run = plan(stations[to].position - stations[from].position);
      return length(run) > 0.01 ? unit(run) : Vec2{};
    };
    const Vec2 left = left_of(unit(heading(row - 1, row) + heading(row, row + 1)));
    const double lateral =
        std::lerp(wheel_inset - edge_at(here.station, &Section::right),
                  edge_at(here.station, &Section::left) - wheel_inset, (across + 1) / 2);
    return here.position + Vec3{left.x, left.y, here.cant} * lateral;
  }
};

class Driver {
 public:
  explicit Driver(const Snapshot& ground) : ground_(ground) {
    for (const FeatureInfo& info : ground.features()) {
      if (info.running.value_or(Corridor::Running::none) == Corridor::Running::none) continue;
      lines_.push_back(
          {info, must(ground.corridor(info.name)), must(ground.stations(info.name, 1))});
      for (const Station& station : lines_.back().stations) {
        std::vector<std::size_t>& lines = squares_[square_of(station.position)];
        if (lines.empty() || lines.back() + 1 != lines_.size()) lines.push_back(lines_.size() - 1);
      }
    }
  }

  Drive run() {
    std::vector<Drive> parts(lines_.size());
    must(parallel_for(thread_pool(), parts.size(), [&](std::size_t index) -> Result<void> {
      parts[index] = follow(lines_[index]);
      return {};
    }));
    for (const Drive& part : parts) {
      drive_.places += part.places;
      std::ranges::copy(part.mishaps, std::back_inserter(drive_.mishaps));
    }
    const std::vector<Conflict> conflicts =
        drive_.mishaps.empty() ? std::vector<Conflict>() : must(ground_.conflicts());
    for (Mishap& mishap : drive_.mishaps) {
      // One is listed for each square of 16 m.
      mishap.is_listed = std::ranges::any_of(conflicts, [&](const Conflict& conflict) {
        return length(plan(conflict.position - mishap.position)) < 25 &&
               std::ranges::count(conflict.features, mishap.line) > 0;
      });
    }
    return std::move(drive_);
  }

 private:
  Drive follow(const DrivenLine& line) const {
    Drive part;
    for (std::size_t row = 1; row + 2 < line.stations.size(); ++row) {
      for (const double across : {1, 0, -1}) {
        ++part.places;
        const Vec3 place = line.place(row, across);
        const std::string what =
            trouble(line, row > 1 ? line.place(row - 1, across) : place, place);
        if (!what.empty())
          part.mishaps.push_back({line.info.name, line.stations[row].station, place, what});
      }
    }
    return part;
  }

  static std::pair<int, int> square_of(Vec3 point) {
    return {static_cast<int>(std::floor(point.x / square_side)),
            static_cast<int>(std::floor(point.y / square_side))};
  }

  bool is_alone(Vec3 place) const {
    std::optional<std::size_t> only;
    const auto [x, y] = square_of(place);
    for (int near = 0; near < 9; ++near) {
      const auto square = squares_.find({x + near % 3 - 1, y + near / 3 - 1});
      if (square == squares_.end()) continue;
      for (const std::size_t line : square->second) {
        if (only.value_or(line) != line) return false;
        only = line;
      }
    }
    return true;
  }

  /// A steep side road levels out toward the road that it joins, and so leaves its own line.
  bool is_toward_another_line(Vec3 place, double off) const {
    return std::ranges::any_of(must(ground_.locate(plan(place), 20)), [&](const LinePoint& other) {
      const double apart = other.position.z - place.z;
      return std::abs(apart) < 4 && off / apart > 0 && off / apart < 1;
    });
  }

  static std::string name_of_hit(const SceneHit& hit) {
    return hit.material ? fmt::format("{} of {}", name_of(*hit.material), hit.feature) : "ground";
  }

  /// What a wheel that is lowered from a metre above a place meets.
  std::optional<SceneHit> surface_at(Vec3 place) const {
    return ground_.raycast_scene({place + Vec3{0, 0, 1.5}, {0, 0, -1}, 3});
  }

  /// In a road's asphalt or a track's ballast, under whatever lies on that.
  std::string step_between(Vec3 from, Vec3 to, const DrivenLine& line) const {
    const auto bed_at = [&](Vec3 place) -> double {
      std::optional<SceneHit> hit = surface_at(place);
      while (hit && hit->material != (line.is_road() ? Material::asphalt : Material::ballast))
        hit = ground_.raycast_scene({hit->position - Vec3{0, 0, 1e-7}, {0, 0, -1}, 1});
      return hit ? hit->position.z - place.z : -deepest_support;
    };
    double first = bed_at(from);
    double last = bed_at(to);
    while (std::abs(last - first) > highest_step) {
      if (length(to - from) < 0.01) return fmt::format("a step of {:.3f} m", last - first);
      const Vec3 middle = (from + to) * 0.5;
      const double between = bed_at(middle);
      if (std::abs(between - first) > std::abs(last - between)) {
        std::tie(to, last) = std::pair(middle, between);
      } else {
        std::tie(from, first) = std::pair(middle, between);
      }
    }
    return "";
  }

  bool is_held_up(const SceneHit& surface) const {
    if (ground_.height(plan(surface.position)).value_or(-HUGE_VAL) >
        surface.position.z - deepest_support)
      return true;
    for (Vec3 from = surface.position; from.z > surface.position.z - deepest_support;) {
      const std::optional<SceneHit> hit =
          ground_.raycast_scene({from - Vec3{0, 0, 0.002}, {0, 0, -1}, deepest_support});
      if (!hit || hit->material >= Material::masonry) return hit.has_value();
      from = hit->position - Vec3{0, 0, 0.002};
    }
    return false;
  }

  std::string trouble(const DrivenLine& line, Vec3 before, Vec3 place) const {
    const std::optional<SceneHit> surface = surface_at(place);
    if (!surface) return "nothing to stand on";
    const double rise = surface->position.z - place.z;
    if (!surface->material || surface->material >= Material::masonry)
      return fmt::format("it stands on {}, {:.3f} m above the line", name_of_hit(*surface), rise);
    const double off =
        rise - (line.is_road() ? asphalt_height : std::clamp(rise, ballast_height, rail_height));
    const bool is_off = std::abs(off) > lone_tolerance &&
                        (is_alone(place) || (std::abs(off) > junction_tolerance &&
                                             !is_toward_another_line(place, off)));
    if (is_off) return fmt::format("{} is {:.3f} m from its height", name_of_hit(*surface), off);
    if (!is_held_up(*surface)) return "it hangs in the air";
    const double clearance = line.is_road() ? road_clearance : track_clearance;
    if (const auto above = ground_.raycast_scene(
            {surface->position + Vec3{0, 0, 0.01}, {0, 0, 1}, clearance - 0.05}))
      return fmt::format("{} is {:.3f} m above it", name_of_hit(*above), above->distance);
    if (before == place) return "";
    for (const double height : {0.6, clearance - 0.6}) {
      const Ray back{surface->position + Vec3{0, 0, height}, before - place,
                     length(before - place)};
      if (const auto met = ground_.raycast_scene(back))
        return fmt::format("{} is in its way at {} m", name_of_hit(*met), height);
    }
    return step_between(before, place, line);
  }

  const Snapshot& ground_;
  std::vector<DrivenLine> lines_;
  std::map<std::pair<int, int>, std::vector<std::size_t>> squares_;
  Drive drive_;
};

}  // namespace

double Drive::passing_share() const {
  return 1 - static_cast<double>(mishaps.size()) / static_cast<double>(places);
}

std::string Drive::report(bool but_listed) const {
  constexpr std::size_t longest = 600;
  std::string text;
  for (const auto& [line, station, position, what, is_listed] : mishaps) {
    if ((is_listed && but_listed) || text.size() > longest) continue;
    text += fmt::format("{} at {} ({:.2f},{:.2f},{:.2f}): {}\n", line, station, position.x,
                        position.y, position.z, what);
  }
  return text;
}

Drive drive(const Snapshot& ground) { return Driver(ground).run(); }

}  // namespace berm::test
