#include "world/survey.hpp"

#include <map>
#include <set>

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "world/marks.hpp"
#include "world/surfaces.hpp"

namespace berm {
namespace {

constexpr std::uint16_t hole_bits = changed::holes | changed::ground_class;
constexpr std::uint16_t commit_bits = changed::heights | hole_bits;
constexpr std::uint16_t import_bits = changed::heights | changed::paint | changed::ground_class;
constexpr std::uint16_t extension_bits = import_bits | changed::cover;

std::uint16_t bits_of_cells(std::uint32_t flipped) {
  if ((flipped & CellState::hole_bit) != 0) return hole_bits;
  return flipped != 0 ? changed::ground_class : 0;
}

std::uint16_t bits_of(ChannelKey::Kind kind, const TileDifference& tile) {
  switch (kind) {
    case ChannelKey::Kind::sculpt:
      return changed::heights;
    case ChannelKey::Kind::cells:
      return bits_of_cells(tile.flipped);
    case ChannelKey::Kind::cover:
      return changed::cover;
    default:
      return changed::paint;
  }
}

/// The world's bounds, or all that is within the limits.
Area whole_area(const Content& content) {
  const std::optional<PostBox> extent = content.base->extent();
  return extent ? area_of(content.grid, *extent) : grown(Area{}, limits::coordinate);
}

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

/// The features that came, went or changed places.
std::vector<const Feature*> features_involved(const Splice<Feature>& splice) {
  std::vector<const Feature*> involved = splice.gone();
  std::ranges::copy(splice.come(), std::back_inserter(involved));
  const std::set<const Feature*> alone(involved.begin(), involved.end());
  const auto kept = [&](Splice<Feature>::Parts parts) {
    std::vector<const Feature*> features;
    for (const auto& part : parts) {
      if (!alone.contains(part.get())) features.push_back(part.get());
    }
    return features;
  };
  const std::vector<const Feature*> was = kept(splice.removed);
  if (!std::ranges::equal(was, kept(splice.added), {}, &Feature::hash, &Feature::hash))
    std::ranges::copy(was, std::back_inserter(involved));
  return involved;
}

class Surveyor {
 public:
  Surveyor(const Content& before, const Content& after, const Occasion& occasion)
      : before_(before),
        after_(after),
        occasion_(occasion),
        ground_before_(make_surface(before, Surface::modified)),
        ground_after_(make_surface(after, Surface::modified)) {}

  void add_channel(const ChannelDifference& channel) {
    for (const TileDifference& tile : channel.tiles) {
      const std::uint16_t bits = bits_of(channel.key.kind, tile);
      // A post shapes the four cells about it.
      const PostBox box = grown(box_of(tile.window), 1);
      Site& site = add_site(tile.key, box);
      site.bits |= bits;
      site.bake_again =
          site.bake_again || (bits == changed::heights && has_features_in(after_, box));
    }
  }

  void add_features() {
    std::set<TileKey, TileKeyOrder> tiles;
    const Splice splice(before_.features, after_.features);
    const std::vector<const Feature*> involved = features_involved(splice);
    const bool is_replacement =
        splice.removed.size() == 1 && splice.added.size() == 1 && involved.size() == 2;
    for (const Feature* feature : involved) {
      const std::vector<Area> areas =
          is_replacement ? feature->areas_unlike(*involved[feature == involved[0] ? 1 : 0])
                         : std::vector{feature->info().area};
      for (const Area& area : areas) {
        for (const TileKey key :
             tiles_reached(*feature, after_.grid, shared(area, whole_area(after_))))
          tiles.insert(key);
      }
    }
    // Its name, its stations or its structures may differ where the ground does not.
    if (is_replacement) replaced_ = joined(involved[0]->info().area, involved[1]->info().area);
    for (const TileKey key : tiles) {
      if (!replaced_) marks_.push_back({key, occasion_.features, changed::features, box_of(key)});
      if (features_at(before_, key) == features_at(after_, key)) continue;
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

    std::vector<Change>& entries = survey_.entries = entries_of(std::move(marks_), after_.grid);
    if (replaced_) {
      entries.push_back(
          {.cause = occasion_.features, .bits = changed::features, .area = *replaced_});
    }
    if (before_.paint_layers != after_.paint_layers) {
      entries.push_back(
          {.cause = Cause::sculpt, .bits = changed::paint, .area = whole_area(after_)});
    }
    add_water();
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

  static Bytes features_at(const Content& content, TileKey key) {
    ByteWriter out;
    for (const auto& feature : content.features)
      feature->describe(area_of(content.grid, box_of(key)), out);
    return out.take();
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
    site.bits |= bits_of_cells(flipped);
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

  void add_water() {
    const Splice splice(before_.waters, after_.waters);
    std::vector<Area> areas;
    for (const auto& bodies : {splice.gone(), splice.come()}) {
      for (const WaterBody* body : bodies) {
        const Area area = body->area(after_.grid);
        if (std::ranges::find(areas, area) == areas.end()) areas.push_back(area);
      }
    }
    for (const Area& area : areas)
      survey_.entries.push_back({.cause = Cause::water, .bits = changed::water, .area = area});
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

  const Content& before_;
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

}  // namespace

Result<Survey> survey(const Content& before, const Content& after,
                      std::span<const ChannelDifference> channels, const Occasion& occasion,
                      const Executor& executor) {
  Surveyor surveyor(before, after, occasion);
  for (const ChannelDifference& channel : channels) surveyor.add_channel(channel);
  surveyor.add_features();
  return std::move(surveyor).finish(executor);
}

}  // namespace berm
