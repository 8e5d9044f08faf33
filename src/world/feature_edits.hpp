#pragma once

#include <string>
#include <string_view>

#include <berm/edit.hpp>

#include "store/content.hpp"

/// The edits of the feature stack. Each kind of Edit has a `label` for messages, and a `perform`
/// that changes a draft of the content or says why it cannot.

namespace berm {

std::string label(const Corridor& corridor);
Result<void> perform(const Corridor& corridor, Content& draft);

std::string label(const Remove& remove);
Result<void> perform(const Remove& remove, Content& draft);

/// A feature's place in the stack, or an error that suggests a name that is there.
Result<std::size_t> find_feature(const FeatureStack& features, std::string_view name);

}  // namespace berm
