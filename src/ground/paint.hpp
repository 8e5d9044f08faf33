#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

#include <berm/ground.hpp>

namespace berm {

/// Every world starts with these.
inline constexpr std::array<std::string_view, 5> usual_paint_layers{"grass", "dirt", "rock", "sand",
                                                                    "snow"};

/// A layer, and how much of it there is, on any scale.
struct Coat {
  std::uint8_t layer = 0;
  double amount = 0;
};

/// The one mix that stands for some coats, which it reorders: the four strongest layers, strongest
/// first and then by index, with weights that sum to 255 and layer 0 in unused places. Some amount
/// must be more than zero.
PaintMix mix_of(std::span<Coat> coats);

/// A mix with `share`, 0 to 1, of it replaced by one layer. Repeated, it ends with that layer
/// alone.
PaintMix painted(const PaintMix& mix, std::uint8_t layer, double share);

/// The mix at a point of a cell, from its posts in the order of a Quad.
PaintMix paint_in_cell(const std::array<PaintMix, 4>& posts, double x, double y);

/// A mix is stored as two numbers, which are both zero for the first layer alone. The first weight
/// is left out, since it is what the others leave.
inline std::int32_t packed_layers(const PaintMix& mix) {
  return std::bit_cast<std::int32_t>(mix.layers);
}

inline std::int32_t packed_weights(const PaintMix& mix) {
  return static_cast<std::int32_t>(std::bit_cast<std::uint32_t>(mix.weights) >> 8U);
}

/// Zeros leave a post to the recipe's rules. Where those paint, this in place of the weights stands
/// for the first layer alone.
inline constexpr std::int32_t packed_bare = 1 << 24;

inline PaintMix unpacked(std::int32_t layers, std::int32_t weights) {
  using Four = std::array<std::uint8_t, 4>;
  PaintMix mix{std::bit_cast<Four>(layers),
               std::bit_cast<Four>(static_cast<std::uint32_t>(weights) << 8U)};
  mix.weights[0] =
      static_cast<std::uint8_t>(255 - mix.weights[1] - mix.weights[2] - mix.weights[3]);
  return mix;
}

}  // namespace berm
