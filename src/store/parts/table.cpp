#include <array>

#include "store/parts/part.hpp"

namespace berm {

std::span<const Part* const> all_parts() {
  static const std::array parts{&foundation_part(), &paint_layers_part(), &catalogue_part(),
                                &features_part(),   &waters_part(),       &record_maps_part(),
                                &channels_part()};
  return parts;
}

}  // namespace berm
