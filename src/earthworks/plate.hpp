#pragma once

#include <memory>

#include <berm/earthworks.hpp>

#include "earthworks/feature.hpp"

namespace berm {

/// Checks a plate and rounds it to millimetres. A corner that repeats the one before it is dropped.
Result<std::shared_ptr<const Feature>> make_plate(const Plate& plate);

Result<std::shared_ptr<const Feature>> load_plate(const Record& record);

}  // namespace berm
