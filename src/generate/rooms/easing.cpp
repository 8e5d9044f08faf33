#include "generate/rooms/easing.hpp"

#include <cmath>
#include <numbers>

#include "base/angles.hpp"

namespace berm {
namespace {

/// 2^(10 t) - 1, for t from 0 to 1: a short series, squared six times.
double doubled_ten_times(double t) {
  const double x = t * (10 * std::numbers::ln2 / 64);
  double power = 1;
  for (int term = 9; term > 0; --term) power = 1 + power * x / term;
  for (int i = 0; i < 6; ++i) power *= power;
  return power - 1;
}

/// Families are in the order of Easing.
double ease_in(int family, double t) {
  switch (family) {
    case 0:
      return 1 - direction_at(t * (std::numbers::pi / 2)).x;
    case 5:
      return doubled_ten_times(t) / 1023;
    case 6:
      return 1 - std::sqrt(1 - t * t);
    default: {
      double power = t;
      for (int i = 0; i < family; ++i) power *= t;
      return power;
    }
  }
}

}  // namespace

double ease(Easing easing, double share) {
  if (share <= 0 || share >= 1) return share <= 0 ? 0 : 1;
  if (easing == Easing::linear) return share;
  const int family = (static_cast<int>(easing) - 1) / 3;
  const int mode = (static_cast<int>(easing) - 1) % 3;
  if (mode == 0) return ease_in(family, share);
  if (mode == 1) return 1 - ease_in(family, 1 - share);
  return share < 0.5 ? ease_in(family, 2 * share) / 2 : 1 - ease_in(family, 2 - 2 * share) / 2;
}

}  // namespace berm
