#pragma once

#include "store/parts/part.hpp"

/// The repair of a stack of features; see Part.

namespace berm {

/// Where a content has a stack, and the kinds that may be in it.
struct StoredStack {
  FeatureStack Content::* member;
  FeatureKinds (*kinds)(const Content&);
};

Result<void> write_stack_overview(const FeatureStack& source, ByteWriter& out);
Result<Mending::Next> take_stack_overview(const StoredStack& stored, ByteReader& in,
                                          Content& mended);
Result<void> answer_about_stack(const FeatureStack& source, ByteReader& question, ByteWriter& out);

}  // namespace berm
