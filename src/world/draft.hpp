#pragma once

#include <functional>
#include <span>
#include <vector>

#include <berm/journal.hpp>

#include "ground/tile_cache.hpp"
#include "store/content.hpp"

namespace berm {

/// Posts that a host wrote, whose changes the journal reports under another cause than
/// Cause::sculpt.
struct Claim {
  PostBox box;
  Cause cause;
};

/// The next state of a world, while a transaction's edits are made to it.
struct Draft {
  Content content;
  const Executor& executor;
  TileCache& cache;
  Progress progress;
  bool hide_actors = false;
  /// The state whose ground the instances have followed; see following.hpp.
  Content settled = content;
  std::vector<Claim> claims;
  /// As in Applied.
  std::vector<std::string> warnings;
  std::vector<InstanceId> placed;
  std::vector<Stranded> stranded;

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
