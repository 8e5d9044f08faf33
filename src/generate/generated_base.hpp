#pragma once

#include <cstdint>
#include <memory>

#include <berm/recipe.hpp>

#include "generate/base.hpp"

/// Ground from a recipe. The recipe and the seed are all that is stored of it.

namespace berm {

/// Refuses a recipe that is not valid. Its heights are added to those of `below`; with none, the
/// ground is endless.
Result<std::shared_ptr<const Base>> make_generated_base(
    const Recipe& recipe, std::uint64_t seed, const Grid& grid,
    std::shared_ptr<const Base> below = nullptr);

Result<std::shared_ptr<const Base>> load_generated_base(const Record& record, const Grid& grid,
                                                        std::shared_ptr<const Base> below);

}  // namespace berm
