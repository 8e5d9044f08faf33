#include "earthworks/alignment.hpp"

namespace berm {

Alignment::Alignment(Design design) : Design(std::move(design)), mouths(mouths_of(corridor.spans)) {
  for (const Mouth& mouth : mouths)
    mouth_length = std::max(mouth_length, std::abs(mouth.facade - mouth.boundary) + mouth.depth);
}

std::span<const Mouth> Alignment::mouths_about(double from, double to) const {
  return {std::ranges::lower_bound(mouths, from - mouth_length - 1, {}, &Mouth::boundary),
          std::ranges::upper_bound(mouths, to + mouth_length + 1, {}, &Mouth::boundary)};
}

}  // namespace berm
