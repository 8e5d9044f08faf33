// Scatter and Erase: the edits that fill an area with instances, or clear one.

#include <algorithm>
#include <atomic>

#include "base/hash.hpp"
#include "base/require.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "generate/recipe.hpp"
#include "generate/scenery.hpp"
#include "instances/pose.hpp"
#include "sculpt/footprint.hpp"
#include "world/clearing.hpp"
#include "world/edits/following.hpp"
#include "world/edits/instance_edits.hpp"
#include "world/edits/plot_queue.hpp"
#include "world/edits/reaching.hpp"
#include "world/population.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

constexpr std::size_t max_region_plots = std::size_t{1} << 20U;

Result<void> restock(Draft& draft, const Population& population, std::span<const TileKey> plots,
                     const Population::Rewrite& rewrite) {
  auto changes = population.rewritten(plots, rewrite, draft.executor, draft.progress);
  BERM_TRY(changes);
  BERM_TRY(draft.content.change_record_map(plots_key, std::move(*changes)));
  return {};
}

/// Whether a region takes in an item of its nth plot. A grey mask takes its share of them.
bool is_covered_by(const Coverage& coverage, std::size_t index, const Grid& grid,
                   const Item& item) {
  const TileKey plot = coverage.tiles()[index];
  const std::uint64_t place = std::uint64_t{item.x_mm} << 16U | item.y_mm;
  const auto column = static_cast<std::uint64_t>(plot.x);
  const std::uint64_t bits =
      scramble(scramble(scramble(column) + static_cast<std::uint64_t>(plot.y)) + place);
  return static_cast<double>(bits >> 40U) * 0x1p-24 <
         coverage.share_at(index, position_of(grid, plot, item));
}

/// Where a scatter may sow, within the world.
Result<Area> area_to_fill(const Scatter& scatter, const Content& content) {
  if (scatter.region && scatter.area == Area{}) return whole_area(content);
  BERM_TRY(require_area("\"area\"", scatter.area));
  const Area area = shared(scatter.area, whole_area(content));
  if (!is_empty(area)) return area;
  return fail("\"area\" lies beyond the world's data, where there is no ground");
}

Result<void> validate(const ScatterRule& rule, double square_metres, const Content& content) {
  const Scenery* scenery = content.base->scenery();
  const double count = square_metres / (rule.spacing * rule.spacing);
  if (rule.spacing > 0 && count > limits::instances) {
    return fail(
        ErrorCode::limit,
        "it would scatter {:.2g} instances, and the limit is {}; give it a smaller \"area\" or a "
        "wider \"spacing\"",
        count, limits::instances);
  }
  BERM_TRY(
      validate(rule, scenery != nullptr && scenery->has_biome(), zones_of(content) != nullptr));
  if (!rule.paint.empty()) {
    BERM_TRY(find_name("paint layer", rule.paint, content.paint_layers));
  }
  return {};
}

/// Weeds out of what a rule sows all that a Scatter keeps out.
class Weeder {
 public:
  Weeder(const Scatter& scatter, const InstanceType& type, const Draft& draft)
      : scatter_(scatter),
        type_(type),
        grid_(draft.content.grid),
        clearing_(draft.content, draft.cache),
        flooding_(draft.content, draft.cache) {}

  Result<Plot> weeded(TileKey plot, const Plot& sown, FootingReader& ground) const {
    const Result<std::vector<StackedFeature>> features =
        scatter_.on_features ? std::vector<StackedFeature>()
                             : clearing_.features_near(plot_area(grid_, plot), type_.clear_margin);
    BERM_TRY(features);
    Flooding::Gauge water = scatter_.under_water ? Flooding::Gauge() : flooding_.in(plot);
    Plot kept;
    for (const Item& item : sown) {
      const Vec2 at = position_of(grid_, plot, item);
      if (scatter_.area != Area{} && !is_owned_by(scatter_.area, at)) continue;
      const Footing footing =
          water.has_water() || !features->empty() ? ground.at(at).value_or(Footing{}) : Footing{};
      if (water.covers(at, footing.height)) continue;
      const Result<bool> covered = is_covered(*features, top_of(item, type_, at, footing));
      BERM_TRY(covered);
      if (!*covered) kept.push_back(item);
    }
    BERM_TRY(ground.status());
    BERM_TRY(water.status());
    return kept;
  }

 private:
  Result<bool> is_covered(std::span<const StackedFeature> features, const Vec3& top) const {
    for (const StackedFeature& feature : features) {
      Result<bool> covers = clearing_.covers(feature, top, type_.clear_margin);
      if (!covers || *covers) return covers;
    }
    return false;
  }

  const Scatter& scatter_;
  const InstanceType& type_;
  Grid grid_;
  Clearing clearing_;
  Flooding flooding_;
};

