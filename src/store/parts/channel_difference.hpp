#pragma once

#include "store/difference.hpp"

/// How the tiles of a channel differ, and that as bytes; see Part.

namespace berm {

/// Without `zstd`, the tiles' steps are left out.
Result<ChannelDifference> compare_channel(const ChannelKey& key, const Channel& before,
                                          const Channel& after, const Executor& executor,
                                          Zstd* zstd);

void write_channel_difference(const ChannelDifference& difference, ByteWriter& out);
Result<void> follow_channel_difference(ByteReader& in, Direction direction, const Packing& packing,
                                       Content& content);

}  // namespace berm
