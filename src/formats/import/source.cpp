#include "formats/import/source.hpp"

#include <berm/limits.hpp>

#include "base/require.hpp"
#include "base/try.hpp"
#include "formats/import/georeference.hpp"
#include "formats/import/heights.hpp"
#include "formats/sidecar.hpp"

namespace berm {
namespace {

constexpr int max_grid_side = 1 << 22U;
constexpr std::int64_t max_sidecar_bytes = 1 << 20U;

Result<std::optional<Sidecar>> find_sidecar(const LocalFile& file) {
  const std::string path = file.gdal_path + ".json";
  if (const Result<OpenFile> found = open_bytes(path); !found || found->size > max_sidecar_bytes)
    return std::nullopt;
  const Result<std::string> text = read_bytes(path);
  auto sidecar = text ? parse_sidecar(*text) : text.error();
  if (!sidecar) return within("its sidecar", sidecar.error());
  return sidecar;
}

/// What the user did not set, the sidecar does.
ImportSettings completed(ImportSettings settings, const Sidecar& sidecar, const LocalFile& file) {
  settings.z_scale = settings.z_scale.value_or(sidecar.z_scale);
  settings.z_offset = settings.z_offset.value_or(sidecar.z_offset);
  if (!settings.nodata) settings.nodata = sidecar.nodata;
  settings.flip = settings.flip || sidecar.is_south_first;
  if (!is_raw(file)) return settings;
  if (!settings.size) settings.size = {sidecar.width, sidecar.height};
  settings.byte_order = settings.byte_order.value_or(ImportSettings::ByteOrder::little);
  using enum ImportSettings::SampleType;
  settings.sample_type =
      settings.sample_type.value_or(file.extension() == "r32" ? float32 : uint16);
  return settings;
}

Result<StoredRaster> open_stored(const LocalFile& file, const ImportSettings& settings,
                                 const Log& log) {
  const std::string extension = file.extension();
  const bool raw = is_raw(file);
  if (!raw && (settings.size || settings.byte_order || settings.sample_type)) {
    return fail(
        "--size, --byte-order and --sample-type are for .r16, .raw and .r32 files; this one has a "
        "header");
  }
  const bool is_xyz = extension == "xyz" || (!raw && raster_driver_for(file.gdal_path) == "XYZ");
  const auto open = raw                                            ? open_raw
                    : is_xyz                                       ? open_xyz
                    : extension == "exr"                           ? open_exr
                    : extension == "ter"                           ? open_terragen
                    : extension == "xml" || extension == "landxml" ? open_tin
                                                                   : open_with_gdal;
  if (settings.encoding && open != open_with_gdal)
    return fail("--encoding is for 8-bit colour images, and this is not one; leave it out");
  return open(file, settings, log);
}

Result<void> place_heightmap(Source& source, const StoredRaster& stored,
                             const std::optional<Sidecar>& sidecar, const ImportSettings& settings,
                             const Log& log) {
  const Result<Crs> crs = parse_crs(sidecar && !sidecar->crs.empty() ? sidecar->crs : settings.crs);
  BERM_TRY(crs);
  if (crs->IsGeographic() != 0)
    return fail("is a heightmap with no place on the globe, so --crs cannot be in degrees");
  source.crs = *crs;
  take_vertical(source.crs);
  convert_to_metres(source.crs);
  source.is_heightmap = !sidecar;
  source.is_designed = true;
  const auto [columns, rows] = std::pair(stored.values.columns, stored.values.rows);
  if (!sidecar) {
    if (!settings.spacing && !stored.cell)
      log("is a heightmap; taking its samples to be 1 m apart (--spacing)");
    if (!settings.z_scale && !settings.encoding && !stored.has_unit && stored.scale == 1)
      log("is a heightmap; taking its values for metres (--z-scale, --z-offset)");
    source.transform = transform_of({}, stored.cell.value_or(settings.spacing.value_or(1)), rows);
    return {};
  }
  BERM_TRY(require_spacing("its sidecar's \"spacing\"", sidecar->spacing));
  if (sidecar->width != columns || sidecar->height != rows) {
    return fail(
        "is {} x {}, and its sidecar is for one of {} x {}; correct the sidecar, or remove it",
        columns, rows, sidecar->width, sidecar->height);
  }
  log("taking its scale and place from its sidecar");
  source.transform = transform_of({sidecar->origin[0], sidecar->origin[1]}, sidecar->spacing, rows);
  return {};
}

Result<Source> open_unnamed(const LocalFile& file, ImportSettings settings, const Log& log) {
  const auto found = find_sidecar(file);
  BERM_TRY(found);
  const std::optional<Sidecar>& sidecar = *found;
  if (sidecar) settings = completed(settings, *sidecar, file);
  Result<StoredRaster> stored = open_stored(file, settings, log);
  BERM_TRY(stored);
  stored->declares_all_voids = stored->declares_all_voids || sidecar;

  Source source{.name = file.name,
                .heights = stored->values,
                .crs = stored->crs,
                .is_designed = stored->is_in_metres,
                .datum = stored->datum,
                .layout = stored->layout};
  if (const std::optional<GeoTransform>& transform = stored->transform) {
    if (settings.flip)
      return fail("has coordinates, which say which way up it is; --flip is for heightmaps");
    source.transform = *transform;
    BERM_TRY(georeference(source, *stored, settings, log));
  } else {
    BERM_TRY(place_heightmap(source, *stored, sidecar, settings, log));
  }
  source.heights = heights_in_metres(*stored, settings, file.name, log);
  if (settings.flip) source.heights = upside_down(source.heights);
  return source;
}

}  // namespace

Vec2 Source::centre_of_pixel(double column, double row) const {
  const GeoTransform& t = transform;
  return {t[0] + (column + 0.5) * t[1] + (row + 0.5) * t[2],
          t[3] + (column + 0.5) * t[4] + (row + 0.5) * t[5]};
}

GeoTransform transform_of(Vec2 south_west_sample, double spacing, int rows) {
  return {south_west_sample.x - spacing / 2,
          spacing,
          0,
          south_west_sample.y + (rows - 0.5) * spacing,
          0,
          -spacing};
}

Result<void> require_size(double columns, double rows) {
  if (columns < 1 || rows < 1)
    return fail("the grid is {:.0f} x {:.0f} samples, which is none", columns, rows);
  if (columns <= max_grid_side && rows <= max_grid_side && columns * rows <= limits::samples)
    return {};
  return fail(ErrorCode::limit,
              "the grid is {:.0f} x {:.0f} samples; the limit is {} a side and {} in all", columns,
              rows, max_grid_side, limits::samples);
}

Result<Source> open_source(const LocalFile& file, const ImportSettings& settings, const Log& log) {
  const Log named = [log, name = file.name](std::string_view line) {
    log(fmt::format("{}: {}", name, line));
  };
  Result<Source> source = open_unnamed(file, settings, named);
  if (!source) return within(file.name, source.error());
  return source;
}

}  // namespace berm
