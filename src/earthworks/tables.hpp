#pragma once

#include <berm/earthworks.hpp>
#include <berm/result.hpp>

namespace berm {

/// Checks and rounds a corridor's sections, cant, levels and equations, whose stations are counted
/// straight on. If it has no sections it gets one.
Result<void> settle_tables(Corridor& corridor);

}  // namespace berm