Result<void> erase_in(const Region& region, const std::function<bool(const Item&)>& is_of_type,
                      Draft& draft) {
  const Grid& grid = draft.content.grid;
  const Result<Coverage> coverage =
      reach_region(region, plot_grid(grid), whole_area(draft.content), max_region_plots, draft);
  BERM_TRY(coverage);
  BERM_TRY(settle_instances(draft));
  return restock(draft, Population(draft.content, draft.cache), coverage->tiles(),
                 [&](std::size_t index, Plot& plot) {
                   std::erase_if(plot, [&](const Item& item) {
                     return is_of_type(item) && is_covered_by(*coverage, index, grid, item);
                   });
                   return Result<void>();
                 });
}

}  // namespace

Result<void> perform(const Scatter& scatter, Draft& draft) {
  const Content& content = draft.content;
  const Result<std::size_t> index = find_instance_type(scatter.rule.type, draft);
  BERM_TRY(index);
  const Result<Area> area = area_to_fill(scatter, content);
  BERM_TRY(area);
  std::optional<Coverage> coverage;
  const Vec2 size = extent(*area) + Vec2{scatter.rule.spacing, scatter.rule.spacing};
  double square_metres = size.x * size.y;
  if (scatter.region) {
    Result<Coverage> found =
        reach_region(*scatter.region, plot_grid(content.grid), *area, max_region_plots, draft);
    BERM_TRY(found);
    coverage = std::move(*found);
    square_metres = static_cast<double>(coverage->tiles().size()) * tile_cells * tile_cells;
  }
  BERM_TRY(validate(scatter.rule, square_metres, content));
  BERM_TRY(settle_instances(draft));

  const InstanceType& type = content.instance_types()[*index];
  if (!scatter.rule.paint.empty()) draft.reach.use(Reach::Subject::paint_layer, scatter.rule.paint);
  const Sower sower = sower_for(content, scatter.rule, type, *index);
  const Weeder weeder(scatter, type, draft);
  const Population population(content, draft.cache);
  const std::vector<TileKey> plots = coverage ? coverage->tiles() : sower.plots_reached(*area);
  // Serials are given out by plots.
  if (coverage) {
    for (const TileKey plot : plots)
      reach_area(grown(plot_area(content.grid, plot), type.clear_margin), draft);
  } else {
    const TileBox box = plots_in(content.grid, *area);
    reach_area(joined(joined(plot_area(content.grid, box.min), plot_area(content.grid, box.max)),
                      grown(scatter.area, type.clear_margin)),
               draft);
  }
  std::atomic<bool> has_grown = false;
  BERM_TRY(restock(draft, population, plots, [&](std::size_t which, Plot& plot) -> Result<void> {
    FootingReader ground(population.ground());
    Plot sown;
    std::uint32_t serial = 0;
    sower.sow(plots[which], ground, {}, serial, sown);
    std::erase_if(sown, [&](const Item& item) {
      return coverage && !is_covered_by(*coverage, which, content.grid, item);
    });
    Result<Plot> items = weeder.weeded(plots[which], sown, ground);
    BERM_TRY(items);
    if (!items->empty()) has_grown = true;
    BERM_TRY(require_room_in_plot(content.grid, plots[which],
                                  std::ranges::count_if(plot, &Item::is_placed) + items->size()));
    add_items(plot, *items, true);
    return {};
  }));
  if (!has_grown) {
    draft.warnings.emplace_back(
        "nothing grows there; look at its area, its filters and the type's \"max_slope\"");
  }
  return {};
}

Result<void> perform(const Erase& erase, Draft& draft) {
  const Result<std::size_t> type = erase.type.empty() ? 0 : find_instance_type(erase.type, draft);
  BERM_TRY(type);
  const auto is_of_type = [&](const Item& item) {
    return erase.type.empty() || item.type == *type;
  };
  if (erase.region && !erase.brush.path.empty())
    return fail("it has both a brush and a region; give one");
  if (erase.region) return erase_in(*erase.region, is_of_type, draft);
  const Grid grid = plot_grid(draft.content.grid);
  BERM_TRY(Footprint::make(erase.brush, grid, std::nullopt, Footprint::Sites::posts));
  // Instances stand between posts too.
  const auto footprint = Footprint::make({erase.brush.path, erase.brush.radius + 2}, grid,
                                         std::nullopt, Footprint::Sites::posts);
  BERM_TRY(footprint);
  BERM_TRY(settle_instances(draft));
  reach_brush(erase.brush, 0, draft);

  const std::vector<Footprint::Touch>& touches = footprint->touches();
  std::vector<TileKey> plots(touches.size());
  std::ranges::transform(touches, plots.begin(), &Footprint::Touch::key);
  constexpr double micrometres = 1e6;
  return restock(
      draft, Population(draft.content, draft.cache), plots, [&](std::size_t index, Plot& plot) {
        std::erase_if(plot, [&](const Item& item) {
          const Vec2 at = position_of({}, plots[index], item) * micrometres;
          const auto reaches = [&](const Footprint::Segment& segment) {
            return length(nearest_on(segment.start - at, segment.start + segment.run - at, {})) <=
                   erase.brush.radius * micrometres + 1;
          };
          return is_of_type(item) && std::ranges::any_of(touches[index].segments, reaches);
        });
        return Result<void>();
      });
}

}  // namespace berm
