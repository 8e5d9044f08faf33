// Rivers that flow into each other are fitted in two rounds. From the sources down, each is lowered
// under its tributaries' mouths. From the mouths up, each then falls to the level of the one that
// takes it.

#include "rivers/laying.hpp"

#include <map>
#include <numeric>
#include <ranges>

#include "base/parallel.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "rivers/levels.hpp"
#include "rivers/river.hpp"

namespace berm {
namespace {

Result<std::optional<LevelFit>> survey_river(const River& river, const RiverSite& site) {
  Result<RiverPlan> plan = plan_river(river, site);
  BERM_TRY(plan);
  return LevelFit::survey(std::move(*plan), site);
}

constexpr std::size_t no_host = SIZE_MAX;

/// For each, the one that it flows into.
std::vector<std::size_t> hosts_of(std::span<const River> rivers) {
  const auto key_of = [](const River::Point& point) {
    return std::pair(to_mm(point.at.x), to_mm(point.at.y));
  };
  std::map<std::pair<std::int64_t, std::int64_t>, std::size_t> leaving;
  for (std::size_t river = 0; river < rivers.size(); ++river) {
    for (std::size_t i = 0; i + 1 < rivers[river].points.size(); ++i)
      leaving.try_emplace(key_of(rivers[river].points[i]), river);
  }
  std::vector<std::size_t> hosts(rivers.size(), no_host);
  for (std::size_t river = 0; river < rivers.size(); ++river) {
    if (rivers[river].points.empty()) continue;
    if (const auto found = leaving.find(key_of(rivers[river].points.back()));
        found != leaving.end())
      hosts[river] = found->second;
  }
  return hosts;
}

/// Each comes before its host. Those that flow in a ring lose their hosts.
std::vector<std::size_t> from_the_sources(std::vector<std::size_t>& hosts) {
  std::vector<int> waiting(hosts.size());
  for (const std::size_t host : hosts) {
    if (host != no_host) ++waiting[host];
  }
  std::vector<std::size_t> order;
  for (std::size_t river = 0; river < hosts.size(); ++river) {
    if (waiting[river] == 0) order.push_back(river);
  }
  for (std::size_t next = 0; next < order.size(); ++next) {
    if (const std::size_t host = hosts[order[next]]; host != no_host && --waiting[host] == 0)
      order.push_back(host);
  }
  for (std::size_t river = 0; river < hosts.size(); ++river) {
    if (waiting[river] == 0) continue;
    hosts[river] = no_host;
    order.push_back(river);
  }
  return order;
}

}  // namespace

Result<SharedFeature> make_river(const River& river, const RiverSite& site) {
  Result<std::optional<LevelFit>> surveyed = survey_river(river, site);
  BERM_TRY(surveyed);
  std::optional<LevelFit>& fit = *surveyed;
  if (!fit) return fail("there is no ground under it; give x and y in the world's coordinates");
  fit->lower();
  BERM_TRY(fit->finish(site.warn));
  return river_of(river, std::move(*fit).nodes(), site.spacing);
}

Result<std::vector<SharedFeature>> make_rivers(std::span<const River> rivers,
                                               const RiverSite& site) {
  const auto warn_of = [&](std::size_t river) -> Log {
    return [&, river](std::string_view text) {
      site.warn(fmt::format("{}: {}", quote(rivers[river].name), text));
    };
  };
  std::vector<std::optional<LevelFit>> fits;
  for (RiverSite own = site; const River& river : rivers) {
    BERM_TRY(report(site.progress,
                    static_cast<double>(fits.size()) / static_cast<double>(rivers.size())));
    own.warn = warn_of(fits.size());
    own.progress = {};
    Result<std::optional<LevelFit>> fit = survey_river(river, own);
    if (!fit) return within("river " + quote(river.name), fit.error());
    if (!*fit) own.warn("it is left out, since the world has no ground under it");
    fits.push_back(std::move(*fit));
  }

  std::vector<std::size_t> hosts = hosts_of(rivers);
  const std::vector<std::size_t> order = from_the_sources(hosts);
  const auto fit_of = [&](std::size_t river) {
    if (river == no_host) return static_cast<LevelFit*>(nullptr);
    std::optional<LevelFit>& fit = fits[river];
    return fit ? &*fit : nullptr;
  };
  for (const std::size_t river : order) {
    LevelFit* fit = fit_of(river);
    if (fit == nullptr) continue;
    fit->lower();
    if (LevelFit* host = fit_of(hosts[river])) host->receive(*fit);
  }
  for (const std::size_t river : std::views::reverse(order)) {
    LevelFit* fit = fit_of(river);
    if (fit == nullptr) continue;
    if (const LevelFit* host = fit_of(hosts[river])) fit->flow_into(*host);
    // One way that a map has backward need not stop all the others.
    if (const Result<void> done = fit->finish(warn_of(river)); !done)
      warn_of(river)(done.error().message);
  }
  std::vector<SharedFeature> features;
  for (std::size_t river = 0; river < rivers.size(); ++river) {
    if (LevelFit* fit = fit_of(river))
      features.push_back(river_of(rivers[river], std::move(*fit).nodes(), site.spacing));
  }
  return features;
}

}  // namespace berm
