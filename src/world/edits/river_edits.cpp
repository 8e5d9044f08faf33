#include "world/edits/river_edits.hpp"

#include "base/spelling.hpp"
#include "base/try.hpp"
#include "earthworks/junctions/river_crossings.hpp"
#include "earthworks/network.hpp"
#include "ground/trail.hpp"
#include "rivers/laying.hpp"
#include "world/edits/feature_edits.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

/// The water that is in a world, but for the river that is being laid again.
class WaterFinder {
 public:
  WaterFinder(const Content& content, std::string ignored)
      : content_(content),
        ignored_(std::move(ignored)),
        level_water_(Waters(none_, content.waters, content.grid).surface()) {}

  Result<std::optional<NearbyWater>> at(Vec2 point, double ground, double reach) const {
    double level = NAN;
    if (!content_.waters.empty())
      BERM_TRY(read_trail(*level_water_, content_.grid, 0, {&point, 1}, {&level, 1}));
    if (level > ground) return NearbyWater{level};
    Result<std::vector<const Feature*>> near =
        bare_features_of(content_.features.wet_near(grown({point, point}, reach)));
    BERM_TRY(near);
    std::erase_if(*near, [&](const Feature* feature) { return feature->info().name == ignored_; });
    const std::optional<ChannelPass> pass = nearest_pass(watercourses_among(*near), point, reach);
    if (!pass) return std::nullopt;
    return NearbyWater{pass->level, pass->centre};
  }

 private:
  const Content& content_;
  std::string ignored_;
  FeatureStack none_;
  std::unique_ptr<const SurfaceSource> level_water_;
};

RiverSite site_for_rivers(Draft& draft, const std::string& replaced, GroundAt ground, Log warn) {
  const Content& content = draft.content;
  return {content.grid.spacing,
          std::move(ground),
          [water = std::make_shared<WaterFinder>(content, replaced)](
              Vec2 point, double height, double reach) { return water->at(point, height, reach); },
          [lines = site_among(content, {}).features](std::span<const ChannelSection> sections,
                                                     double step) {
            return headroom_under_lines(sections, step, lines);
          },
          std::move(warn),
          draft.progress};
}

}  // namespace

std::string label(const River& river) { return "river " + quote(river.name); }

Result<void> perform(const River& river, Draft& draft) {
  return lay(
      river.name,
      [&](const BuildingSite& site) {
        const GroundAt natural = ground_below(draft.content, 0, draft.cache, draft.executor);
        return make_river(river, site_for_rivers(draft, river.name, natural, site.warn));
      },
      draft);
}

Result<std::vector<SharedFeature>> rivers_of(const Network& network, Draft& draft, bool warns) {
  std::vector<River> rivers = network.rivers;
  for (River& river : rivers) {
    river.name.insert(0, prefix_of_network(network.name));
    river.in_network = true;
  }
  std::vector<std::string> warnings;
  const Log keep = [&](std::string_view text) { warnings.emplace_back(text); };
  Result<std::vector<SharedFeature>> made =
      make_rivers(rivers, site_for_rivers(draft, "", trail_below(draft.content, 0), keep));
  if (warns)
    sum_up_warnings(warnings, [&](std::string_view text) { draft.warnings.emplace_back(text); });
  return made;
}

}  // namespace berm
