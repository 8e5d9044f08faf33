#pragma once

#include <cstdint>
#include <span>

#include <berm/grid.hpp>

#include "generate/program.hpp"

namespace berm {

/// Runs a program over a window of at most `max_block` posts a side, with the best instructions
/// that the processor has. The heights are the same with any of them.
void evaluate(const Program& program, const Window& window, std::span<std::int32_t> heights);

/// In metres, blended from the posts about a point that is within the limits.
double evaluate_at(const Program& program, const Grid& grid, Vec2 point);

}  // namespace berm
