#pragma once

#include <span>
#include <utility>
#include <vector>

#include <berm/journal.hpp>

#include "features/stack_comparison.hpp"
#include "store/content.hpp"
#include "store/zstd.hpp"

/// How two states of one world differ. Finding out costs only the difference.

namespace berm {

struct TileDifference {
  TileKey key;
  /// The least window that holds the values that differ.
  Window window;
  /// What the journal says of them.
  std::uint16_t bits = 0;
  HeightRange range_before{0, 0};
  HeightRange range_after{0, 0};
  /// Each value of the window less its former one, compressed.
  Bytes steps;
};

struct ChannelDifference {
  ChannelKey key;
  std::vector<TileDifference> tiles;
};

/// The tiles of one record map whose tile records differ.
struct RecordMapDifference {
  RecordMapKey key;
  std::vector<TileKey> tiles;
};

/// What the parts find between two states, which must outlive it. Differences, the journal and the
/// instances all work from it.
struct Comparison {
  const Content& before;
  const Content& after;

  std::vector<ChannelDifference> channels;
  std::vector<RecordMapDifference> record_maps;
  std::vector<std::pair<FeatureStack Content::*, std::vector<Splice>>> stacks;
  /// The area of each water that one state has and the other has not, once.
  std::vector<Area> flooded;
  /// Journal entries that a part can give by itself.
  std::vector<Change> entries;

  /// Each is empty if nothing differs there.
  std::span<const Splice> splices_in(FeatureStack Content::* stack) const;
  std::span<const TileKey> tiles_in(const RecordMapKey& record_map) const;
};

/// Without `zstd`, the tiles' steps are left out.
Result<Comparison> compare(const Content& before, const Content& after, const Executor& executor,
                           Zstd* zstd = nullptr);

/// One piece of that, alone.
Result<std::vector<RecordMapDifference>> compare_record_maps(const Content& before,
                                                             const Content& after);

}  // namespace berm
