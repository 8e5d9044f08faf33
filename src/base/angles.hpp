#pragma once

#include <berm/geometry.hpp>

/// Trigonometry from sums, products, quotients and square roots alone. Unlike the maths library's,
/// it gives the same bits everywhere; it is within a few units of the last place.

namespace berm {

/// The cosine and the sine of an angle of up to a million radians.
Vec2 direction_at(double radians);

/// From east to a vector, in radians from -pi to pi; 0 for a vector of no length.
double angle_of(Vec2 vector);

/// A heading, from -180 to 180. It is rounded to a billionth of a degree, so that due north is 90.
double in_degrees_from_east(double radians);

}  // namespace berm
