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
Result<void> insert_entry(std::size_t index, FeatureEntry entry, FeatureStack& stack);

}  // namespace berm
