#pragma once

#include <memory>

#include <berm/edit.hpp>

#include "earthworks/feature.hpp"

namespace berm {

/// Checks a corridor, rounds it to millimetres and indexes it. A point that repeats the one before
/// it is dropped.
Result<std::shared_ptr<const Feature>> make_corridor(const Corridor& corridor);

Result<std::shared_ptr<const Feature>> load_corridor(const Archive& archive, const Record& record);

}  // namespace berm
