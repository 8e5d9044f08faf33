#include "world/materials.hpp"

#include "base/spelling.hpp"
#include "base/try.hpp"
#include "ground/materials.hpp"

namespace berm {
namespace {

/// High country would be all snow by the lines of the Alps, so they rise until only the tops of
/// imported ground are above the snow line.
double climate_lift_of(const Base& base) {
  constexpr double alpine_snow_line = 2480;
  const std::optional<PostBox> extent = base.extent();
  const HeightRange range = extent ? base.range(*extent) : HeightRange();
  if (range.empty()) return 0;
  const double low = to_metres(range.low);
  const double line = std::max(low + 900, 0.35 * low + 0.65 * to_metres(range.high));
  return std::max(0.0, line - alpine_snow_line);
}

}  // namespace

std::vector<std::string> structure_materials() {
  std::vector<std::string> names;
  for (int index = 0; index <= static_cast<int>(Structure::Material::lining); ++index)
    names.emplace_back(name_of(static_cast<Structure::Material>(index)));
  return names;
}

Result<std::string> find_material(const Content& content, std::string_view name) {
  std::vector<std::string> names = materials_for(content.paint_layers);
  std::ranges::move(structure_materials(), std::back_inserter(names));
  if (name == name_of(GroundClass::soil) && std::ranges::count(names, name) == 0)
    return names.front();
  const Result<std::size_t> place = find_name("material", name, names);
  BERM_TRY(place);
  return names[*place];
}

MaterialRule material_rule_of(const Content& content) {
  return {materials_of(content.paint_layers), climate_lift_of(*content.base)};
}

}  // namespace berm
