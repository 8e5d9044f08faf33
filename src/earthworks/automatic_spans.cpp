// The ground is sounded every two metres, on the line and at both sides of the bore. A span is a
// run of soundings that all allow one, of which at least one demands it. Runs with a short gap
// between them are joined, short ones are dropped, and bridges then give way to the tunnels'
// portals.

#include <algorithm>

#include "base/require.hpp"
#include "base/try.hpp"
#include "earthworks/spans.hpp"

namespace berm {
namespace {

// All in metres.
constexpr double sounding_step = 2;
constexpr double least_cover = 0.7;
constexpr double shortest_tunnel = 24;
constexpr double shortest_bridge = 12;
/// Spans of one kind that are closer than this become one.
constexpr double shortest_gap = 20;

/// How far the ground lies above the formation at one station; NaN where there is none.
struct Depths {
  double centre;
  /// Across the bore, and a cell beyond it.
  double least;
  double most;
};

Result<std::vector<Depths>> survey_depths(const StationLine& line, const Opening& bore,
                                          const BuildingSite& site) {
  const std::array laterals{bore.outline.front()[0] + site.spacing, 0.0,
                            bore.outline.back()[0] - site.spacing};
  std::vector<Depths> depths(static_cast<std::size_t>(to_metres(line.length()) / sounding_step) +
                             1);
  std::vector<Vec2> points;
  points.reserve(depths.size() * laterals.size());
  const auto place = [&](std::size_t i) {
    return line.at(line.start() + static_cast<double>(i) * sounding_step * mm_per_metre);
  };
  for (std::size_t i = 0; i < depths.size(); ++i) {
    for (const double lateral : laterals)
      points.push_back(in_metres(place(i).beside(lateral * mm_per_metre)));
  }
  std::vector<double> ground(points.size());
  BERM_TRY(site.ground(points, ground));
  for (std::size_t i = 0; i < depths.size(); ++i) {
    const double* across = &ground[i * laterals.size()];
    const double z =
        std::isnan(across[0] + across[1] + across[2]) ? NAN : to_metres(place(i).position.z);
    const auto [low, high] = std::minmax({across[0], across[1], across[2]});
    depths[i] = {across[1] - z, low - z, high - z};
  }
  return depths;
}

/// The runs of stations that `allows` a span, and somewhere `demands` one.
template <class Allows, class Demands>
std::vector<Span> runs_of(Span::Kind kind, std::span<const Depths> depths, double length,
                          Allows allows, Demands demands) {
  const auto station = [&](auto at) {
    return at + 1 == depths.end() ? length
                                  : static_cast<double>(at - depths.begin()) * sounding_step;
  };
  std::vector<Span> spans;
  for (auto end = depths.begin(); end != depths.end();) {
    const auto first = std::find_if(end, depths.end(), allows);
    end = std::find_if_not(first, depths.end(), allows);
    if (std::none_of(first, end, demands)) continue;
    if (spans.empty() || station(first) - spans.back().to >= shortest_gap)
      spans.push_back({kind, station(first)});
    spans.back().to = station(end - 1);
  }
  return spans;
}

}  // namespace

Result<std::vector<Span>> find_spans(const StationLine& line, const RunningSurface& running,
                                     const AutomaticSpans& settings, const BuildingSite& site) {
  BERM_TRY(require_range("\"deepest_cut\"", settings.deepest_cut, 1, 1000));
  BERM_TRY(require_range("\"highest_fill\"", settings.highest_fill, 1, 1000));
  const Opening bore =
      usual_opening(running.built_widths(line.station_tables().sections, line.start(), line.end()),
                    site.spacing, 0);
  const double roof =
      std::ranges::max(bore.outline, {}, [](const auto& point) { return point[1]; })[1] +
      least_cover;
  const Result<std::vector<Depths>> depths = survey_depths(line, bore, site);
  BERM_TRY(depths);
  const double length = to_metres(line.length());

  std::vector<Span> spans = runs_of(
      Span::Kind::tunnel, *depths, length,
      [&](const Depths& at) { return at.least >= roof || at.centre > settings.deepest_cut; },
      [&](const Depths& at) { return at.centre > settings.deepest_cut; });
  std::erase_if(spans, [](const Span& span) { return span.to - span.from < shortest_tunnel; });
  const std::vector<Span> tunnels = spans;

  std::vector<Span> bridges = runs_of(
      Span::Kind::bridge, *depths, length,
      [&](const Depths& at) { return at.most < 0 && -at.centre > settings.highest_fill / 2; },
      [&](const Depths& at) { return -at.centre > settings.highest_fill; });
  for (Span& bridge : bridges) {
    // On a cliff a bridge runs up to a tunnel, whose portal needs ground to stand on.
    const double room = bore.facade_offset + sounding_step;
    for (const Span& tunnel : tunnels) {
      if (tunnel.from - room > bridge.to || tunnel.to + room < bridge.from) continue;
      if (tunnel.from > bridge.from) {
        bridge.to = tunnel.from - room;
      } else {
        bridge.from = tunnel.to + room;
      }
    }
    if (bridge.to - bridge.from >= shortest_bridge) spans.push_back(bridge);
  }
  for (Span& span : spans) {
    span.from = to_the_millimetre(span.from + to_metres(line.start()));
    span.to = to_the_millimetre(span.to + to_metres(line.start()));
  }
  return spans;
}

}  // namespace berm
