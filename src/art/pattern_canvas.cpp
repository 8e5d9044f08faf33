#include "art/pattern_canvas.hpp"

#include <algorithm>

namespace berm {
namespace {

void add_octave(int waves, double amplitude, Dice& dice, std::vector<float>& field) {
  std::vector<Vec2> gradients(static_cast<std::size_t>(waves) * waves);
  for (Vec2& gradient : gradients)
    gradient = Vec2{dice.between(-0.5, 0.5), dice.between(-0.5, 0.5)} * amplitude;
  const int cell = pattern_side / waves;
  const Vec2 shift = dice.place();
  const auto ease = [](double share) { return share * share * (3 - 2 * share); };
  for (int y = 0; y < pattern_side; ++y) {
    const double down = (y % cell + 0.5) / cell;
    // Along a row, a side of a cell is a slope and an offset.
    const auto side_at = [&](int column) {
      const Vec2 above = gradients[y / cell * waves + column % waves];
      const Vec2 below = gradients[(y / cell + 1) % waves * waves + column % waves];
      return Vec2{above.x, above.y * down} * (1 - ease(down)) +
             Vec2{below.x, below.y * (down - 1)} * ease(down);
    };
    for (int column = 0; column < waves; ++column) {
      const Vec2 left = side_at(column);
      const Vec2 right = side_at(column + 1);
      for (int x = 0; x < cell; ++x) {
        const double across = (x + 0.5) / cell;
        const double from = left.x * across + left.y;
        const double to = right.x * (across - 1) + right.y;
        field[texel_at(column * cell + x + floor_to_int(shift.x), y + floor_to_int(shift.y))] +=
            static_cast<float>(from + (to - from) * ease(across));
      }
    }
  }
}

/// The mean over a square, which it finds along rows and then, turned over, along columns.
std::vector<float> blurred(std::vector<float> values, int radius) {
  std::vector<float> turned(values.size());
  for (int pass = 0; pass < 2; ++pass) {
    for (int y = 0; y < pattern_side; ++y) {
      float sum = 0;
      for (int x = -radius; x < radius; ++x) sum += values[texel_at(x, y)];
      for (int x = 0; x < pattern_side; ++x) {
        sum += values[texel_at(x + radius, y)];
        turned[texel_at(y, x)] = sum / static_cast<float>(2 * radius + 1);
        sum -= values[texel_at(x - radius, y)];
      }
    }
    values.swap(turned);
  }
  return values;
}

std::uint8_t to_texel(double share) {
  return static_cast<std::uint8_t>(round_to_int(std::clamp(share, 0.0, 1.0) * 255));
}

}  // namespace

std::vector<float> noise_field(int first, int last, double gain, std::uint64_t seed) {
  std::vector<float> field(pattern_texels);
  Dice dice(seed);
  double amplitude = 1;
  for (int waves = first; waves <= last; waves *= 2) {
    add_octave(waves, amplitude, dice, field);
    amplitude *= gain;
  }
  return field;
}

void PatternCanvas::lay_stone(Vec2 centre, double radius, double foot, Vec3 colour, Dice& dice) {
  // It is all that lies under a tilted top and six sloping sides.
  const Vec2 first = dice.direction();
  std::array<Vec2, 6> sides{};
  Vec2 way = first;
  for (Vec2& side : sides) {
    side = unit(way + dice.direction() * 0.4) * (1 / (radius * dice.between(0.55, 1)));
    way = way * 0.5 + left_of(way) * 0.866;
  }
  const Vec2 tilt = dice.direction() * dice.between(0.1, 0.6);
  const std::int64_t reach = ceil_to_int(1.4 * radius);
  for (std::int64_t y = floor_to_int(centre.y) - reach; y <= floor_to_int(centre.y) + reach; ++y) {
    for (std::int64_t x = floor_to_int(centre.x) - reach; x <= floor_to_int(centre.x) + reach;
         ++x) {
      const Vec2 offset = Vec2{static_cast<double>(x), static_cast<double>(y)} - centre;
      double outward = 0;
      for (const Vec2 side : sides) outward = std::max(outward, dot(side, offset));
      const double rise = std::min(0.6 * radius + dot(tilt, offset), 1.5 * radius * (1 - outward));
      if (outward < 1) lay(texel_at(x, y), foot + rise, colour * dice.between(0.9, 1.1));
    }
  }
}

void PatternCanvas::finish(double shade, LookTexture& texture) const {
  std::vector<float> heights(pattern_texels);
  std::ranges::transform(texels, heights.begin(), &Texel::height);
  const std::vector<float> around = blurred(heights, 7);
  std::vector<std::array<float, 3>> roots(pattern_texels);
  std::array<double, 3> totals{};
  double mean = 0;
  for (int texel = 0; texel < pattern_texels; ++texel) {
    const double open = std::clamp(1 + shade * (heights[texel] - around[texel]), 0.2, 1.25);
    for (std::size_t i = 0; i < 3; ++i) {
      roots[texel][i] =
          static_cast<float>(std::sqrt(std::max(0.0, texels[texel].colour[i] * open)));
      totals[i] += roots[texel][i];
    }
    mean += heights[texel] / pattern_texels;
  }
  double spread = 0;
  for (const float height : heights) spread += std::abs(height - mean) / pattern_texels;

  const std::size_t start = texture.rgba.size();
  texture.rgba.resize(start + std::size_t{8} * pattern_texels, 255);
  texture.layers += 2;
  for (int texel = 0; texel < pattern_texels; ++texel) {
    std::uint8_t* albedo = &texture.rgba[start + std::size_t{4} * texel];
    for (std::size_t i = 0; i < 3; ++i)
      albedo[i] = to_texel(roots[texel][i] / totals[i] * pattern_texels / 2);
    albedo[3] = to_texel(0.5 + 0.2 * (heights[texel] - mean) / spread);
    const int x = texel % pattern_side;
    const int y = texel / pattern_side;
    // Rows run down the image, and a normal's green points up it.
    const Vec3 normal = normalized({heights[texel_at(x - 1, y)] - heights[texel_at(x + 1, y)],
                                    heights[texel_at(x, y + 1)] - heights[texel_at(x, y - 1)], 2});
    std::uint8_t* surface = albedo + std::size_t{4} * pattern_texels;
    surface[0] = to_texel(0.5 + normal.x / 2);
    surface[1] = to_texel(0.5 + normal.y / 2);
  }
}

}  // namespace berm
