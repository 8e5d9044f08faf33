// Taylor's series, after the angle is brought near to zero.

#include "base/angles.hpp"

#include <array>
#include <numbers>

#include "base/units.hpp"
#include "base/vectors.hpp"

namespace berm {

Vec2 direction_at(double radians) {
  // A quarter turn in two parts; the first is short enough for its multiples to be exact.
  constexpr double quarter_high = 0x1.921fb544p0;
  constexpr double quarter_low = 0x1.0b4611a626331p-34;
  const std::int64_t quarters = round_to_int(radians * (2 / std::numbers::pi));
  const auto turns = static_cast<double>(quarters);
  const double rest = radians - turns * quarter_high - turns * quarter_low;
  double cosine = 1;
  double sine = 1;
  for (int power = 16; power > 0; power -= 2) {
    cosine = 1 - cosine * (rest * rest / (power * (power - 1)));
    sine = 1 - sine * (rest * rest / (power * (power + 1)));
  }
  sine *= rest;
  return std::array<Vec2, 4>{
      {{cosine, sine}, {-sine, cosine}, {-cosine, -sine}, {sine, -cosine}}}[quarters & 3];
}

double angle_of(Vec2 vector) {
  if (vector.x < 0)
    return std::copysign(std::numbers::pi, vector.y) - angle_of({-vector.x, vector.y});
  if (vector.y == 0) return 0;
  // Of a half of the angle, and then of an eighth.
  double tangent = vector.y / (length(vector) + vector.x);
  for (int i = 0; i < 2; ++i) tangent /= 1 + std::sqrt(1 + tangent * tangent);
  double sum = 0;
  for (int power = 23; power > 0; power -= 2) sum = 1.0 / power - tangent * tangent * sum;
  return 8 * tangent * sum;
}

double in_degrees_from_east(double radians) {
  const double degrees =
      static_cast<double>(round_to_int(radians * (1e9 / radians_per_degree))) / 1e9;
  return degrees > 180 ? degrees - 360 : degrees <= -180 ? degrees + 360 : degrees;
}

}  // namespace berm
