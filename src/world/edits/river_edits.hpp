#pragma once

#include <berm/edit.hpp>

#include "world/edits/draft.hpp"

/// See edits.hpp.

namespace berm {

std::string label(const River& river);
Result<void> perform(const River& river, Draft& draft);

/// Fits a network's rivers to the draft, and does not lay them.
Result<std::vector<SharedFeature>> rivers_of(const Network& network, Draft& draft, bool warns);

}  // namespace berm
