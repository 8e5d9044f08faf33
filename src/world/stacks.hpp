#pragma once

#include <string_view>
#include <vector>

#include "store/content.hpp"

/// Finds and changes single entries of a content's stacks, for its edits and its queries.

namespace berm {

/// The entry of that name, or an error that suggests one that is there. `what` is "lake", say.
Result<const FeatureEntry*> find_entry(const FeatureStack& stack, std::string_view what,
                                       std::string_view name);
Result<StackedFeature> find_feature(const Content& content, std::string_view name);

/// Takes an entry out of its stack, and puts others in its place.
Result<void> replace_entry(const FeatureEntry& entry, std::vector<FeatureEntry> others,
                           FeatureStack& stack);
/// For a stack that is in the order of its names.
Result<void> insert_by_name(FeatureEntry entry, FeatureStack& stack);
Result<void> splice_in_place(std::size_t index, std::size_t removed,
                             std::vector<FeatureEntry> added, FeatureStack& stack);

}  // namespace berm
