#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include <berm/journal.hpp>

#include "ground/tile_cache.hpp"
#include "instances/plot.hpp"
#include "store/content.hpp"
#include "store/reach.hpp"
#include "world/sown_plots.hpp"

namespace berm {

/// Posts that a host wrote, whose changes the journal reports under another cause than
/// Cause::sculpt.
struct Claim {
  PostBox box;
  Cause cause;
};

/// Placed instances that are not in their plot yet; see plot_queue.hpp.
struct Newcomers {
  Plot items;
  /// For each, its place in Draft::placed.
  std::vector<std::size_t> places;
};

/// The next state of a world, while a transaction's edits are made to it.
struct Draft {
  Content content;
  const Executor& executor;
  TileCache& cache;
  SownPlots& sown;
  Progress progress;
  bool hide_actors = false;
  /// The state whose ground the instances have followed; see following.hpp.
  Content settled = content;
  std::vector<Claim> claims;
  /// Each edit adds what it looks at, even if it changes nothing there; see reaching.hpp.
  Reach reach;
  /// As in Applied.
  std::vector<std::string> warnings;
  std::vector<InstanceId> placed;
  std::vector<Stranded> stranded;
  std::map<TileKey, Newcomers, TileKeyOrder> newcomers;
  /// Plots from which instances were erased by id, with those marked Item::erased. Either this or
  /// `newcomers` is empty.
  std::map<TileKey, Plot, TileKeyOrder> thinned;
  /// The content's catalogue, once an edit has changed that. It is sealed when all edits are made.
  std::shared_ptr<Catalogue> own_catalogue;

  /// To be changed in place.
  Catalogue& catalogue();

  /// Changes the values of `tiles[index]` in place. Tiles are rewritten in parallel, and `content`
  /// stays as it is until all are done.
  template <class T>
  using Rewrite = std::function<Result<void>(std::size_t index, T& values)>;
  using PaintPlane = std::array<PaintMix, std::tuple_size_v<Plane>>;

  /// Of Surface::natural.
  Result<void> rewrite_heights(std::span<const TileKey> tiles, const Rewrite<Plane>& rewrite);
  Result<void> rewrite_paint(std::span<const TileKey> tiles, const Rewrite<PaintPlane>& rewrite);
  /// Of the cells, or of a cover.
  Result<void> rewrite_channel(const ChannelKey& key, std::span<const TileKey> tiles,
                               const Rewrite<Plane>& rewrite);
};

}  // namespace berm
