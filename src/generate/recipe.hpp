#pragma once

#include <berm/recipe.hpp>

#include "base/bytes.hpp"

namespace berm {

/// Names the layer, rule or room, and the key, at fault.
Result<void> validate(Recipe recipe);

void write_recipe(Recipe recipe, ByteWriter& out);
/// What it gives is not yet valid.
Recipe read_recipe(ByteReader& in);

}  // namespace berm
