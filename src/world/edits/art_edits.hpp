#pragma once

#include <string>

#include <berm/edit.hpp>

#include "world/edits/draft.hpp"

/// The edits that bring a user's own art; see edits.hpp.

namespace berm {

std::string label(const AddPaintLayer& layer);
std::string label(const SetTextures& set);

Result<void> perform(const AddPaintLayer& layer, Draft& draft);
Result<void> perform(const SetTextures& set, Draft& draft);

/// Stores a type's own model, or takes it away. It gives the type as the catalogue is to have it.
Result<InstanceType> take_own_model(InstanceType type, Draft& draft);

}  // namespace berm
