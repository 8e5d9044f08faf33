// Each line becomes a row of nodes that are drawn toward the ground, and each overlap a bundle of
// ties: level ones where lines meet, and ones that hold them apart where they cross. Lines meet if
// they have a point in common or are in one layer. A line that is there already is met if the new
// one ends on it or comes near its height, and is otherwise cleared. If a lone line's grade
// does not allow that, it is fitted once more, with the crossings near what it missed made level.

#include "earthworks/fitting/joint_fit.hpp"

#include <map>
#include <set>

#include "base/try.hpp"
#include "earthworks/fitting/height_solver.hpp"
#include "earthworks/fitting/overlaps.hpp"
#include "earthworks/fitting/soundings.hpp"
#include "earthworks/junctions/neighbourhood.hpp"
#include "earthworks/junctions/river_crossings.hpp"

namespace berm {
namespace {

// Lengths are metres.
constexpr double node_step = 4;
/// A crossing that is nearer in height than this is made level.
constexpr double nearly_level = 1.5;
/// What a fit leaves over a line's headroom, for a girder, if it can.
constexpr double girder_room = 1.6;
constexpr double tunnel_cover = 7.5;
/// How far two surfaces may part for each metre from their lines. They are warped together.
constexpr double junction_twist = 0.02;
/// Heights that are this near to their bounds need no fitting again.
constexpr double close_enough = 0.01;
/// A miss of up to this is warped away.
constexpr double near_miss = 0.25;

/// See HeightTie::strength.
constexpr double pin_strength = 1e8;
constexpr double meeting_strength = 3e5;
constexpr double clearing_strength = 2e4;
constexpr double own_bridge_strength = 1e4;
constexpr double girder_strength = 200;
constexpr double span_strength = 10;

/// Over what length a line is smoothed, and its tightest vertical curve.
double smoothing_of(const RunningSurface& running) { return running.is_road() ? 20 : 70; }
double least_radius_of(const RunningSurface& running) { return running.is_road() ? 120 : 600; }

/// The height at which a surface that meets another has its line, over the other's.
double meeting_offset(const Alignment& one, const Alignment& other) {
  return other.running.top() - one.running.top();
}

/// One line's nodes.
struct NodeRow {
  const FreeLine* free;
  std::size_t first;
  std::size_t steps;
  double start;
  double step;

  const Alignment& line() const { return *free->line; }
  double station_of(std::size_t node) const { return start + static_cast<double>(node) * step; }

  HeightTerm height_at(double station) const {
    const double index = std::clamp((station - start) / step, 0.0, static_cast<double>(steps));
    const std::size_t node = std::min(static_cast<std::size_t>(index), steps - 1);
    const double share = index - static_cast<double>(node);
    return {first + node, 1 - share, share};
  }

  /// Over `node_step`, in the direction of its stations if `way` is 1.
  HeightTerm rise_at(double station, double way) const {
    return {height_at(station).node, -way * node_step / step, way * node_step / step};
  }
};

/// 1 if a station is a line's start, -1 if it is its end, and otherwise 0.
double way_in_from(const Alignment& line, double station) {
  constexpr double slack = 0.3;
  if (line.corridor.closed) return 0;
  if (station < to_metres(line.line.start()) + slack) return 1;
  return station > to_metres(line.line.end()) - slack ? -1 : 0;
}

const Element& element_of(const Alignment& line, double station) {
  return line.line.element_at(station * mm_per_metre);
}

class JointFit {
 public:
  Result<void> add_line(const FreeLine& free, const BuildingSite& site) {
    const StationLine& line = free.line->line;
    const double length = to_metres(line.length());
    const auto steps =
        static_cast<std::size_t>(std::max<std::int64_t>(2, ceil_to_int(length / node_step)));
    const NodeRow& row = rows_[free.line] = {&free, nodes_.size(), steps, to_metres(line.start()),
                                             length / static_cast<double>(steps)};
    std::vector<double> stations(steps + 1);
    for (std::size_t node = 0; node <= steps; ++node) {
      stations[node] = row.station_of(node);
      nodes_.push_back(node_of(row, node));
    }
    if (!free.has_heights) BERM_TRY(aim_at_ground(row, stations, site));
    BERM_TRY(keep_bridges_up(row, site));
    if (site.wet_features) BERM_TRY(clear_rivers(row, site));
    for (const auto& [station, height] : free.pins)
      ties_.push_back({row.height_at(station), {}, height, height, pin_strength});
    if (free.line->corridor.closed) {
      ties_.push_back(
          {row.height_at(stations.front()), row.height_at(stations.back()), 0, 0, pin_strength});
      ties_.push_back({row.rise_at(stations.front(), 1), row.rise_at(stations.back(), 1), 0, 0,
                       meeting_strength});
    }
    return {};
  }

