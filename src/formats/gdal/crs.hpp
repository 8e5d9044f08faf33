#pragma once

#include <optional>
#include <span>
#include <string>

#include <ogr_spatialref.h>

#include <berm/geometry.hpp>
#include <berm/result.hpp>

/// Coordinate systems, always with x east and y north. An empty one is local metres.

namespace berm {

using Crs = OGRSpatialReference;

/// Marks, in its metadata, an exported raster whose coordinates are local metres, so that importing
/// it need not guess.
inline constexpr const char* local_metres_key = "BERM_LOCAL_METRES";

/// From "EPSG:1234", WKT or a PROJ string. Empty text and "local" give the empty one.
Result<Crs> parse_crs(const std::string& text);

/// "EPSG:1234" where it has a code, and otherwise WKT.
std::string format_crs(const Crs& crs);

/// Short enough for a message.
std::string name_of(const Crs& crs);

bool same(const Crs& a, const Crs& b);

/// Turns a system in feet, or another unit of length, into the same one in metres, and gives the
/// metres in its former unit.
double convert_to_metres(Crs& crs);

/// What a system says of heights.
struct VerticalSystem {
  /// Its name; empty if it is not known.
  std::string datum;
  /// In one unit of height.
  std::optional<double> metres;
  bool is_downward = false;
};

/// Leaves a system with its two axes in plan.
VerticalSystem take_vertical(Crs& crs);

/// Fails if a point has no place in `to`.
Result<void> project(std::span<Vec2> points, const Crs& from, const Crs& to);

/// The longitudes and latitudes of points, in degrees, on a system's own datum.
Result<void> to_degrees(std::span<Vec2> points, const Crs& crs);

/// By what share a length at a longitude and latitude is too long or too short on a projected map,
/// in the direction in which it is worst. It is infinite where the map does not reach.
double scale_error(const Crs& crs, Vec2 degrees);

/// A system that is true to scale about a longitude and latitude of `crs`. That is their UTM zone,
/// the polar system beyond the zones, or on another planet a transverse Mercator.
Crs local_system(const Crs& crs, Vec2 degrees);

}  // namespace berm
