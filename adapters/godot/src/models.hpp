#pragma once

#include "handles.hpp"

namespace berm::godot {

/// A type's own model, or else its built-in one. It has a surface for each material, with one list
/// of vertices, and a list of indices for each detail.
Variant model_of_all_details(const InstanceType& type, const std::optional<TexturedModel>& own);

}  // namespace berm::godot