  void add_overlap(const Overlap& overlap) {
    const NodeRow& row = rows_.at(overlap.lines[0]);
    const auto other = rows_.find(overlap.lines[1]);
    const NodeRow* others = other != rows_.end() ? &other->second : nullptr;
    const int above =
        others != nullptr ? order_by_layer(overlap, row, *others) : order_by_height(overlap, row);
    for (const Overlap::Sample& sample : overlap.samples) {
      if (above != 0) {
        if (sample.is_shared) hold_apart(overlap, sample, above, others);
      } else if (others != nullptr || sample.is_shared) {
        hold_level(overlap, sample, others);
      }
    }
  }

  bool is_met_already() const {
    std::vector<double> heights(nodes_.size());
    std::ranges::transform(nodes_, heights.begin(), &HeightNode::target);
    return std::ranges::all_of(ties_, [&](const HeightTie& tie) {
      return (tie.strength == pin_strength && !tie.other) || tie.strain(heights) < close_enough;
    });
  }

  Result<void> solve(const Progress& progress) {
    Result<std::vector<double>> solved = solve_heights(nodes_, ties_, progress);
    BERM_TRY(solved);
    heights_ = std::move(*solved);
    return {};
  }

  /// By how much it misses lines that are there: in meeting them, or else in clearing them.
  double worst_miss(bool of_meetings_alone = false) const {
    double worst = 0;
    for (const HeightTie& tie : ties_) {
      if (!of_meetings_alone || tie.strength == meeting_strength)
        worst = std::max(worst, miss_of(tie));
    }
    return worst;
  }

  /// Call it before any overlap is added.
  void level_crossings_missed_by(const JointFit& other) {
    for (const HeightTie& tie : other.ties_) {
      if (other.miss_of(tie) > near_miss) missed_nodes_.insert(tie.one.node);
    }
  }

  std::vector<Level> levels_of(const FreeLine& free) const {
    const NodeRow& row = rows_.at(free.line);
    const double* heights = &heights_[row.first];
    std::vector<Level> levels;
    for (std::size_t node = 0; node <= row.steps; ++node) {
      const bool is_end = node == 0 || node == row.steps;
      const double bend =
          is_end ? 0 : std::abs(heights[node - 1] - 2 * heights[node] + heights[node + 1]);
      const bool is_curved = bend > 0.004 * row.step && free.pins.empty();
      levels.push_back({to_the_millimetre(row.station_of(node)), to_the_millimetre(heights[node]),
                        is_curved ? to_the_millimetre(row.step) - to_metres(2) : 0});
    }
    if (free.line->corridor.closed) levels.back().height = levels.front().height;
    return levels;
  }

 private:
  double miss_of(const HeightTie& tie) const {
    if (tie.other || tie.one.first < 0 || tie.one.second < 0) return 0;
    const bool must_hold = tie.strength == meeting_strength || tie.strength == clearing_strength;
    return must_hold ? tie.strain(heights_) : 0;
  }

  /// Whether a miss is within the length that a line needs to climb over another and back.
  bool is_near_a_miss(const NodeRow& row, std::size_t node, const Alignment& other) const {
    const double climb =
        2 * (other.running.headroom() + deck_slab) / std::max(row.free->max_grade, 0.001);
    const auto nodes = static_cast<std::size_t>(climb / row.step);
    const auto next = missed_nodes_.lower_bound(node - std::min(node, nodes));
    return next != missed_nodes_.end() && *next <= node + nodes;
  }

