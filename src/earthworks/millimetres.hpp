#pragma once

#include <berm/geometry.hpp>

#include "base/units.hpp"
#include "base/vectors.hpp"

/// The geometry of features is in millimetres, held in doubles. What users give is whole, and what
/// follows from it is in ticks, so that differences are exact and a line bakes the same wherever it
/// lies and whatever its stations are.

namespace berm {

/// Lengths this close count as equal, so that rounding cannot decide which side of a boundary a
/// post on it falls.
inline constexpr double hair_mm = 1e-3;

/// Rounds to a 4,096th of a millimetre.
inline double in_ticks(double mm) { return static_cast<double>(round_to_int(mm * 4096)) / 4096; }

/// A station is not whole once a point before it has moved.
inline double station_mm(double metres) { return in_ticks(metres * mm_per_metre); }

inline double to_the_millimetre(double metres) { return to_metres(to_mm(metres)); }

inline Vec3 in_metres(Vec3 mm) { return {to_metres(mm.x), to_metres(mm.y), to_metres(mm.z)}; }
inline Area in_metres(const Area& mm) { return {in_metres(mm.min), in_metres(mm.max)}; }
/// A little larger, for the sake of rounding.
inline Area in_mm(const Area& area) {
  return grown({area.min * mm_per_metre, area.max * mm_per_metre}, 1);
}

}  // namespace berm
