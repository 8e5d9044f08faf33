#pragma once

#include <string>
#include <string_view>

#include "mesh/material_rule.hpp"
#include "store/content.hpp"

namespace berm {

/// In the order of Structure::Material.
std::vector<std::string> structure_materials();

/// The name under which a paint layer, a class or a structure's material has its textures.
Result<std::string> find_material(const Content& content, std::string_view name);

MaterialRule material_rule_of(const Content& content);

}  // namespace berm