  static HeightNode node_of(const NodeRow& row, std::size_t node) {
    const Alignment& line = row.line();
    const StationLine::Place place = line.line.at(row.station_of(node) * mm_per_metre);
    const double smoothing = smoothing_of(line.running) / row.step;
    HeightNode made{.target = to_metres(place.position.z),
                    .weight = row.step / node_step,
                    .stiffness = std::min(smoothing * smoothing * smoothing * smoothing, 1e6)};
    if (node + 1 < row.steps) made.most_bend = row.step * row.step / least_radius_of(line.running);
    if (node == row.steps) return made;
    // Room is left for rounding.
    made.most_rise = std::max(0.0, 0.98 * row.free->max_grade * row.step - to_metres(1));
    // The inner edge of a tight bend climbs as much in less length.
    const double turn =
        length(line.line.at(row.station_of(node + 1) * mm_per_metre).direction - place.direction);
    const double half = line.running.edges(element_of(line, row.station_of(node)), 0).mean();
    if (!row.free->has_heights && turn > 0)
      made.most_rise *= std::clamp((row.step / turn - half) / (half + 1), 0.1, 1.0);
    return made;
  }

  /// In a span, and where there is no ground, the target is a straight grade.
  Result<void> aim_at_ground(const NodeRow& row, std::span<const double> stations,
                             const BuildingSite& site) {
    const Result<std::vector<Sounding>> ground = sound_ground(row.line(), stations, 0, site.ground);
    BERM_TRY(ground);
    HeightNode* nodes = &nodes_[row.first];
    std::optional<std::size_t> known;
    for (std::size_t node = 0; node <= row.steps; ++node) {
      const double height = (*ground)[node].highest;
      const std::optional<Span::Kind> span =
          row.line().span_of(element_of(row.line(), stations[node]));
      if (span || std::isnan(height)) nodes[node].weight *= 0.02;
      if (span == Span::Kind::tunnel && !std::isnan(height)) {
        ties_.push_back({row.height_at(stations[node]),
                         {},
                         -HUGE_VAL,
                         height - tunnel_cover,
                         span_strength / 4});
      }
      if (std::isnan(height) || (span && known && node < row.steps)) continue;
      for (std::size_t i = known ? *known + 1 : 0; i <= node; ++i) {
        nodes[i].target =
            known ? mix(nodes[*known].target, height,
                        static_cast<double>(i - *known) / static_cast<double>(node - *known))
                  : height;
      }
      known = node;
    }
    for (std::size_t i = known.value_or(row.steps); i < row.steps; ++i)
      nodes[i + 1].target = nodes[i].target;
    return {};
  }

  Result<void> keep_bridges_up(const NodeRow& row, const BuildingSite& site) {
    for (const Span& span : row.line().corridor.spans) {
      if (span.kind != Span::Kind::bridge || !row.free->has_own_bridges) continue;
      const std::vector<double> stations = stations_along(span, node_step / 2);
      const Result<std::vector<Sounding>> ground =
          sound_ground(row.line(), stations, 1, site.ground);
      BERM_TRY(ground);
      for (std::size_t i = 0; i < stations.size(); ++i) {
        if (std::isnan((*ground)[i].highest)) continue;
        ties_.push_back({row.height_at(stations[i]),
                         {},
                         (*ground)[i].highest,
                         HUGE_VAL,
                         row.free->has_heights ? own_bridge_strength : span_strength});
      }
    }
    return {};
  }

  Result<void> clear_rivers(const NodeRow& row, const BuildingSite& site) {
    const Alignment& line = row.line();
    const double half = line.widest_side;
    std::vector<const Watercourse*> rivers;
    constexpr std::size_t batch = 32;
    for (std::size_t node = 0; node <= row.steps; ++node) {
      const double station = row.station_of(node);
      const StationLine::Place place = line.line.at(station * mm_per_metre);
      if (node % batch == 0) {
        const Vec2 at = in_metres(plan(place.position));
        const auto near = site.wet_features(grown({at, at}, batch * row.step + half));
        BERM_TRY(near);
        rivers = watercourses_among(*near);
      }
      if (rivers.empty() || line.span_of(element_of(line, station)) == Span::Kind::tunnel) continue;
      const auto [left, right] = line.running.edges(element_of(line, station), 0);
      double least = -HUGE_VAL;
      for (const double lateral : {left, 0.0, -right}) {
        least = std::max(least,
                         height_over_water(rivers, in_metres(place.beside(lateral * mm_per_metre)),
                                           row.step * 0.75));
      }
      if (least > -HUGE_VAL)
        ties_.push_back({row.height_at(station), {}, least, HUGE_VAL, clearing_strength});
    }
    return {};
  }

