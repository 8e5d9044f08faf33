#pragma once

#include <cstdint>
#include <memory>

#include <berm/recipe.hpp>

#include "generate/base.hpp"

/// Endless ground. The recipe and the seed are all that is stored.

namespace berm {

/// Refuses a recipe that is not valid.
Result<std::shared_ptr<const Base>> make_generated_base(const Recipe& recipe, std::uint64_t seed,
                                                        double spacing);

Result<std::shared_ptr<const Base>> load_generated_base(const Record& record, double spacing);

}  // namespace berm
