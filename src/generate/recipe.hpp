#pragma once

#include <berm/recipe.hpp>
#include <berm/result.hpp>

#include "base/bytes.hpp"

namespace berm {

/// Checks the ranges that berm/recipe.hpp gives, and names the layer and the key at fault.
Result<void> validate(const Recipe& recipe);

/// A recipe as it is stored.
void write_recipe(const Recipe& recipe, ByteWriter& out);
Recipe read_recipe(ByteReader& in);

}  // namespace berm