  static int layer_at(const NodeRow& row, double station) {
    for (const auto& [from, to, layer] : row.free->layers) {
      if (station >= from && station <= to) return static_cast<int>(layer);
    }
    const std::optional<Span::Kind> span = row.line().span_of(element_of(row.line(), station));
    return !span ? 0 : span == Span::Kind::bridge ? 1 : -1;
  }

  bool has_common_point(const Overlap& overlap) {
    const auto& [one, other] = overlap.lines;
    if (one == other) return false;
    const auto [points, is_new] = common_points_.try_emplace({one, other});
    if (is_new) {
      for (const Alignment* line : overlap.lines) {
        if (points_of_.contains(line)) continue;
        for (const Vec3 point : line->corridor.points) points_of_[line].emplace(point.x, point.y);
      }
      const bool is_shorter = one->corridor.points.size() < other->corridor.points.size();
      for (const Vec3 point : (is_shorter ? one : other)->corridor.points) {
        if (points_of_[is_shorter ? other : one].contains({point.x, point.y}))
          points->second.push_back(plan(point));
      }
    }
    const double reach = 2 + std::min(one->widest_side, other->widest_side);
    return std::ranges::any_of(points->second, [&](Vec2 point) {
      return std::ranges::any_of(overlap.samples, [&](const Overlap::Sample& sample) {
        return length(sample.point - point) < reach;
      });
    });
  }

  /// 1 if the first line goes over the second, -1 if under, and 0 if they meet.
  int order_by_layer(const Overlap& overlap, const NodeRow& row, const NodeRow& other) {
    std::int64_t above = 0;
    std::int64_t level = 0;
    for (const Overlap::Sample& sample : overlap.samples) {
      const int apart = layer_at(row, sample.station[0]) - layer_at(other, sample.station[1]);
      above += std::clamp(apart, -1, 1);
      level += apart == 0 ? 1 : 0;
    }
    if (std::abs(above) <= level || has_common_point(overlap)) return 0;
    return above > 0 ? 1 : -1;
  }

  int order_by_height(const Overlap& overlap, const NodeRow& row) const {
    const Overlap::Sample& middle = overlap.samples[overlap.samples.size() / 2];
    const HeightTerm own = row.height_at(middle.station[0]);
    const double above = own.first * nodes_[own.node].target +
                         own.second * nodes_[own.node + 1].target - middle.height;
    const Alignment& other = *overlap.lines[1];
    const bool is_spanned = element_of(other, middle.station[1]).in_span ||
                            element_of(row.line(), middle.station[0]).in_span;
    const auto has_end = [&](std::size_t side) {
      return std::ranges::any_of(overlap.samples, [&](const Overlap::Sample& sample) {
        return sample.lateral[side] == 0 &&
               way_in_from(*overlap.lines[side], sample.station[side]) != 0;
      });
    };
    // An end that only lies over a tunnel or under a bridge does not join it.
    const bool joins = (has_end(0) && has_end(1)) ||
                       ((has_end(0) || has_end(1)) &&
                        (!is_spanned || std::abs(above) < room_over(other, middle.station[1])));
    if (joins || (!is_spanned && is_near_a_miss(row, own.node, other))) return 0;
    const int layer = layer_at(row, middle.station[0]);
    if (std::abs(above) < nearly_level)
      return row.free->has_own_bridges ? std::clamp(layer, -1, 1) : 0;
    return above > 0 ? 1 : -1;
  }

  void hold_apart(const Overlap& overlap, const Overlap::Sample& sample, int above,
                  const NodeRow* other) {
    const std::size_t lower = above > 0 ? 1 : 0;
    const double room = room_over(*overlap.lines[lower], sample.station[lower]);
    const double datum = other != nullptr ? 0 : sample.height;
    for (const auto& [spare, strength] :
         {std::pair(near_miss, clearing_strength), {girder_room, girder_strength}}) {
      HeightTie& tie = ties_.emplace_back(HeightTie{
          .one = rows_.at(overlap.lines[0]).height_at(sample.station[0]), .strength = strength});
      if (other != nullptr) tie.other = other->height_at(sample.station[1]);
      (above > 0 ? tie.low : tie.high) = datum + above * (room + spare);
    }
  }

