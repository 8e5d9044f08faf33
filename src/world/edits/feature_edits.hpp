#pragma once

#include <string>
#include <string_view>

#include <berm/edit.hpp>

#include "world/edits/draft.hpp"

/// The edits of the feature stack; see edits.hpp.

namespace berm {

std::string label(const Corridor& corridor);
Result<void> perform(const Corridor& corridor, Draft& draft);

std::string label(const MovePoint& move);
Result<void> perform(const MovePoint& move, Draft& draft);

std::string label(const Plate& plate);
Result<void> perform(const Plate& plate, Draft& draft);

std::string label(const Remove& remove);
Result<void> perform(const Remove& remove, Draft& draft);

std::string label(const Rename& rename);
Result<void> perform(const Rename& rename, Draft& draft);

std::string label(const Reorder& reorder);
Result<void> perform(const Reorder& reorder, Draft& draft);

/// A feature's place in the stack, or an error that suggests a name that is there.
Result<std::size_t> find_feature(const FeatureStack& features, std::string_view name);

/// The same, and an error if it is no corridor.
Result<std::size_t> find_corridor(const FeatureStack& features, std::string_view name);

}  // namespace berm
