#include "ground/materials.hpp"

#include <algorithm>

namespace berm {

std::vector<std::string> materials_for(std::span<const std::string> paint_layers) {
  std::vector<std::string> names(usual_materials.begin(), usual_materials.end());
  for (const std::string& layer : paint_layers) {
    if (std::ranges::count(usual_materials, layer) == 0) names.push_back(layer);
  }
  return names;
}

std::vector<std::uint16_t> materials_of(std::span<const std::string> paint_layers) {
  std::vector<std::uint16_t> numbers;
  std::size_t next = usual_materials.size();
  for (const std::string& layer : paint_layers) {
    const std::size_t usual = std::ranges::find(usual_materials, layer) - usual_materials.begin();
    numbers.push_back(static_cast<std::uint16_t>(usual < usual_materials.size() ? usual : next++));
  }
  return numbers;
}

std::uint16_t material_of(GroundClass ground_class) {
  using namespace material;
  constexpr std::array<std::uint16_t, ground_class_count> by_class{
      grass, rock, gravel, sand, mud, ice, paved, formation, cut, fill};
  return by_class[static_cast<std::size_t>(ground_class) % by_class.size()];
}

}  // namespace berm
