#include "earthworks/running.hpp"

#include "base/require.hpp"
#include "base/try.hpp"
#include "earthworks/station_tables.hpp"

namespace berm {
namespace {

constexpr double lane_width = 3.5;

/// A formation with this half-width has two tracks, unless it says otherwise.
constexpr double double_track_half_width = 4.5;

/// From a running surface to a parapet or a lining, where the formation does not decide.
constexpr double usual_walkway = 2.7;

/// So much ground at the end of a sleeper is lost in the ballast.
constexpr double lost_in_ballast = 0.1;

bool states_its_width(const Corridor& corridor) {
  return corridor.width > 0 || corridor.sections.front().left.paved;
}

int usual_tracks(HalfWidths formation) {
  return formation.mean() >= double_track_half_width ? 2 : 1;
}

/// A triangle that is `verge` across and has a post on the batter is highest over an edge when the
/// edge is midway between its other post and the batter's foot.
bool ground_gets_into_track(const Side& side, double edge, double verge) {
  const double lacking = verge - (side.half_width - edge);
  const double slope = std::min(side.cut_slope, side.fill_slope);
  return lacking > 0 && (side.half_width < edge || lacking > side.reach ||
                         lacking * lacking / (4 * verge * slope) > lost_in_ballast);
}

/// If all sides have one edge, the corridor's `width` says so in their place.
void gather_width(Corridor& corridor) {
  const std::optional<double> first = corridor.sections.front().left.paved;
  const auto is_like_first = [&](const Section& section) {
    return section.left.paved == first && section.right.paved == first;
  };
  if (!first || *first == 0 || !std::ranges::all_of(corridor.sections, is_like_first)) return;
  corridor.width = 2 * *first;
  for (Section& section : corridor.sections) section.left.paved = section.right.paved = {};
}

void settle_road_width(Corridor& corridor) {
  if (corridor.width == 0) corridor.width = corridor.lanes * lane_width;
  if (corridor.width > 0) return;
  for (Section& section : corridor.sections) {
    for (Side* side : {&section.left, &section.right})
      side->paved = side->paved.value_or(side->half_width);
  }
  gather_width(corridor);
}

void drop_what_does_not_run(Corridor& corridor, const Log& warn) {
  const Corridor given{.sections = corridor.sections,
                       .width = corridor.width,
                       .lanes = corridor.lanes,
                       .tracks = corridor.tracks,
                       .track_spacing = corridor.track_spacing,
                       .gauge = corridor.gauge};
  if (corridor.running != Corridor::Running::road) {
    corridor.width = corridor.lanes = 0;
    for (Section& section : corridor.sections) section.left.paved = section.right.paved = {};
    if (warn && (given.width > 0 || given.lanes > 0 || given.sections != corridor.sections))
      warn(R"("width", "lanes" and "paved" do nothing unless "running" is "road")");
  }
  if (corridor.running == Corridor::Running::track) return;
  corridor.tracks = 0;
  corridor.track_spacing = Corridor{}.track_spacing;
  corridor.gauge = Corridor{}.gauge;
  if (warn && (given.tracks > 0 || given.track_spacing != corridor.track_spacing ||
               given.gauge != corridor.gauge))
    warn(R"("tracks", "track_spacing" and "gauge" do nothing unless "running" is "track")");
}

/// Of a railway. One that gets room is told how many tracks it has, or it might gain one.
bool needs_room(Corridor& corridor, double spacing) {
  const RunningSurface running(corridor, spacing);
  const auto [left, right] = running.edges(CrossSection{});
  const bool is_cramped = std::ranges::any_of(corridor.sections, [&](const Section& section) {
    return ground_gets_into_track(section.left, left, running.verge) ||
           ground_gets_into_track(section.right, right, running.verge);
  });
  if (is_cramped) corridor.tracks = static_cast<int>(running.centres.size());
  return corridor.tracks > 0;
}

}  // namespace

RunningSurface::RunningSurface(const Corridor& corridor, double spacing)
    : kind(corridor.running),
      gauge(corridor.gauge),
      lanes(corridor.lanes),
      verge(step_width * spacing),
      has_aprons(states_its_width(corridor) || corridor.tracks > 0) {
  if (!is_track()) return;
  const HalfWidths formation = narrowest(sections_of(corridor));
  const int count = corridor.tracks > 0 ? corridor.tracks : usual_tracks(formation);
  const double middle = corridor.tracks > 0 ? 0 : formation.middle();
  for (int track = 0; track < count; ++track)
    centres.push_back(middle + ((count - 1) / 2.0 - track) * corridor.track_spacing);
}

int RunningSurface::lanes_in(double width) const {
  if (!is_road()) return is_track() ? static_cast<int>(centres.size()) : 0;
  if (lanes > 0) return lanes;
  if (width < narrowest_marked) return 1;
  return static_cast<int>(std::max<std::int64_t>(2, floor_to_int(width / lane_width + 0.01)));
}

HalfWidths RunningSurface::edges(const CrossSection& section) const {
  if (is_track()) return {half_sleeper() + centres.front(), half_sleeper() - centres.back()};
  const auto& [left, right] = section;
  const HalfWidths formation{to_metres(left.half_width), to_metres(right.half_width)};
  if (!is_road()) return formation;
  if (left.paved >= 0) return {to_metres(left.paved), to_metres(right.paved)};
  // Format 1 has no widths, and its roads are as wide as their formations have room for.
  const double half = std::max(formation.mean() - verge, formation.mean() / 2);
  return {half + formation.middle(), half - formation.middle()};
}

HalfWidths RunningSurface::edges(const Element& element, double along_mm) const {
  const Key<CrossSection>* key = element.section;
  return element.varies ? edges(mix(key[0].value, key[1].value, element.progress_at(along_mm)))
                        : edges(key->value);
}

HalfWidths RunningSurface::built_widths(const Table<CrossSection>& sections, double from_mm,
                                        double to_mm) const {
  HalfWidths paved{0, 0};
  for (const auto& key : excerpt(sections, from_mm, to_mm)) {
    const auto [left, right] =
        edges(value_at(sections, std::clamp(from_mm + key.station, from_mm, to_mm)));
    paved = {std::max(paved.left, left), std::max(paved.right, right)};
  }
  const auto built = [&](double formation, double edge) {
    const bool was_widened = has_aprons && formation <= edge + verge + to_metres(2);
    // A lining must arch over the edge, however fine the grid.
    return was_widened ? std::clamp(formation, edge + 1, edge + usual_walkway) : formation;
  };
  const HalfWidths formation = widest(sections, from_mm, to_mm);
  return {built(formation.left, paved.left), built(formation.right, paved.right)};
}

Result<void> settle_running(Corridor& corridor) {
  if (corridor.running > Corridor::Running::none)
    return fail("{} is no running surface", static_cast<int>(corridor.running));
  BERM_TRY(require_within_limit("\"width\"", corridor.width, 0, 2 * max_width));
  BERM_TRY(require_range("\"lanes\"", corridor.lanes, 0, 100));
  BERM_TRY(require_range("\"tracks\"", corridor.tracks, 0, 100));
  BERM_TRY(require_range("\"track_spacing\"", corridor.track_spacing, 1, 100));
  BERM_TRY(require_range("\"gauge\"", corridor.gauge, 0.1, 10));
  BERM_TRY(require_within_limit("the width of its tracks",
                                std::max(0, corridor.tracks - 1) * corridor.track_spacing, 0,
                                2 * max_width - 20));
  for (double* metres : {&corridor.width, &corridor.track_spacing, &corridor.gauge})
    *metres = to_the_millimetre(*metres);
  return {};
}

void make_room_to_run(Corridor& corridor, double spacing, const Log& warn) {
  drop_what_does_not_run(corridor, warn);
  if (corridor.running == Corridor::Running::none) return;
  if (corridor.running == Corridor::Running::road) {
    settle_road_width(corridor);
  } else if (!needs_room(corridor, spacing)) {
    return;
  }
  const RunningSurface running(corridor, spacing);
  double was = 0;
  double is = 0;
  for (auto& [station, left, right] : corridor.sections) {
    const HalfWidths edges =
        running.edges({Flank::of(left, corridor.width), Flank::of(right, corridor.width)});
    for (const auto& [side, edge] : {std::pair(&left, edges.left), {&right, edges.right}}) {
      const double needed = std::min(to_the_millimetre(edge + running.verge), max_width);
      if (needed - side->half_width > is - was)
        std::tie(was, is) = std::pair(side->half_width, needed);
      side->half_width = std::max(side->half_width, needed);
    }
  }
  if (is > was && warn) {
    warn(
        fmt::format("its formation is widened, from a half-width of {} m to {}, to keep the "
                    "ground of posts {} m apart out of its {}",
                    was, is, spacing, running.is_road() ? "road" : "track"));
  }
}

Corridor with_stated_width(Corridor corridor, double spacing) {
  if (corridor.running != Corridor::Running::road || states_its_width(corridor)) return corridor;
  const RunningSurface running(corridor, spacing);
  for (auto& [station, left, right] : corridor.sections) {
    const HalfWidths edges = running.edges({Flank::of(left), Flank::of(right)});
    left.paved = to_the_millimetre(std::max(0.0, edges.left));
    right.paved = to_the_millimetre(std::max(0.0, edges.right));
  }
  gather_width(corridor);
  return corridor;
}

}  // namespace berm
