#pragma once

#include <functional>

#include <ogrsf_frmts.h>

#include "formats/gdal/crs.hpp"
#include "formats/lines/ways.hpp"

/// What the readers of lines and of polygons share, for the vector files that GDAL reads.

namespace berm {

/// GDAL's name for the format of a file of shapes; empty if it knows none that is safe to open.
std::string vector_driver_for(const LocalFile& file);

/// Visits those of all layers; in OpenStreetMap, only of `osm_layer`.
Result<void> for_each_feature(
    const LocalFile& file, std::string_view osm_layer,
    const std::function<Result<void>(const OGRFeature&, OGRLayer&)>& visit);

/// The feature must outlive them.
Tags tags_of(const OGRFeature& feature);

/// Brings shapes into the coordinate system of the first that has one.
class FirstSystem {
 public:
  void start_file() { checked_ = nullptr; }
  Result<void> adopt(OGRGeometry& geometry);

  const Crs& crs() const { return crs_; }
  /// Empty if none had one.
  std::string name() const { return crs_.IsEmpty() ? "" : format_crs(crs_); }

 private:
  Crs crs_;
  /// The system of the layer that is being read, if it is the same as the first.
  const Crs* checked_ = nullptr;
};

}  // namespace berm
