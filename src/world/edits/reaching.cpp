#include "world/edits/reaching.hpp"

#include <algorithm>

#include "base/require.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "earthworks/network.hpp"

namespace berm {
namespace {

using Subject = Reach::Subject;

/// A stroke or a feature is covered by boxes of about this many metres, or by this many along it.
constexpr double least_box_side = 32;
constexpr double most_boxes_along = 128;

template <class Entry, class NameOf>
void reach_added(Subject subject, const std::vector<Entry>& was, const std::vector<Entry>& now,
                 NameOf name_of_entry, Reach& reach) {
  for (std::size_t index = was.size(); index < now.size(); ++index)
    reach.change(subject, std::invoke(name_of_entry, now[index]));
}

}  // namespace

void reach_area(const Area& area, Draft& draft) {
  draft.reach.add(grown(area, draft.content.grid.spacing));
}

void reach_brush(const Brush& brush, double margin, Draft& draft) {
  Vec2 from = brush.path.front();
  for (const Vec2 to : brush.path) {
    const Vec2 run = to - from;
    const double across = std::min(std::abs(run.x), std::abs(run.y));
    const std::int64_t pieces =
        ceil_to_int(std::clamp(across / std::max(brush.radius, 1.0), 1.0, most_boxes_along));
    const Vec2 stride = run * (1 / static_cast<double>(pieces));
    for (std::int64_t left = pieces; left > 0; --left) {
      const Vec2 next = from + stride;
      reach_area(grown(joined({from, from}, {next, next}), brush.radius + margin), draft);
      from = next;
    }
    from = to;
  }
}

Result<Coverage> reach_region(const Region& region, const Grid& grid, const Area& limit,
                              std::size_t most_tiles, Draft& draft) {
  if (region.within) BERM_TRY(require_area("\"area\"", *region.within));
  Result<Coverage> coverage =
      Coverage::make(region, grid, shared(limit, region.within.value_or(limit)), most_tiles);
  BERM_TRY(coverage);
  for (const TileKey tile : coverage->tiles()) reach_area(area_of(grid, box_of(tile)), draft);
  if (coverage->tiles().empty())
    draft.warnings.emplace_back("its region covers none of the world's ground");
  return coverage;
}

void reach_feature(const Feature& feature, const Feature* other, Draft& draft) {
  const FeatureInfo& info = feature.info();
  draft.reach.use_and_change(Subject::feature, info.name);
  for (std::size_t end = 0;
       (end = info.name.find(network_separator, end + 1)) != std::string::npos;)
    draft.reach.change(Subject::network, std::string_view(info.name).substr(0, end));

  // An instance that it clears may be cleared by another feature, as far away on the other side.
  double margin = 0;
  for (const InstanceType& type : draft.content.instance_types())
    margin = std::max(margin, 2 * type.clear_margin);
  std::vector<Area> areas{info.area};
  if (other != nullptr) {
    // What stands on a feature is judged anew in every plot in which that has changed.
    areas = feature.areas_unlike(*other);
    for (Area& area : areas) area = shared(grown(area, to_metres(plot_mm) + margin), info.area);
  }
  for (const Area& area : areas) {
    const double side = std::max(least_box_side, length(extent(area)) / most_boxes_along);
    for (const Area& part : parts_reached(area, {{&feature}}, 0, side))
      reach_area(grown(part, margin + draft.content.grid.spacing), draft);
  }
}

void reach_lists(const Content& start, Draft& draft) {
  const Content& now = draft.content;
  Reach& reach = draft.reach;
  if (start.paint_layers != now.paint_layers) {
    reach.use_and_change(Subject::paint_layers);
    reach_added(Subject::paint_layer, start.paint_layers, now.paint_layers, std::identity(), reach);
  }
  if (start.catalogue->hash() == now.catalogue->hash()) return;
  reach.use_and_change(Subject::catalogue);
  const std::vector<InstanceType>& types = start.instance_types();
  reach_added(Subject::instance_type, types, now.instance_types(), &InstanceType::name, reach);
  reach_added(Subject::block_type, start.block_set().types, now.block_set().types, &BlockType::name,
              reach);
  // Every later edit of the ground hides instances by the new rules.
  const auto [old_type, new_type] = std::ranges::mismatch(types, now.instance_types());
  if (old_type != types.end() && new_type != now.instance_types().end()) {
    reach.change(Subject::instance_rules);
    reach_area(whole_area(now), draft);
  }
}

}  // namespace berm
