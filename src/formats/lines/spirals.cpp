// Transition curves are defined in one of two ways. Most give their curvature as a function of the
// distance along them, and its integral is their heading. The parabolas give their offset as a
// function of the distance along the tangent; countries differ in the factor before that, so it is
// taken from where the curve ends.

#include "formats/lines/spirals.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/spelling.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

using Shape = double (*)(double);

double integral_of_even(double t) { return t * t / 2; }
double integral_of_bloss(double t) { return t * t * t * (1 - t / 2); }
double integral_of_cosine(double t) {
  return (t - std::sin(std::numbers::pi * t) / std::numbers::pi) / 2;
}
double integral_of_sine(double t) {
  return (t * t - std::pow(std::sin(std::numbers::pi * t) / std::numbers::pi, 2)) / 2;
}
/// Helmert's, or Schramm's: two parabolas that meet in the middle.
double integral_of_biquadratic(double t) {
  return t < 0.5 ? 2 * t * t * t / 3 : t - 0.5 + 2 * std::pow(1 - t, 3) / 3;
}
double integral_of_viennese(double t) {
  return std::pow(t, 5) * (7 + t * (-14 + t * (10 - 2.5 * t)));
}

double cubic_offset(double u) { return u * u * u / 6; }
double half_wave_offset(double u) {
  return u * u / 4 - std::pow(std::sin(std::numbers::pi * u / 2) / std::numbers::pi, 2);
}

struct SpiralType {
  /// In lower case, without any "rev" before it: each of those shapes is the same both ways.
  std::string_view name;
  /// Of the share of its change that the curvature has made.
  Shape integral;
  /// Of a parabola: the second integral of the same.
  Shape offset = nullptr;
  /// Whether writers differ over a further term, which the tangent at its end then gives.
  bool fits_both_tangents = false;
};

constexpr std::array<SpiralType, 12> spiral_types{
    {{"clothoid", integral_of_even},
     {"bloss", integral_of_bloss},
     {"cosine", integral_of_cosine},
     {"sinusoid", integral_of_sine},
     {"biquadratic", integral_of_biquadratic},
     {"biquadraticparabola", integral_of_biquadratic},
     {"weinerbogen", integral_of_viennese, nullptr, true},
     {"cubic", integral_of_even, cubic_offset, true},
     {"radioid", integral_of_even, cubic_offset, true},
     {"cubicparabola", integral_of_even, cubic_offset},
     {"japanesecubic", integral_of_even, cubic_offset},
     {"sinehalfwave", integral_of_cosine, half_wave_offset}}};

/// Null if it is not known.
const SpiralType* spiral_type_named(std::string_view spelled) {
  std::string name = lowercase(spelled);
  if (name.starts_with("rev")) name.erase(0, 3);
  if (name == "sine" || name == "sinusoidal") name = "sinusoid";
  if (name == "wienerbogen") name = "weinerbogen";
  const auto* type = std::ranges::find(spiral_types, name, &SpiralType::name);
  return type == spiral_types.end() ? nullptr : type;
}

double angle_between(Vec2 from, Vec2 to) { return std::atan2(cross(from, to), dot(from, to)); }

/// A Viennese curve first swings the other way, by an amount that its file leaves to its tangent.
PlanElement by_curvature(const Spiral& spiral, const SpiralType& type) {
  const Vec2 chord = spiral.end - spiral.start;
  const auto element = [&](Vec2 from, double heading, double swing) {
    return by_heading(from, spiral.length,
                      std::max(std::abs(spiral.first_curvature), std::abs(spiral.last_curvature)),
                      [spiral, heading, swing, integral = type.integral](double s) {
                        const double t = s / spiral.length;
                        const double change = spiral.last_curvature - spiral.first_curvature;
                        return heading + spiral.first_curvature * s +
                               change * spiral.length * integral(t) -
                               swing * 140 * std::pow(t * (1 - t), 3);
                      });
  };
  const auto chord_angle = [&](double swing) {
    return angle_between({1, 0}, element({}, 0, swing).at(spiral.length));
  };
  double swing = 0;
  for (int round = 0; round < 4 && type.fits_both_tangents && spiral.corner; ++round)
    swing += chord_angle(swing) - angle_between(*spiral.corner - spiral.start, chord);
  return element(spiral.start, angle_between({1, 0}, chord) - chord_angle(swing), swing);
}

/// From its flatter end.
std::function<Vec2(double)> parabola_of(const Spiral& spiral, const SpiralType& type) {
  const double first = spiral.first_curvature;
  const double change = spiral.last_curvature - first;
  const auto shape = [=, offset = type.offset](double u) {
    return first * u * u / 2 + change * offset(u);
  };
  const Vec2 chord = spiral.end - spiral.start;
  double chord_angle = 0;
  for (int round = 0; round < 20; ++round)
    chord_angle = std::atan(length(chord) * std::cos(chord_angle) * shape(1));
  if (spiral.corner) chord_angle = angle_between(*spiral.corner - spiral.start, chord);
  const Vec2 ahead =
      unit(chord) * std::cos(chord_angle) - left_of(unit(chord)) * std::sin(chord_angle);
  const Vec2 size{dot(chord, ahead), cross(ahead, chord)};
  double further = 0;
  if (type.fits_both_tangents && spiral.corner) {
    const double slope = std::tan(angle_between(ahead, spiral.end - *spiral.corner));
    further = (slope * size.x - size.y * (first + change / 2) / shape(1)) / 4;
  }
  return [=, start = spiral.start](double u) {
    const double offset = size.y * shape(u) / shape(1) + further * (std::pow(u, 7) - u * u * u);
    return start + ahead * (size.x * u) + left_of(ahead) * offset;
  };
}

PlanElement by_offset(const Spiral& spiral, const SpiralType& type) {
  if (std::abs(spiral.first_curvature) <= std::abs(spiral.last_curvature))
    return by_arc_length(parabola_of(spiral, type), spiral.length);
  const auto backward = parabola_of({spiral.type, spiral.end, spiral.start, spiral.corner,
                                     -spiral.last_curvature, -spiral.first_curvature},
                                    type);
  return by_arc_length([=](double u) { return backward(1 - u); }, spiral.length);
}

}  // namespace

Result<PlanElement> element_of(const Spiral& spiral) {
  const SpiralType* type = spiral_type_named(spiral.type);
  if (type == nullptr) {
    return fail("has spiType {}, which is none of LandXML's; export it as another type of spiral",
                quote(spiral.type));
  }
  if (!(spiral.length > 0) || spiral.start == spiral.end) return fail("has no length");
  const bool is_straight = spiral.first_curvature == 0 && spiral.last_curvature == 0;
  if (type->offset != nullptr && !is_straight) return by_offset(spiral, *type);
  if (type->fits_both_tangents && !spiral.corner && !is_straight)
    return fail("has no <PI>, without which a spiral of its type cannot be drawn");
  return by_curvature(spiral, *type);
}

double transition_share(std::string_view type, double share) {
  const SpiralType* known = spiral_type_named(type);
  if (known == nullptr) return share;
  constexpr double step = 1e-5;
  return (known->integral(share + step) - known->integral(share - step)) / (2 * step);
}

}  // namespace berm
