#pragma once

#include <berm/recipe.hpp>

#include "base/bytes.hpp"

namespace berm {

/// Names the layer, rule or room, and the key, at fault.
Result<void> validate(Recipe recipe);
Result<void> validate(InstanceType type);
/// Its type and its paint layer are not looked for.
Result<void> validate(ScatterRule rule, bool has_biome, bool has_rooms);

void write_recipe(Recipe recipe, ByteWriter& out);
/// What it gives is not yet valid.
Recipe read_recipe(ByteReader& in);

/// A world's types, which all have their models and heights.
void write_instance_types(std::vector<InstanceType> types, ByteWriter& out);
std::vector<InstanceType> read_instance_types(ByteReader& in);

}  // namespace berm
