#include <array>

#include <berm/ground.hpp>

namespace berm {

std::string_view name_of(GroundClass ground_class) {
  constexpr std::array<std::string_view, ground_class_count> names{
      "soil", "rock", "gravel", "sand", "mud", "ice", "paved", "formation", "cut", "fill"};
  const auto index = static_cast<std::size_t>(ground_class);
  return index < names.size() ? names[index] : "";
}

}  // namespace berm
