#pragma once

#include <string>
#include <string_view>

#include <berm/edit.hpp>

#include "world/edits/draft.hpp"

/// The edits of the feature stack; see edits.hpp.

namespace berm {

std::string label(const Corridor& corridor);
Result<void> perform(const Corridor& given, Draft& draft);

std::string label(const Network& network);
Result<void> perform(const Network& network, Draft& draft);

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

/// Makes a feature on the ground that it will lie on, and puts it on top of the stack, or in the
/// place of the one of that name. The `perform` of any kind of feature ends with this.
using MakeFeature = std::function<Result<SharedFeature>(const BuildingSite& site)>;
Result<void> lay(std::string_view name, const MakeFeature& make, Draft& draft);

}  // namespace berm
