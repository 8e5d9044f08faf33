// Junctions and conflicts are found a square at a time. The squares are the same whatever is asked
// for, and only those that a line runs through are looked at.

#include "base/parallel.hpp"
#include "base/require.hpp"
#include "base/try.hpp"
#include "earthworks/junctions/conflicts.hpp"
#include "earthworks/junctions/crossings.hpp"
#include "world/surfaces.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

constexpr Grid square_grid{{}, 8 * conflict_square / tile_cells};

/// A junction is found whole if it reaches no further than this from the area that is asked for.
constexpr double widest_junction = 100;

constexpr Area everywhere{{-2 * limits::coordinate, -2 * limits::coordinate},
                          {2 * limits::coordinate, 2 * limits::coordinate}};

Area area_of_square(TileKey square) { return area_of(square_grid, box_of(square)); }

Result<std::vector<TileKey>> squares_of_lines(const Content& content, std::span<const Area> areas) {
  std::vector<TileKey> squares;
  for (const Area& area : areas) {
    const auto features = bare_features_of(content.features.near(area));
    BERM_TRY(features);
    for (const Feature* feature : *features) {
      if (running_line_of(*feature) != nullptr)
        std::ranges::copy(tiles_reached(*feature, square_grid, area), std::back_inserter(squares));
    }
  }
  sort_tiles(squares);
  return squares;
}

/// Gathers `find(features, area)` for each square that a line has in some areas.
template <class Found, class Find>
Result<std::vector<Found>> find_in_squares(const View& view, std::span<const Area> areas,
                                           Find find) {
  const Content& content = view.content();
  const Result<std::vector<TileKey>> squares = squares_of_lines(content, areas);
  BERM_TRY(squares);
  std::vector<std::vector<Found>> parts(squares->size());
  BERM_TRY(parallel_for(view.executor(), parts.size(), [&](std::size_t index) -> Result<void> {
    const Area area = area_of_square((*squares)[index]);
    const auto features = bare_features_of(content.features.near(area));
    BERM_TRY(features);
    Result<std::vector<Found>> found = find(*features, area);
    BERM_TRY(found);
    parts[index] = std::move(*found);
    return {};
  }));
  std::vector<Found> all;
  for (std::vector<Found>& part : parts) std::ranges::move(part, std::back_inserter(all));
  return all;
}

bool is_within(const Area& area, Vec3 position) {
  return overlap(area, {plan(position), plan(position)});
}

}  // namespace

Result<std::vector<Junction>> Snapshot::junctions(const std::optional<Area>& area) const {
  if (area) BERM_TRY(require_area("the area", *area));
  const Area wanted = area.value_or(everywhere);
  const FeatureStack& stack = view_->content().features;
  const auto find = [&](Features features, const Area& square) -> Result<std::vector<Crossing>> {
    std::vector<Crossing> crossings =
        features.size() > 1 ? find_crossings(features, square) : std::vector<Crossing>();
    for (Crossing& crossing : crossings) {
      for (Crossing::Way& way : crossing.ways) {
        const Result<const FeatureEntry*> entry = stack.find(way.feature->info().name);
        BERM_TRY(entry);
        way.order = (*entry)->label;
      }
    }
    return crossings;
  };
  auto crossings =
      find_in_squares<Crossing>(*view_, std::array{grown(wanted, widest_junction)}, find);
  BERM_TRY(crossings);
  std::vector<Junction> junctions = junctions_of(std::move(*crossings));
  std::erase_if(junctions,
                [&](const Junction& junction) { return !is_within(wanted, junction.position); });
  return junctions;
}

Result<std::vector<Conflict>> Snapshot::conflicts(const std::optional<Area>& area) const {
  if (area) BERM_TRY(require_area("the area", *area));
  return conflicts_in(std::array{area.value_or(everywhere)});
}

Result<std::vector<Conflict>> Snapshot::conflicts_in(std::span<const Area> areas) const {
  for (const Area& area : areas) {
    if (!(area.min.x <= area.max.x && area.min.y <= area.max.y))
      return require_area("an area", area).error();
  }
  const Content& content = view_->content();
  auto conflicts =
      find_in_squares<Conflict>(*view_, areas, [&](Features features, const Area& square) {
        return find_conflicts(features, square, site_among(content, {}, finished_ground(content)));
      });
  BERM_TRY(conflicts);
  const BoxTree wanted(areas.size(), [&](std::size_t index) { return BoxTree::Box{areas[index]}; });
  std::erase_if(*conflicts, [&](const Conflict& conflict) {
    bool is_wanted = false;
    wanted.search(
        {plan(conflict.position), plan(conflict.position)},
        [&](const BoxTree::Box&) { return is_wanted; },
        [&](std::size_t, const BoxTree::Box&) { is_wanted = true; });
    return !is_wanted;
  });
  return conflicts;
}

}  // namespace berm
