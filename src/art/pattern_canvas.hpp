#pragma once

#include <cstdint>
#include <vector>

#include "art/patterns.hpp"
#include "base/hash.hpp"
#include "base/units.hpp"
#include "base/vectors.hpp"

/// What the built-in patterns are drawn with. All of it repeats, and lengths are in texels.

namespace berm {

inline constexpr int pattern_texels = pattern_side * pattern_side;

inline int texel_at(std::int64_t x, std::int64_t y) {
  return static_cast<int>((y & (pattern_side - 1)) * pattern_side + (x & (pattern_side - 1)));
}

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : draws_(seed << 32U) {}

  double between(double least, double most) {
    return least + (most - least) * static_cast<double>(scramble(++draws_) >> 40U) * 0x1p-24;
  }
  Vec2 place() { return {between(0, pattern_side), between(0, pattern_side)}; }
  Vec2 direction() { return unit({between(-1, 1), between(-1, 1) + 1e-9}); }

 private:
  std::uint64_t draws_;
};

/// Gradient noise about zero for each texel, with `first` to `last` waves across. Each octave has
/// `gain` times the amplitude of the one before, and the first reaches about a third.
std::vector<float> noise_field(int first, int last, double gain, std::uint64_t seed);

/// A relief in colour, on which whatever is higher hides what is lower.
struct PatternCanvas {
  struct Texel {
    float height = 0;
    std::array<float, 3> colour{1, 1, 1};
  };

  void set(int texel, double height, Vec3 colour) {
    texels[texel] = {
        static_cast<float>(height),
        {static_cast<float>(colour.x), static_cast<float>(colour.y), static_cast<float>(colour.z)}};
  }
  void lay(int texel, double height, Vec3 colour) {
    if (height > texels[texel].height) set(texel, height, colour);
  }

  /// A stone with flat faces, whose foot is at a height.
  void lay_stone(Vec2 centre, double radius, double foot, Vec3 colour, Dice& dice);

  /// Darkens each hollow by `shade` for a texel of its depth, and appends the two layers.
  void finish(double shade, LookTexture& texture) const;

  std::vector<Texel> texels = std::vector<Texel>(pattern_texels);
};

}  // namespace berm
