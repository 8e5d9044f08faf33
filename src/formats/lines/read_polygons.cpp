// The polygons of a vector file. Each ring is read as a line, so that it finds its way into the
// world's coordinates just as a road from that file would.

#include <algorithm>

#include "base/vectors.hpp"
#include "formats/gdal/scope.hpp"
#include "formats/lines/drawing.hpp"
#include "formats/lines/gdal_features.hpp"
#include "formats/lines/line_frame.hpp"

namespace berm {
namespace {

/// FileLine::kind of a ring that is a hole in the outline before it.
constexpr std::string_view hole_kind = "hole";

class RingReader {
 public:
  explicit RingReader(const RegionSettings& settings) : settings_(settings) {}

  Result<void> read(const LocalFile& file) {
    system_.start_file();
    is_osm_ = vector_driver_for(file) == "OSM";
    return for_each_feature(
        file, "multipolygons", [&](const OGRFeature& feature, OGRLayer& /*layer*/) {
          const OGRGeometry* given = feature.GetGeometryRef();
          if (given == nullptr) return Result<void>();
          const Tags tags = tags_of(feature);
          const bool is_wanted = !has_any_tag(tags, settings_.without) &&
                                 (settings_.tags.empty() || has_any_tag(tags, settings_.tags));
          has_unwanted_ = has_unwanted_ || !is_wanted;
          const OGRGeometryUniquePtr geometry(is_wanted ? given->getLinearGeometry() : nullptr);
          return geometry ? add_shape(*geometry) : Result<void>();
        });
  }

  Result<FileLines> take() {
    if (is_osm_ && settings_.tags.empty()) {
      return fail(R"(has areas of every kind, from houses to countries; choose some with "tags", )"
                  R"(such as ["landuse=forest", "natural=wood"])");
    }
    if (!rings_.empty()) return FileLines{std::move(rings_), system_.name(), false, {}, true};
    if (!has_unwanted_) return fail("has no polygon or closed line in it");
    return fail(
        R"(has no polygon that "tags" and "without" leave; write each as "key=value", or "key")");
  }

 private:
  Result<void> add_shape(OGRGeometry& geometry) {
    const OGRwkbGeometryType type = wkbFlatten(geometry.getGeometryType());
    if (OGR_GT_IsSubClassOf(type, wkbGeometryCollection) != 0) {
      for (OGRGeometry* part : *geometry.toGeometryCollection()) BERM_TRY(add_shape(*part));
      return {};
    }
    BERM_TRY(system_.adopt(geometry));
    if (type == wkbLineString && geometry.toLineString()->get_IsClosed() != 0)
      add_ring(*geometry.toLineString(), "");
    OGRPolygon* polygon = type == wkbPolygon ? geometry.toPolygon() : nullptr;
    if (polygon == nullptr || polygon->IsEmpty() != 0 || !add_ring(*polygon->getExteriorRing(), ""))
      return {};
    for (int hole = 0; hole < polygon->getNumInteriorRings(); ++hole)
      add_ring(*polygon->getInteriorRing(hole), hole_kind);
    return {};
  }

  bool add_ring(const OGRLineString& ring, std::string_view kind) {
    if (ring.getNumPoints() < 3) return false;
    FileLine& line = rings_.emplace_back(FileLine{.kind = std::string(kind)});
    for (const OGRPoint& point : ring) line.points.push_back({point.getX(), point.getY(), 0});
    return true;
  }

  const RegionSettings& settings_;
  FirstSystem system_;
  std::vector<FileLine> rings_;
  bool is_osm_ = false;
  bool has_unwanted_ = false;
};

Result<Region> region_of(std::span<const FileLine> rings, const Area& wanted) {
  Region region;
  bool is_kept = false;
  for (const FileLine& ring : rings) {
    std::vector<Vec2> corners(ring.points.size());
    std::ranges::transform(ring.points, corners.begin(),
                           [](Vec3 at) { return in_metres(rounded_mm(plan(at))); });
    if (ring.kind == hole_kind) {
      if (is_kept) region.polygons.back().holes.push_back(std::move(corners));
      continue;
    }
    Area around{corners.front(), corners.front()};
    for (const Vec2 corner : corners) around = joined(around, {corner, corner});
    is_kept = overlap(around, wanted);
    if (is_kept) region.polygons.push_back({std::move(corners)});
  }
  if (!region.polygons.empty()) return region;
  return fail(
      R"(has no polygon within the world's data and the "area"; if it is in another system than it says, set "crs")");
}

Result<Region> polygons_in(std::vector<LocalFile> files, const Snapshot& ground,
                           const RegionSettings& settings, const Log& log) {
  // An archive may hold notes, and the parts of a Shapefile.
  std::erase_if(files, [&](const LocalFile& file) {
    const bool is_part =
        file.extension() == "dbf" || file.extension() == "shx" || file.extension() == "pdf";
    return (is_part && !file.member.empty()) || vector_driver_for(file).empty();
  });
  if (files.empty()) {
    return fail(
        "is no known format of polygons, or is damaged; give GeoJSON, a Shapefile, a GeoPackage, "
        "KML or OpenStreetMap's");
  }
  RingReader reader(settings);
  for (const LocalFile& file : files) BERM_TRY(reader.read(file));
  Result<FileLines> found = reader.take();
  BERM_TRY(found);
  const LineSettings how{.log = log, .crs = settings.crs};
  if (vector_driver_for(files.back()) == "DXF")
    BERM_TRY(settle_drawing(files.back(), ground, how, *found));
  const auto is_past_degrees = [](const FileLine& ring) {
    return std::abs(ring.points.front().x) > 360 || std::abs(ring.points.front().y) > 90;
  };
  // GDAL takes all GeoJSON for degrees, as its standard does, though much of it is in local metres.
  if (vector_driver_for(files.back()) == "GeoJSON" && found->crs == degrees_crs &&
      (ground.crs().empty() || std::ranges::any_of(found->lines, is_past_degrees)))
    found->crs.clear();
  const Result<LineFrame> frame = frame_of(*found, ground, how);
  BERM_TRY(frame);
  BERM_TRY(project_lines(found->lines, *frame, ground, log));
  const Area all = ground.bounds().value_or(grown(Area{}, limits::coordinate));
  return region_of(found->lines, shared(all, settings.area.value_or(all)));
}

}  // namespace

Result<Region> read_polygons(const std::filesystem::path& file, const Snapshot& ground,
                             const RegionSettings& settings) {
  const GdalScope gdal;
  Result<std::vector<LocalFile>> files = files_in(file);
  BERM_TRY(files);
  Result<Region> region =
      polygons_in(std::move(*files), ground, settings, [&](std::string_view line) {
        if (settings.log) settings.log(fmt::format("{}: {}", file.string(), line));
      });
  return region ? std::move(region) : within(file.string(), region.error());
}

}  // namespace berm
