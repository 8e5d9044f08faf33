// Each tile that differs becomes a mark, with the cause and the bits that the journal gives it.
// Where sculpting lies under a feature, or a patch brings features, the tile is baked in both
// states to see what really differs. Marks are then joined into rectangles.

#include "world/publishing/survey.hpp"

#include <map>

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "store/art_store.hpp"
#include "world/chunks.hpp"
#include "world/publishing/feature_changes.hpp"
#include "world/publishing/footings.hpp"
#include "world/publishing/instance_changes.hpp"
#include "world/publishing/marks.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

constexpr std::uint16_t hole_bits = changed::holes | changed::ground_class;
constexpr std::uint16_t commit_bits = changed::heights | hole_bits;
constexpr std::uint16_t import_bits = changed::heights | changed::paint | changed::ground_class;
constexpr std::uint16_t extension_bits = import_bits | changed::cover;

/// The levels that have a post in an area.
std::uint32_t levels_in(const PostBox& box) {
  std::uint32_t levels = 0;
  for (int level = 1; level <= limits::level; ++level) {
    const auto has_post = [&](std::int64_t first, std::int64_t last) {
      return last >> level << level >= first;
    };
    if (has_post(box.min.x, box.max.x) && has_post(box.min.y, box.max.y)) levels |= 1U << level;
  }
  return levels;
}

class Surveyor {
 public:
  Surveyor(const Comparison& comparison, const Occasion& occasion)
      : comparison_(comparison),
        after_(comparison.after),
        occasion_(occasion),
        ground_before_(make_surface(comparison.before, Surface::modified)),
        ground_after_(make_surface(after_, Surface::modified)) {}

  void add_channel(const ChannelDifference& channel) {
    for (const TileDifference& tile : channel.tiles) {
      const std::uint16_t bits = tile.bits;
      // A post shapes the four cells about it.
      const PostBox box = grown(box_of(tile.window), 1);
      Site& site = add_site(tile.key, box);
      site.bits |= bits;
      site.bake_again =
          site.bake_again || (bits == changed::heights && has_features_in(after_, box));
    }
  }

  void add_features(const FeatureChanges& changes) {
    // Its name, its stations or its structures may differ where the ground does not.
    replaced_ = changes.replaced;
    for (const auto& [key, differs] : changes.tiles) {
      if (!replaced_) marks_.push_back({key, occasion_.features, changed::features, box_of(key)});
      if (!differs) continue;
      if (occasion_.features == Cause::sculpt) {
        add_site(key, box_of(key)).bake_again = true;
      } else {
        marks_.push_back({key, occasion_.features, commit_bits, box_of(key)});
        survey_.tiles.push_back({key, box_of(key)});
      }
    }
  }

  Result<Survey> finish(const Executor& executor) && {
    std::vector<Site*> doubtful;
    for (auto& [key, site] : sites_) {
      if (site.bake_again) doubtful.push_back(&site);
    }
    BERM_TRY(parallel_for(executor, doubtful.size(),
                          [&](std::size_t index) { return bake_again(*doubtful[index]); }));
    for (const auto& [key, site] : sites_) mark(key, site);
    BERM_TRY(mark_footings(executor));

    std::vector<Change>& entries = survey_.entries = entries_of(std::move(marks_), after_.grid);
    if (replaced_) {
      entries.push_back(
          {.cause = occasion_.features, .bits = changed::features, .area = *replaced_});
    }
    std::ranges::copy(comparison_.entries, std::back_inserter(entries));
    for (const Area& area : flooded_woods(comparison_))
      entries.push_back({.cause = Cause::instances, .bits = changed::instances, .area = area});
    add_far_entries();
    return std::move(survey_);
  }

 private:
  /// What differs about one tile.
  struct Site {
    PostBox box;
    std::uint16_t bits = 0;
    /// Whether features may have changed more than `bits` says.
    bool bake_again = false;
  };

  Site& add_site(TileKey key, const PostBox& box) {
    Site& site = sites_.try_emplace(key, Site{box}).first->second;
    site.box = joined(site.box, box);
    return site;
  }

  Result<void> bake_again(Site& site) const {
    const Window window = window_of(site.box);
    std::array<std::vector<std::int32_t>, 2> heights;
    std::array<Cells, 2> cells;
    for (const std::size_t i : {0, 1}) {
      heights[i].resize(window.size());
      BERM_TRY((i == 0 ? ground_before_ : ground_after_)->read(window, heights[i], &cells[i]));
      cells[i].resize(static_cast<std::size_t>(window.width - 1) * (window.height - 1));
    }
    std::uint32_t flipped = 0;
    for (std::size_t i = 0; i < cells[0].size(); ++i)
      flipped |= cells[0][i].bits ^ cells[1][i].bits;
    site.bits |= ChannelKey{ChannelKey::Kind::cells}.journal_bits(flipped);
    if (heights[0] != heights[1]) site.bits |= changed::heights;
    return {};
  }

  void mark(TileKey key, const Site& site) {
    survey_.tiles.push_back({key, site.box});
    Cause cause = (site.bits & changed::cover) != 0 ? Cause::extension : Cause::sculpt;
    for (const Claim& claim : occasion_.claims) {
      const bool is_here = !is_empty(shared(claim.box, grown(site.box, -1)));
      if (is_here && cause != Cause::extension) cause = claim.cause;
    }
    std::uint16_t sculpted = site.bits;
    if (cause != Cause::sculpt) {
      marks_.push_back(
          {key, cause, cause == Cause::extension ? extension_bits : import_bits, site.box});
      sculpted = (site.bits & changed::holes) != 0 ? hole_bits : 0;
    }
    if (sculpted != 0) marks_.push_back({key, Cause::sculpt, sculpted, site.box});
  }

