#include "earthworks/fitting/soundings.hpp"

#include "base/try.hpp"
#include "earthworks/spans.hpp"

namespace berm {
namespace {

// All in metres.
/// Ground that is no higher than this over a deck is lost under what runs on it.
constexpr double deck_tolerance = 0.05;
constexpr double shortest_deck = 3;
constexpr double data_step = 2;

/// Drops what a corridor has beyond two stations, and the points that lie there.
void cut_corridor(Corridor& corridor, const StationLine& line, std::span<const double> stations,
                  double from, double to) {
  const auto place_at = [&](double station) {
    return in_metres(line.at(station * mm_per_metre).position);
  };
  // A point must stay clear of the new end, for its curve.
  const std::size_t first =
      from > stations.front() ? std::ranges::upper_bound(stations, from + 1) - stations.begin() - 1
                              : 0;
  const std::size_t last = to < stations.back()
                               ? std::ranges::lower_bound(stations, to - 1) - stations.begin()
                               : stations.size() - 1;
  std::vector<Vec3>& points = corridor.points;
  points = {points.begin() + static_cast<std::ptrdiff_t>(first),
            points.begin() + static_cast<std::ptrdiff_t>(last) + 1};
  points.front() = place_at(from);
  points.back() = place_at(to);
  std::erase_if(corridor.bends,
                [&](const Bend& bend) { return bend.point <= first || bend.point >= last; });
  for (Bend& bend : corridor.bends) {
    bend.point -= first;
    bend.may_shrink = bend.may_shrink || bend.point == 1 || bend.point + 2 == points.size();
  }
  corridor.start_station = to_the_millimetre(from);
  corridor.closed = false;
}

}  // namespace

Result<std::vector<Sounding>> sound_ground(const Alignment& line, std::span<const double> stations,
                                           double share, const GroundAt& ground) {
  const std::size_t across = share > 0 ? 3 : 1;
  std::vector<Vec2> points;
  std::vector<Sounding> soundings;
  for (const double station : stations) {
    const StationLine::Place place = line.line.at(station * mm_per_metre);
    const Element& element = line.line.element_at(station * mm_per_metre);
    const auto [left, right] =
        line.running.edges(element, station * mm_per_metre - line.line.station_of(element));
    const std::array laterals{0.0, left * share, -right * share};
    for (const double lateral : std::span(laterals).first(across))
      points.push_back(in_metres(place.beside(lateral * mm_per_metre)));
    soundings.push_back({NAN, to_metres(place.position.z)});
  }
  std::vector<double> heights(points.size());
  BERM_TRY(ground(points, heights));
  for (std::size_t i = 0; i < heights.size(); ++i)
    soundings[i / across].highest = std::fmax(soundings[i / across].highest, heights[i]);
  return soundings;
}

std::vector<double> stations_along(const Span& span, double step) {
  const std::int64_t steps = std::max<std::int64_t>(1, ceil_to_int((span.to - span.from) / step));
  std::vector<double> stations(steps + 1, span.to);
  for (std::int64_t i = 0; i < steps; ++i)
    stations[i] = mix(span.from, span.to, static_cast<double>(i) / static_cast<double>(steps));
  return stations;
}

Result<std::vector<Span>> without_buried_bridges(const Alignment& line, const BuildingSite& site) {
  std::vector<Span> spans;
  for (const Span& span : line.corridor.spans) {
    if (span.kind != Span::Kind::bridge) {
      spans.push_back(span);
      continue;
    }
    const std::vector<double> stations = stations_along(span, 1);
    const Result<std::vector<Sounding>> ground = sound_ground(line, stations, 1, site.ground);
    BERM_TRY(ground);
    const auto is_buried = [](const Sounding& at) {
      return at.highest > at.height + deck_tolerance;
    };
    for (auto end = ground->begin(); end != ground->end();) {
      const auto first = std::find_if_not(end, ground->end(), is_buried);
      end = std::find_if(first, ground->end(), is_buried);
      if (first == end) break;
      // The cell in which the cutting ends must be under the deck too.
      const double verge = line.running.verge;
      const Span part{
          Span::Kind::bridge,
          first == ground->begin() ? span.from
                                   : to_the_millimetre(stations[first - ground->begin()] + verge),
          end == ground->end() ? span.to
                               : to_the_millimetre(stations[end - 1 - ground->begin()] - verge)};
      if (part == span || part.to - part.from >= shortest_deck) spans.push_back(part);
    }
  }
  return spans;
}

Result<bool> cut_to_data(Corridor& corridor, const BuildingSite& site) {
  if (!site.bounds) return true;
  Corridor bare = corridor;
  bare.profile.reset();
  bare.automatic_spans.reset();
  bare.spans.clear();
  bare.levels = {{corridor.start_station, 0}};
  const Result<std::vector<double>> of_points = stations_of_points(bare);
  BERM_TRY(of_points);
  Result<Design> design = settle_corridor(bare, {site.spacing});
  BERM_TRY(design);
  const Alignment line(std::move(*design));
  const Span whole{.from = to_metres(line.line.start()), .to = to_metres(line.line.end())};
  const auto has_data = [](const Sounding& at) { return !std::isnan(at.highest); };
  const Result<std::vector<Sounding>> ends =
      sound_ground(line, std::array{whole.from, whole.to}, 0, site.ground);
  BERM_TRY(ends);
  if (std::ranges::all_of(*ends, has_data) || whole.to - whole.from > max_surveyed_length)
    return true;

  const std::vector<double> stations = stations_along(whole, data_step);
  const Result<std::vector<Sounding>> ground = sound_ground(line, stations, 0, site.ground);
  BERM_TRY(ground);
  const auto first = std::ranges::find_if(*ground, has_data);
  if (first == ground->end()) return false;
  const double from = stations[first - ground->begin()];
  const double to = stations[std::find_if(ground->rbegin(), ground->rend(), has_data).base() - 1 -
                             ground->begin()];
  if (to - from < 2 * data_step) return false;
  if (!corridor.equations.empty() && corridor.equations.front().back <= from)
    return fail("it starts beyond the world's data, with a station equation there; shorten it");

  cut_corridor(bare, line.line, *of_points, from, to);
  const Result<std::vector<double>> kept = stations_of_points(bare);
  BERM_TRY(kept);
  const double end = to_the_millimetre(kept->back());
  corridor.points = std::move(bare.points);
  corridor.bends = std::move(bare.bends);
  corridor.start_station = bare.start_station;
  corridor.closed = false;
  std::erase_if(corridor.spans, [&](const Span& span) {
    return span.from < span.to && (span.to < from + 1 || span.from > end - 1);
  });
  for (Span& span : corridor.spans) {
    span.from = std::max(span.from, corridor.start_station);
    span.to = std::min(span.to, end);
  }
  if (corridor.profile) {
    std::erase_if(corridor.profile->pins,
                  [&](const auto& pin) { return pin[0] < corridor.start_station || pin[0] > end; });
  }
  if (site.warn) {
    site.warn(
        fmt::format("{:.0f} m of it have no ground, since they lie beyond the world's data; it is "
                    "cut to the {:.0f} m that do",
                    (whole.to - whole.from) - (to - from), to - from));
  }
  return true;
}

}  // namespace berm
