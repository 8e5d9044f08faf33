// Each line is laid out flat, all are fitted together, and each is then laid again with its levels.

#include "earthworks/network.hpp"

#include <map>
#include <set>

#include <berm/limits.hpp>

#include "base/parallel.hpp"
#include "base/require.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "earthworks/corridor.hpp"
#include "earthworks/fitting/joint_fit.hpp"
#include "earthworks/fitting/soundings.hpp"
#include "earthworks/laying.hpp"
#include "earthworks/tightest_curve.hpp"

namespace berm {
namespace {

/// One line, on its way to being a feature.
struct NetworkMember {
  const NetworkLine* given = nullptr;
  Corridor corridor;
  /// Flat, if it is to be fitted; nothing if it is left out.
  std::optional<Alignment> plan;
  std::vector<Level> levels;
  std::vector<std::string> warnings;
  SharedFeature feature;

  BuildingSite own_site(BuildingSite site) {
    site.warn = [this](std::string_view text) { warnings.emplace_back(text); };
    return site;
  }
};

Result<void> lay_flat(NetworkMember& member, const BuildingSite& site) {
  Corridor& corridor = member.corridor;
  BERM_TRY(require_name("\"name\"", member.given->corridor.name));
  for (const auto& [from, to, layer] : member.given->layers)
    BERM_TRY(require_range("a layer", layer, -100, 100));
  BERM_TRY(prepare_corridor(corridor, site));
  Corridor flat = corridor;
  if (corridor.profile) {
    BERM_TRY(require_range("\"max_grade\"", corridor.profile->max_grade, 0, 10));
    if (!corridor.profile->pins.empty())
      return fail("a network's lines take no pins; give it all of its heights, or none");
    const Result<bool> has_ground = cut_to_data(corridor, site);
    BERM_TRY(has_ground);
    if (!*has_ground) {
      site.warn("it is left out, since the world has no ground under it");
      return {};
    }
    flat = corridor;
    flat.profile.reset();
    flat.automatic_spans.reset();
    flat.levels = {{flat.start_station, 0}};
  }
  Result<Design> design = settle_corridor(std::move(flat), site);
  BERM_TRY(design);
  BERM_TRY(require_min_radius(*design));
  if (!site.bounds || design->line.comes_near(in_mm(*site.bounds), 0)) {
    member.plan.emplace(std::move(*design));
  } else {
    site.warn("it is left out, since the world has no ground under it");
  }
  return {};
}

Result<void> fit_members(std::span<NetworkMember> members, const BuildingSite& site,
                         const Progress& progress) {
  std::vector<FreeLine> free;
  std::vector<const Alignment*> fixed;
  std::vector<NetworkMember*> fitted;
  for (NetworkMember& member : members) {
    if (!member.plan) continue;
    if (const std::optional<Profile>& profile = member.corridor.profile) {
      free.push_back({&*member.plan, profile->max_grade, member.given->layers});
      fitted.push_back(&member);
    } else {
      fixed.push_back(&*member.plan);
    }
  }
  if (free.empty() && fixed.empty()) {
    return fail(
        "none of its lines is over the world's data; give x and y in the world's coordinates");
  }
  Result<std::vector<std::vector<Level>>> levels = fit_together(free, fixed, site, progress);
  BERM_TRY(levels);
  for (std::size_t i = 0; i < fitted.size(); ++i) fitted[i]->levels = std::move((*levels)[i]);
  return {};
}

Result<void> finish_member(NetworkMember& member, const BuildingSite& site) {
  if (!member.plan) return {};
  Result<Design> design = static_cast<Design&&>(*member.plan);
  member.plan.reset();
  if (member.corridor.profile)
    design = settle_fitted(member.corridor, std::move(member.levels), site);
  BERM_TRY(design);
  member.feature = corridor_of(std::move(*design));
  return {};
}

}  // namespace

Result<void> require_within_limits(const Network& network) {
  BERM_TRY(require_name("\"name\"", network.name));
  if (network.lines.empty() && network.rivers.empty()) return fail("it has no lines");
  if (const auto most = std::max(std::ssize(network.lines), std::ssize(network.rivers));
      most > limits::network_lines) {
    return fail(ErrorCode::limit, "it has {} lines; the limit is {}, so lay it in parts", most,
                limits::network_lines);
  }
  double metres = 0;
  std::set<std::string_view> names;
  for (const auto& [corridor, layers] : network.lines) {
    for (std::size_t i = 1; i < corridor.points.size(); ++i)
      metres += length(plan(corridor.points[i] - corridor.points[i - 1]));
    if (!names.insert(corridor.name).second)
      return fail("two of its lines are named {}; rename one", quote(corridor.name));
  }
  double river_metres = 0;
  for (const River& river : network.rivers) {
    river_metres += river.from ? river.length : 0;
    for (std::size_t i = 1; i < river.points.size(); ++i)
      river_metres += length(river.points[i].at - river.points[i - 1].at);
    if (!names.insert(river.name).second)
      return fail("two of its lines are named {}; rename one", quote(river.name));
  }
  metres = std::max(metres, river_metres);
  if (!(metres > limits::network_length)) return {};
  return fail(ErrorCode::limit,
              "its lines are {:.0f} km long; the limit is {:.0f}, so lay it in parts",
              metres / 1000, limits::network_length / 1000);
}

void sum_up_warnings(std::span<const std::string> warnings, const Log& warn) {
  std::map<std::string, std::pair<std::string, std::size_t>> kinds;
  for (const std::string& warning : warnings) {
    std::string kind = warning.substr(std::min(warning.find("\": "), warning.size()));
    std::erase_if(kind, [](char letter) {
      return letter == '.' || letter == '-' || (letter >= '0' && letter <= '9');
    });
    ++kinds.try_emplace(kind, warning, 0).first->second.second;
  }
  for (const auto& [kind, first] : kinds) {
    const auto& [text, count] = first;
    warn(count == 1 ? text : fmt::format("{} (and likewise {} more)", text, count - 1));
  }
}

Result<std::vector<SharedFeature>> make_network(const Network& network, const BuildingSite& site,
                                                const Executor& executor,
                                                const Progress& progress) {
  std::vector<NetworkMember> members(network.lines.size());
  for (std::size_t i = 0; i < members.size(); ++i) {
    members[i].given = &network.lines[i];
    members[i].corridor = network.lines[i].corridor;
    members[i].corridor.name.insert(0, prefix_of_network(network.name));
    members[i].corridor.in_network = true;
  }
  const auto for_each_member = [&](auto step, double from, double to) {
    const auto job = [&](std::size_t index) -> Result<void> {
      NetworkMember& member = members[index];
      const Result<void> done = step(member, member.own_site(site));
      return done ? done : within("line " + quote(member.given->corridor.name), done.error());
    };
    return parallel_for(executor, members.size(), job, part_of(progress, from, to));
  };
  BERM_TRY(for_each_member(lay_flat, 0, 0.1));
  BERM_TRY(fit_members(members, site, part_of(progress, 0.2, 0.9)));
  BERM_TRY(for_each_member(finish_member, 0.9, 1));
  std::vector<SharedFeature> features;
  std::vector<std::string> warnings;
  for (NetworkMember& member : members) {
    if (member.feature) features.push_back(std::move(member.feature));
    for (const std::string& text : member.warnings)
      warnings.push_back(fmt::format("{}: {}", quote(member.corridor.name), text));
  }
  if (site.warn) sum_up_warnings(warnings, site.warn);
  return features;
}

}  // namespace berm
