// Ways are joined greedily, from the longest. At each end a line goes on into the unused way of its
// kind that turns least. It stops at a fork if even that is a sharp turn.

#include <algorithm>
#include <map>

#include "base/vectors.hpp"
#include "formats/lines/ways.hpp"

namespace berm {
namespace {

/// The cosine of the sharpest turn from one way into another where there is a choice of ways.
constexpr double least_alignment = 0.5;

void turn_about(FileLine& line) {
  std::ranges::reverse(line.points);
  std::ranges::reverse(line.runs);
  for (FileLine::Run& run : line.runs)
    run = {run.kind, line.points.size() - 1 - run.last, line.points.size() - 1 - run.first};
  for (FileLine::LayerRun& run : line.layers)
    run = {run.layer, line.points.size() - 1 - run.last, line.points.size() - 1 - run.first};
}

void append(FileLine way, FileLine& line) {
  if (plan(way.points.front()) != plan(line.points.back())) turn_about(way);
  const std::size_t offset = line.points.size() - 1;
  line.points.insert(line.points.end(), way.points.begin() + 1, way.points.end());
  line.has_heights = line.has_heights && way.has_heights;
  if (line.name.empty()) line.name = way.name;
  if (line.kind.empty()) line.kind = way.kind;
  line.ids.insert(line.ids.end(), way.ids.begin(), way.ids.end());
  for (const FileLine::Run& run : way.runs)
    line.runs.push_back({run.kind, offset + run.first, offset + run.last});
  for (const FileLine::LayerRun& run : way.layers)
    line.layers.push_back({run.layer, offset + run.first, offset + run.last});
}

class Joiner {
 public:
  Joiner(std::span<const FileLine> ways, double east_scale)
      : ways_(ways), used_(ways_.size()), east_scale_(east_scale) {
    for (std::size_t i = 0; i < ways_.size(); ++i) {
      for (const Vec3& end : {ways_[i].points.front(), ways_[i].points.back()})
        ends_.emplace(std::pair(end.x, end.y), i);
    }
  }

  std::vector<FileLine> run() {
    // Main lines are made of long ways, so starting from those leaves the sidings for last.
    std::vector<std::pair<double, std::size_t>> order;
    order.reserve(ways_.size());
    for (std::size_t i = 0; i < ways_.size(); ++i)
      order.emplace_back(-plan_length(ways_[i].points), i);
    std::ranges::sort(order);
    std::vector<FileLine> lines;
    for (const auto& [size, index] : order) {
      if (used_[index]) continue;
      used_[index] = true;
      FileLine& line = lines.emplace_back(ways_[index]);
      for (int end = 0; end < 2; ++end) {
        while (extend(line)) {
        }
        turn_about(line);
      }
    }
    return lines;
  }

 private:
  Vec2 direction(Vec3 from, Vec3 to) const {
    const Vec2 run{(to.x - from.x) * east_scale_, to.y - from.y};
    return run * (1 / std::max(length(run), 1e-300));
  }

  bool extend(FileLine& line) {
    const Vec3 end = line.points.back();
    if (plan(end) == plan(line.points.front())) return false;
    const Vec2 ahead = direction(line.points[line.points.size() - 2], end);
    const FileLine* best = nullptr;
    double best_alignment = -1;
    int ends_here = 0;
    for (auto [meeting, last] = ends_.equal_range({end.x, end.y}); meeting != last; ++meeting) {
      const FileLine& way = ways_[meeting->second];
      if (way.kind != line.kind && !way.kind.empty() && !line.kind.empty()) continue;
      ++ends_here;
      if (used_[meeting->second]) continue;
      const bool starts_here = plan(way.points.front()) == plan(end);
      const double alignment =
          dot(ahead, direction(end, way.points[starts_here ? 1 : way.points.size() - 2]));
      if (alignment <= best_alignment) continue;
      best_alignment = alignment;
      best = &way;
    }
    if (best_alignment <= (ends_here == 2 ? -0.5 : least_alignment)) return false;
    used_[best - ways_.data()] = true;
    append(*best, line);
    return true;
  }

  std::span<const FileLine> ways_;
  std::vector<bool> used_;
  double east_scale_;
  std::multimap<std::pair<double, double>, std::size_t> ends_;
};

}  // namespace

std::vector<FileLine> join_ways(std::span<const FileLine> ways, double east_scale) {
  return Joiner(ways, east_scale).run();
}

}  // namespace berm
