// Two repeating patterns that every material is made of, so that Berm ships no pictures. In both,
// red is a height, and green and blue are its slope, with a half for level.
// - Layer 0 is fractal noise; its alpha is a second, unrelated noise.
// - Layer 1 is a heap of domes, for tree crowns and stones; its alpha is a number for each dome.

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include <berm/look.hpp>

#include "base/hash.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

constexpr int side = 512;
constexpr int domes_a_side = 32;

struct Point {
  double height = 0;
  double other = 0;
};

/// 0 to 1, the same at every multiple of `period`.
double random(int x, int y, int period, int seed) {
  const auto wrapped = [&](int index) {
    return static_cast<std::uint64_t>((index + period) % period);
  };
  return static_cast<double>(
             scramble(wrapped(x) | wrapped(y) << 16U | static_cast<std::uint64_t>(seed) << 32U) >>
             40U) *
         0x1p-24;
}

double gradient_noise(Vec2 at, int period, int seed) {
  const int column = static_cast<int>(at.x);
  const int row = static_cast<int>(at.y);
  const auto corner = [&](int x, int y) {
    const Vec2 gradient{random(x, y, period, 2 * seed) - 0.5,
                        random(x, y, period, 2 * seed + 1) - 0.5};
    return dot(gradient, {at.x - x, at.y - y});
  };
  const auto ease = [](double t) { return t * t * (3 - 2 * t); };
  const auto along = [&](int y) {
    return std::lerp(corner(column, y), corner(column + 1, y), ease(at.x - column));
  };
  return std::lerp(along(row), along(row + 1), ease(at.y - row));
}

/// `at` runs from 0 to 1.
Point fractal(Vec2 at) {
  Point point{0.5, 0.5};
  double amplitude = 0.8;
  for (int period = 4; period <= side / 4; period *= 2) {
    const Vec2 shifted = (at + Vec2{0.137, 0.291} * std::log2(period)) * period;
    point.height += amplitude * gradient_noise(shifted, period, period);
    point.other += amplitude * gradient_noise(shifted, period, period + 1);
    amplitude *= 0.66;
  }
  return point;
}

Point domes(Vec2 at) {
  const Vec2 scaled = at * domes_a_side;
  Point top;
  for (int neighbour = 0; neighbour < 9; ++neighbour) {
    const int x = static_cast<int>(scaled.x) + neighbour % 3 - 1;
    const int y = static_cast<int>(scaled.y) + neighbour / 3 - 1;
    const auto draw = [&](int seed) { return random(x, y, domes_a_side, seed); };
    const double size = 0.6 + 0.4 * draw(2);
    const double height = size - 1.15 * length(scaled - Vec2{x + draw(0), y + draw(1)});
    if (height > top.height || neighbour == 0) top = {height, draw(3)};
  }
  return {std::max(top.height, 0.0), top.other};
}

void append_layer(Point (*pattern)(Vec2), double slope_scale, std::vector<std::uint8_t>& texels) {
  std::vector<Point> points;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) points.push_back(pattern(Vec2{x + 0.5, y + 0.5} * (1.0 / side)));
  }
  const auto at = [&](int x, int y) {
    return points[(y + side) % side * side + (x + side) % side];
  };
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      for (const double channel :
           {at(x, y).height, 0.5 + (at(x + 1, y).height - at(x - 1, y).height) * slope_scale,
            0.5 + (at(x, y + 1).height - at(x, y - 1).height) * slope_scale, at(x, y).other}) {
        texels.push_back(
            static_cast<std::uint8_t>(std::lround(std::clamp(channel, 0.0, 1.0) * 255)));
      }
    }
  }
}

}  // namespace

LookTexture pattern_texture() {
  LookTexture texture{side, side, 2};
  append_layer(fractal, 4, texture.rgba);
  append_layer(domes, 3, texture.rgba);
  return texture;
}

}  // namespace berm
