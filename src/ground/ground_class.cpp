#include <berm/ground.hpp>

#include "base/spelling.hpp"

namespace berm {

std::string_view name_of(GroundClass ground_class) {
  return name_in(
      {"soil", "rock", "gravel", "sand", "mud", "ice", "paved", "formation", "cut", "fill"},
      ground_class);
}

}  // namespace berm