  void hold_level(const Overlap& overlap, const Overlap::Sample& sample, const NodeRow* other) {
    const NodeRow& row = rows_.at(overlap.lines[0]);
    const auto& [one, second] = overlap.lines;
    const double offset = meeting_offset(*one, *second);
    const HeightTerm own = row.height_at(sample.station[0]);
    const double way = way_in_from(*one, sample.station[0]);
    const double others_way = way_in_from(*second, sample.station[1]);
    if (other != nullptr) {
      const bool are_tracks = one->running.is_track() && second->running.is_track();
      const double twist =
          are_tracks ? 0
                     : junction_twist * (std::abs(sample.lateral[0]) + std::abs(sample.lateral[1]));
      ties_.push_back({own, other->height_at(sample.station[1]), offset - twist, offset + twist,
                       meeting_strength});
    } else if (sample.lateral[0] == 0 || (sample.lateral[1] == 0 && others_way != 0)) {
      // It follows the other's surface with its own middle, and is warped to the rest.
      ties_.push_back({own, {}, sample.height + offset, sample.height + offset, meeting_strength});
    }
    const Element& others = element_of(*second, sample.station[1]);
    const double ahead = dot(element_of(*one, sample.station[0]).direction, others.direction);
    if (sample.lateral[0] != 0 || ahead * way * others_way > -0.5) return;
    // One goes on as the other.
    HeightTie& grade = ties_.emplace_back(
        HeightTie{row.rise_at(sample.station[0], way), {}, 0, 0, meeting_strength});
    if (other != nullptr) {
      grade.other = other->rise_at(sample.station[1], -others_way);
    } else {
      grade.low = grade.high = -others_way * node_step * others.rise / others.length;
    }
  }

  std::vector<HeightNode> nodes_;
  std::vector<HeightTie> ties_;
  std::vector<double> heights_;
  std::set<std::size_t> missed_nodes_;
  // These are only looked up in, so their order does not matter.
  std::map<const Alignment*, NodeRow> rows_;
  std::map<const Alignment*, std::set<std::pair<double, double>>> points_of_;
  std::map<std::pair<const Alignment*, const Alignment*>, std::vector<Vec2>> common_points_;
};

}  // namespace

Result<std::vector<std::vector<Level>>> fit_together(std::span<const FreeLine> lines,
                                                     std::span<const Alignment* const> fixed,
                                                     const BuildingSite& site,
                                                     const Progress& progress) {
  JointFit fit;
  std::vector<const Alignment*> free;
  for (const FreeLine& line : lines) {
    BERM_TRY(fit.add_line(line, site));
    free.push_back(line.line);
  }
  const Result<std::vector<Overlap>> overlaps = find_overlaps(free, fixed, site);
  BERM_TRY(overlaps);
  std::optional<JointFit> levelled;
  if (lines.size() == 1 && !overlaps->empty()) levelled = fit;
  for (const Overlap& overlap : *overlaps) fit.add_overlap(overlap);
  std::vector<std::vector<Level>> levels;
  if (std::ranges::all_of(lines, &FreeLine::has_heights) && fit.is_met_already()) return levels;
  BERM_TRY(fit.solve(progress));
  if (levelled && fit.worst_miss() > near_miss) {
    levelled->level_crossings_missed_by(fit);
    for (const Overlap& overlap : *overlaps) levelled->add_overlap(overlap);
    BERM_TRY(levelled->solve({}));
    if (levelled->worst_miss() < fit.worst_miss() / 2) fit = std::move(*levelled);
  }
  if (const double miss = fit.worst_miss(true); miss > 2 * near_miss && site.warn) {
    site.warn(fmt::format(
        R"(it misses the height of a line that it joins by {:.1f} m; raise "max_grade")", miss));
  }
  for (const FreeLine& line : lines) levels.push_back(fit.levels_of(line));
  return levels;
}

}  // namespace berm
