#include "earthworks/laying.hpp"

#include "base/require.hpp"
#include "base/try.hpp"
#include "earthworks/chainage.hpp"
#include "earthworks/fitting/joint_fit.hpp"
#include "earthworks/fitting/soundings.hpp"
#include "earthworks/junctions/neighbourhood.hpp"
#include "earthworks/profile.hpp"
#include "earthworks/spans.hpp"
#include "earthworks/tables.hpp"
#include "earthworks/tightest_curve.hpp"

namespace berm {
namespace {

/// A line whose ends are at two heights is a spiral, and stays open.
void close_if_ends_meet(Corridor& corridor) {
  std::vector<Vec3>& points = corridor.points;
  if (points.size() < 3 || !require_position("", points.front()) ||
      !require_position("", points.back()))
    return;
  const auto are_alike = [](double a, double b) { return std::abs(a - b) < to_metres(0.5); };
  const bool meet = rounded_mm(plan(points.front())) == rounded_mm(plan(points.back()));
  if (corridor.closed && !meet) points.push_back(points.front());
  const bool is_level =
      corridor.levels.empty()
          ? corridor.profile || are_alike(points.front().z, points.back().z)
          : are_alike(corridor.levels.front().height, corridor.levels.back().height);
  const auto is_aside = [&](Vec3 point) {
    return std::abs(cross(plan(points[1] - points[0]), plan(point - points[0]))) > 1e-6;
  };
  corridor.closed = corridor.closed || (meet && is_level && std::ranges::any_of(points, is_aside));
}

/// A pinned point is pinned at its station.
Result<void> pin_points(Corridor& corridor, Profile& profile) {
  if (profile.pinned_points.empty()) return {};
  const Result<std::vector<double>> stations = stations_of_points(corridor);
  BERM_TRY(stations);
  for (const std::size_t index : profile.pinned_points) {
    if (index >= corridor.points.size())
      return fail("point {} is pinned, and the line has {}", index + 1, corridor.points.size());
    profile.pins.push_back({(*stations)[index], corridor.points[index].z});
  }
  return {};
}

/// A bridge that a file gives may not suit the world's ground.
Result<void> warn_of_buried_bridges(const StationLine& line, const Corridor& corridor,
                                    const BuildingSite& site) {
  constexpr std::size_t samples = 21;
  constexpr double tolerance = 0.25;
  for (const Span& span : corridor.spans) {
    if (span.kind != Span::Kind::bridge || !site.warn) continue;
    std::array<Vec3, samples> deck;
    std::array<Vec2, samples> points;
    for (std::size_t i = 0; i < samples; ++i) {
      deck[i] = in_metres(
          line.at((span.from + (span.to - span.from) * static_cast<double>(i) / (samples - 1)) *
                  mm_per_metre)
              .position);
      points[i] = plan(deck[i]);
    }
    std::array<double, samples> ground{};
    BERM_TRY(site.ground(points, ground));
    double buried = 0;
    for (std::size_t i = 0; i < samples; ++i) buried = std::fmax(buried, ground[i] - deck[i].z);
    if (buried > tolerance) {
      site.warn(
          fmt::format("the ground stands up to {:.1f} m above the bridge {}; shorten it, or "
                      "pin the line higher",
                      buried, stations_of(span, corridor)));
    }
  }
  return {};
}

/// Of what has no effect, and so may be a slip.
void warn_of_idle_keys(const Design& design, const Log& warn) {
  const Corridor& corridor = design.corridor;
  const auto is_round = [](const Waypoint& point) { return point.radius > 0; };
  if (corridor.transition > 0 && std::ranges::none_of(design.line.points(), is_round))
    warn(R"("transition" does nothing without a "curve_radius")");
  const double last = to_metres(design.line.end());
  if (!corridor.equations.empty() && corridor.equations.back().back > last)
    warn(fmt::format("equation {} lies beyond the line's end", corridor.equations.size()));
  const auto check = [&](std::string_view name, const auto& table) {
    if (table.size() > 1 &&
        (table.front().station >= last || table.back().station <= corridor.start_station)) {
      warn(fmt::format("all of \"{}\" lies off the line, which starts at station {}", name,
                       corridor.start_station));
    }
  };
  check("sections", corridor.sections);
  check("cant", corridor.cant);
  check("levels", corridor.levels);
}

void warn_of_missing_ground(const StationLine& line, const BuildingSite& site) {
  constexpr int samples = 200;
  int beyond = 0;
  for (int i = 0; i < samples && site.bounds; ++i) {
    const Vec2 at =
        in_metres(plan(line.at(line.start() + line.length() * (i + 0.5) / samples).position));
    beyond += overlap(*site.bounds, {at, at}) ? 0 : 1;
  }
  if (beyond == 0) return;
  site.warn(
      fmt::format("about {:.0f} m of it have no ground, since they lie beyond the world's data; "
                  "nothing is built there",
                  to_metres(line.length()) * beyond / samples));
}

/// Whether the fit to the ground alone may not do.
Result<bool> may_need_fitting_again(const Design& design, const BuildingSite& site) {
  const Corridor& corridor = design.corridor;
  if (corridor.closed || std::ranges::count(corridor.spans, Span::Kind::bridge, &Span::kind) > 0)
    return true;
  if (!site.features) return false;
  const auto features = site.features(in_metres(grown(design.line.area(), design.line.radius())));
  BERM_TRY(features);
  return std::ranges::any_of(*features, [&](const Feature* feature) {
    return (running_line_of(*feature) != nullptr || feature->watercourse() != nullptr) &&
           feature->info().name != corridor.name;
  });
}

/// `design` is of `corridor`, fitted to the ground alone.
Result<Design> fit_to_neighbours(Corridor corridor, const Profile& profile, Design design,
                                 const BuildingSite& site) {
  const Result<bool> may_need = may_need_fitting_again(design, site);
  BERM_TRY(may_need);
  if (!*may_need) return design;
  const Alignment line(std::move(design));
  const FreeLine free{&line, profile.max_grade, {}, profile.pins, true, !corridor.automatic_spans};
  const auto levels = fit_together({&free, 1}, {}, site);
  BERM_TRY(levels);
  if (!levels->empty()) {
    return settle_fitted(std::move(corridor), through_pins(levels->front(), line.line, profile),
                         site);
  }
  const Result<std::vector<Span>> spans = without_buried_bridges(line, site);
  BERM_TRY(spans);
  if (*spans == line.corridor.spans) return static_cast<const Design&>(line);
  return settle_fitted(std::move(corridor), line.corridor.levels, site);
}

}  // namespace

Result<void> prepare_corridor(Corridor& corridor, const BuildingSite& site) {
  if (corridor.automatic_spans && !corridor.spans.empty())
    return fail("it has both its own spans and automatic ones; give one or the other");
  if (corridor.profile && !corridor.levels.empty())
    return fail("it has both \"levels\" and a \"profile\" to fit; give one or the other");
  close_if_ends_meet(corridor);
  BERM_TRY(settle_start(corridor));
  BERM_TRY(count_straight_on(corridor));
  if (corridor.profile) {
    BERM_TRY(pin_points(corridor, *corridor.profile));
  }
  BERM_TRY(require_name("\"name\"", corridor.name));
  BERM_TRY(settle_running(corridor));
  BERM_TRY(settle_tables(corridor));
  make_room_to_run(corridor, site.spacing, site.warn);
  return {};
}

Result<Design> settle_fitted(Corridor corridor, std::vector<Level> levels,
                             const BuildingSite& site) {
  const bool has_own_spans = !corridor.automatic_spans;
  corridor.profile.reset();
  corridor.levels = std::move(levels);
  // Its openings have been warned of.
  const BuildingSite quiet{site.spacing, site.ground};
  Result<Design> design = settle_corridor(std::move(corridor), quiet);
  BERM_TRY(design);
  const Alignment line(std::move(*design));
  Result<std::vector<Span>> spans = without_buried_bridges(line, site);
  BERM_TRY(spans);
  if (*spans == line.corridor.spans) return static_cast<const Design&>(line);
  if (has_own_spans && site.warn)
    site.warn("the fit cannot keep all of a bridge above the ground, so that part is a cutting");
  Corridor shortened = line.corridor;
  shortened.spans = std::move(*spans);
  return settle_corridor(std::move(shortened), quiet, &line.line);
}

Result<Design> design_corridor(Corridor corridor, const BuildingSite& site) {
  BERM_TRY(prepare_corridor(corridor, site));
  if (corridor.profile) BERM_TRY(cut_to_data(corridor, site));
  const std::optional<Profile> profile = corridor.profile;
  Result<Design> design =
      settle_corridor(profile ? Corridor(corridor) : std::exchange(corridor, {}), site);
  BERM_TRY(design);
  BERM_TRY(require_min_radius(*design));
  if (profile) design = fit_to_neighbours(std::move(corridor), *profile, std::move(*design), site);
  BERM_TRY(design);
  if (site.warn) {
    warn_of_idle_keys(*design, site.warn);
    warn_of_missing_ground(design->line, site);
  }
  BERM_TRY(warn_of_buried_bridges(design->line, design->corridor, site));
  return design;
}

}  // namespace berm
