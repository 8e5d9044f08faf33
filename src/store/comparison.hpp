#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "store/content.hpp"
#include "store/zstd.hpp"

/// How two states of one world differ. Finding out costs only the difference.

namespace berm {

/// The stretch of a list of features or waters that another list replaces.
template <class Part>
struct Splice {
  using Parts = std::span<const std::shared_ptr<const Part>>;

  Splice(const std::vector<std::shared_ptr<const Part>>& before,
         const std::vector<std::shared_ptr<const Part>>& after)
      : removed(before), added(after) {
    const auto both = [&] { return !removed.empty() && !added.empty(); };
    for (; both() && removed.front()->hash() == added.front()->hash(); ++index) {
      removed = removed.subspan(1);
      added = added.subspan(1);
    }
    while (both() && removed.back()->hash() == added.back()->hash()) {
      removed = removed.first(removed.size() - 1);
      added = added.first(added.size() - 1);
    }
  }

  bool empty() const { return removed.empty() && added.empty(); }

  /// Those that were removed and not added again, and the other way about.
  std::vector<const Part*> gone() const { return only_in(removed, added); }
  std::vector<const Part*> come() const { return only_in(added, removed); }

  static std::vector<const Part*> only_in(Parts parts, Parts others) {
    std::vector<Hash> hashes(others.size());
    std::ranges::transform(others, hashes.begin(), [](const auto& part) { return part->hash(); });
    std::ranges::sort(hashes);
    std::vector<const Part*> only;
    for (const auto& part : parts) {
      if (!std::ranges::binary_search(hashes, part->hash())) only.push_back(part.get());
    }
    return only;
  }

  std::size_t index = 0;
  Parts removed;
  Parts added;
};

struct TileDifference {
  TileKey key;
  /// The least window that holds the values that differ.
  Window window;
  /// The bits that differ in any of them.
  std::uint32_t flipped = 0;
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

std::vector<RecordMapDifference> compare_record_maps(const Content& before, const Content& after);

/// Without `zstd`, the tiles' steps are left out.
Result<std::vector<ChannelDifference>> compare_channels(const Content& before, const Content& after,
                                                        const Executor& executor, Zstd* zstd);

}  // namespace berm