  /// Walls, piers and portals stand on the ground, and so change with it.
  Result<void> mark_footings(const Executor& executor) {
    std::vector<std::optional<PostBox>> boxes(marks_.size());
    BERM_TRY(parallel_for(executor, after_.features.empty() ? 0 : marks_.size(),
                          [&](std::size_t index) -> Result<void> {
                            if ((marks_[index].bits & changed::heights) == 0) return {};
                            const auto box = structures_changed_by(comparison_.before, after_,
                                                                   marks_[index].box);
                            BERM_TRY(box);
                            boxes[index] = *box;
                            return {};
                          }));
    for (std::size_t index = 0; index < boxes.size(); ++index) {
      if (const std::optional<PostBox>& box = boxes[index])
        marks_.push_back({marks_[index].key, marks_[index].cause, changed::features, *box});
    }
    return {};
  }

  void add_far_entries() {
    std::vector<Change>& entries = survey_.entries;
    for (std::size_t index = 0, count = entries.size(); index < count; ++index) {
      const Change entry = entries[index];
      if ((entry.bits & changed::heights) == 0) continue;
      entries.push_back({.cause = entry.cause,
                         .bits = changed::heights,
                         .area = entry.area,
                         .levels = levels_in(posts_in(after_.grid, entry.area))});
    }
  }

  const Comparison& comparison_;
  const Content& after_;
  const Occasion& occasion_;
  std::unique_ptr<const SurfaceSource> ground_before_;
  std::unique_ptr<const SurfaceSource> ground_after_;
  std::map<TileKey, Site, TileKeyOrder> sites_;
  std::vector<Mark> marks_;
  /// Of a feature that took the place of another.
  std::optional<Area> replaced_;
  Survey survey_;
};

std::vector<Change> instance_entries(const Content& before, const Content& after,
                                     std::span<const TileKey> plots) {
  std::vector<Mark> marks;
  for (const TileKey plot : plots)
    marks.push_back({plot, Cause::instances, changed::instances, box_of(plot)});
  std::vector<Change> entries = entries_of(std::move(marks), plot_grid(after.grid));
  const std::vector<InstanceType>& was = before.instance_types();
  const std::vector<InstanceType>& now = after.instance_types();
  const auto [old_type, new_type] = std::ranges::mismatch(was, now);
  // A type that only came or went concerns no place.
  const bool is_altered = old_type != was.end() && new_type != now.end();
  if (is_altered || (was.size() != now.size() && entries.empty())) {
    const Area area = is_altered ? whole_area(after) : first_cell_of(after);
    entries.push_back({.cause = Cause::instances, .bits = changed::instances, .area = area});
  }
  return entries;
}

std::vector<Change> block_entries(const Comparison& comparison) {
  const Content& before = comparison.before;
  const Content& after = comparison.after;
  const auto one_for = [](const Area& area) {
    return std::vector<Change>{{.cause = Cause::blocks, .bits = changed::blocks, .area = area}};
  };
  if (is_restyled(before, after)) return one_for(grown(Area{}, limits::coordinate));
  std::vector<Mark> marks;
  for (const ChunkKey key : differing_chunks(comparison.record_maps))
    marks.push_back({column_of(key), Cause::blocks, changed::blocks, box_of(column_of(key))});
  const bool is_set_changed =
      before.catalogue != after.catalogue && before.block_set() != after.block_set();
  if (marks.empty() && is_set_changed) return one_for(first_cell_of(after));
  return entries_of(std::move(marks), column_grid(after.block_set().grid));
}

Result<void> add_art_entries(const Comparison& comparison, std::vector<Change>& entries) {
  const bool has_files = !comparison.tiles_in(art_files_key).empty();
  if (!has_files && comparison.tiles_in(art_index_key).empty()) return {};
  const Result<ArtIndex> was = read_art_index(comparison.before);
  BERM_TRY(was);
  const Result<ArtIndex> now = read_art_index(comparison.after);
  BERM_TRY(now);
  const Area area = whole_area(comparison.after);
  // Only the files differ where one that a salvage lost is given again.
  const bool has_models = was->models != now->models;
  const bool has_materials = was->materials != now->materials;
  if (has_materials || !has_models)
    entries.push_back({.cause = Cause::sculpt, .bits = changed::paint, .area = area});
  if (has_models || !has_materials)
    entries.push_back({.cause = Cause::instances, .bits = changed::instances, .area = area});
  return {};
}

}  // namespace

Result<Survey> survey(const Comparison& comparison, const Occasion& occasion,
                      Residency& residency) {
  const Result<FeatureChanges> features = compare_features(comparison);
  BERM_TRY(features);
  Surveyor surveyor(comparison, occasion);
  for (const ChannelDifference& channel : comparison.channels) surveyor.add_channel(channel);
  surveyor.add_features(*features);
  Result<Survey> found = std::move(surveyor).finish(residency.host().executor);
  BERM_TRY(found);

  const auto plots = changed_plots(comparison, disturbed_areas(comparison, *features), residency);
  BERM_TRY(plots);
  std::ranges::copy(instance_entries(comparison.before, comparison.after, *plots),
                    std::back_inserter(found->entries));
  std::ranges::copy(block_entries(comparison), std::back_inserter(found->entries));
  BERM_TRY(add_art_entries(comparison, found->entries));
  return found;
}

}  // namespace berm
