#pragma once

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

/// The UTM zone of a longitude and latitude; beyond them, the polar system.
Crs local_utm(Vec2 degrees);

}  // namespace berm
