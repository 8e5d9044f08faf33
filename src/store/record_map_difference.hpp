#pragma once

#include "store/comparison.hpp"

/// The part of a difference that is about tile records. It is the same in both directions.

namespace berm {

Result<void> write_record_maps(const Content& before, const Content& after,
                               const Executor& executor, Zstd& zstd, ByteWriter& out);

/// Safe on any bytes; some that are wrong only mark `in` as failed.
Result<void> follow_record_maps(ByteReader& in, const Executor& executor, Zstd& zstd,
                                Content& content);

}  // namespace berm
