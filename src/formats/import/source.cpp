#include "formats/import/source.hpp"

#include <cmath>
#include <limits>

#include <berm/limits.hpp>

#include "base/require.hpp"
#include "base/try.hpp"
#include "formats/sidecar.hpp"

namespace berm {
namespace {

constexpr int max_grid_side = 1 << 22U;
constexpr GIntBig max_sidecar_bytes = 1 << 20U;

Result<std::optional<Sidecar>> find_sidecar(const LocalFile& file) {
  const std::string path = file.gdal_path + ".json";
  VSIStatBufL status;
  GByte* bytes = nullptr;
  vsi_l_offset size = 0;
  if (VSIStatL(path.c_str(), &status) != 0 ||
      VSIIngestFile(nullptr, path.c_str(), &bytes, &size, max_sidecar_bytes) == 0)
    return std::nullopt;
  auto sidecar = parse_sidecar({reinterpret_cast<const char*>(bytes), size});
  VSIFree(bytes);
  if (!sidecar) return within("its sidecar", sidecar.error());
  return sidecar;
}

/// What the user did not set, the sidecar does.
ImportSettings completed(ImportSettings settings, const Sidecar& sidecar, bool raw) {
  settings.z_scale = settings.z_scale.value_or(sidecar.z_scale);
  settings.z_offset = settings.z_offset.value_or(sidecar.z_offset);
  if (!settings.nodata) settings.nodata = sidecar.nodata;
  if (raw && !settings.size) settings.size = {sidecar.width, sidecar.height};
  if (raw && !settings.byte_order) settings.byte_order = ImportSettings::ByteOrder::little;
  return settings;
}

/// The first row is north.
GeoTransform transform_of(Vec2 south_west_sample, double spacing, int rows) {
  return {south_west_sample.x - spacing / 2,
          spacing,
          0,
          south_west_sample.y + (rows - 0.5) * spacing,
          0,
          -spacing};
}

/// Masks no-data, and turns the other values into metres.
class HeightReader {
 public:
  HeightReader(const StoredRaster& stored, const ImportSettings& settings, std::string name,
               Log log)
      : values_(stored.values),
        declared_(as_stored(stored.nodata, stored)),
        given_(as_stored(settings.nodata, stored)),
        guesses_(!stored.nodata && !settings.nodata),
        is_encoded_(settings.encoding.has_value()),
        scale_(stored.scale * settings.z_scale.value_or(1)),
        offset_(stored.offset * settings.z_scale.value_or(1) + settings.z_offset.value_or(0)),
        name_(std::move(name)),
        log_(std::move(log)) {}

  Result<void> operator()(const Pixels& pixels, std::span<double> out) {
    if (const Result<void> read = values_.read(pixels, out); !read)
      return within(name_, read.error());
    for (double& value : out) {
      const double height = value * scale_ + offset_;
      if (value == declared_ || value == given_ || (value <= -9999 && is_undeclared_void(value))) {
        value = std::numeric_limits<double>::quiet_NaN();
      } else if (std::abs(height) > limits::height) {
        return fail(
            ErrorCode::limit,
            "{}: the value {} is a height of {} m, beyond the limit of {} m; give --nodata if it "
            "marks a void, or {}",
            name_, value, height, limits::height,
            is_encoded_ ? "the other --encoding" : "--z-scale");
      } else {
        value = height;
      }
    }
    return {};
  }

 private:
  /// NaN, which equals nothing, if there is no such value.
  static double as_stored(std::optional<double> value, const StoredRaster& stored) {
    constexpr double most = std::numeric_limits<float>::max();
    if (!value) return std::numeric_limits<double>::quiet_NaN();
    return stored.single_precision && std::isfinite(*value)
               ? static_cast<float>(std::clamp(*value, -most, most))
               : *value;
  }

  bool is_undeclared_void(double value) {
    const bool is_no_height = value < -1e30 && std::isfinite(value);
    if (!is_no_height && value != -9999 && value != -32767 && value != -32768 && value != -99999)
      return false;
    const bool is_void = guesses_ || is_no_height;
    if (std::exchange(has_guessed_, true)) return is_void;
    if (guesses_) {
      log_(fmt::format("declares no no-data value; taking {} for one (--nodata names another)",
                       value));
    } else {
      log_(fmt::format("has the value {}, which is not its no-data value; taking it for {}", value,
                       is_void ? "a void" : "a height (--nodata makes it a void)"));
    }
    return is_void;
  }

  Raster values_;
  double declared_;
  double given_;
  bool guesses_;
  bool is_encoded_;
  bool has_guessed_ = false;
  double scale_;
  double offset_;
  std::string name_;
  Log log_;
};

/// The system of a georeferenced file that names none.
Result<Crs> guess_crs(const Source& source, const ImportSettings& settings, const Log& log) {
  Result<Crs> given = parse_crs(settings.crs);
  BERM_TRY(given);
  const GeoTransform& transform = source.transform;
  const double cell = std::hypot(transform[1], transform[4]);
  const Vec2 middle{transform[0] + transform[1] * source.heights.columns / 2,
                    transform[3] + transform[5] * source.heights.rows / 2};
  const bool on_the_globe = middle.x >= -180 && middle.x <= 360 &&
                            std::abs(middle.y) + cell * source.heights.rows / 2 <= 90 + cell;
  const auto is_whole = [](double value) {
    return std::abs(value - std::round(value)) < value * 1e-4;
  };
  const bool in_arc_seconds = cell < 1 && is_whole(cell * 3600) && !is_whole(cell * 1000);
  const bool said_outright =
      !settings.crs.empty() && (given->IsEmpty() || given->IsGeographic() != 0);

  if (!said_outright && on_the_globe && (cell < limits::min_spacing || in_arc_seconds)) {
    log(
        fmt::format("names no coordinate system, and its cell size of {:.6g} looks like degrees; "
                    "taking it for WGS 84 (--crs local means metres)",
                    cell));
    return parse_crs("EPSG:4326");
  }
  if (!settings.crs.empty()) return given;
  const double south = transform[3] + transform[5] * source.heights.rows;
  const bool starts_at_zero =
      std::abs(transform[0]) <= cell && std::min(std::abs(south), std::abs(transform[3])) <= cell;
  if (on_the_globe && cell <= 0.25 && !starts_at_zero) {
    return fail(
        "names no coordinate system, and its cell size of {} could be degrees or metres; give "
        "--crs EPSG:4326 or --crs local",
        cell);
  }
  log("names no coordinate system; taking its coordinates for metres (--crs names one)");
  return given;
}

Result<void> georeference(Source& source, const StoredRaster& stored,
                          const ImportSettings& settings, const Log& log) {
  const GeoTransform& transform = source.transform;
  const double cell_area = std::abs(transform[1] * transform[5] - transform[2] * transform[4]);
  if (!(cell_area > 0) || !std::isfinite(cell_area + transform[0] + transform[3]))
    return fail("its cell size or position is zero or not a number");
  if (source.crs.IsEmpty() && !(stored.is_local && settings.crs.empty())) {
    Result<Crs> crs = guess_crs(source, settings, log);
    BERM_TRY(crs);
    source.crs = *crs;
  }
  const double metres = convert_to_metres(source.crs);
  if (metres == 1 || stored.is_in_metres) return {};
  for (double& term : source.transform) term *= metres;
  log(fmt::format("its coordinates are in units of {:.10g} m; converting them to metres", metres));
  if (!stored.has_unit && !settings.z_scale) {
    log(
        fmt::format("does not say what unit its heights are in; taking them for metres (--z-scale "
                    "{:.10g} if they are like its coordinates)",
                    metres));
  }
  return {};
}

Result<Source> open_unnamed(const LocalFile& file, ImportSettings settings, const Log& log) {
  const auto found = find_sidecar(file);
  BERM_TRY(found);
  const std::optional<Sidecar>& sidecar = *found;
  const bool raw = is_raw(file);
  if (sidecar) settings = completed(settings, *sidecar, raw);
  if (!raw && (settings.size || settings.byte_order))
    return fail("--size and --byte-order are for .r16, .raw and .r32 files; this one has a header");
  const Result<StoredRaster> stored = (raw                 ? open_raw
                                       : is_tin(file.name) ? open_tin
                                                           : open_with_gdal)(file, settings, log);
  BERM_TRY(stored);

  const int rows = stored->values.rows;
  Source source{file.name,
                {stored->values.columns, rows, HeightReader(*stored, settings, file.name, log)},
                {},
                stored->crs};
  if (const std::optional<GeoTransform>& transform = stored->transform) {
    source.transform = *transform;
    BERM_TRY(georeference(source, *stored, settings, log));
    return source;
  }
  const Result<Crs> crs = parse_crs(sidecar && !sidecar->crs.empty() ? sidecar->crs : settings.crs);
  BERM_TRY(crs);
  if (crs->IsGeographic() != 0)
    return fail("is a heightmap with no place on the globe, so --crs cannot be in degrees");
  source.crs = *crs;
  convert_to_metres(source.crs);
  source.is_heightmap = !sidecar;
  if (sidecar) {
    BERM_TRY(require_spacing("its sidecar's \"spacing\"", sidecar->spacing));
    if (sidecar->width != stored->values.columns || sidecar->height != rows) {
      return fail(
          "is {} x {}, and its sidecar is for one of {} x {}; correct the sidecar, or remove it",
          stored->values.columns, rows, sidecar->width, sidecar->height);
    }
    log("taking its scale and place from its sidecar");
    source.transform =
        transform_of({sidecar->origin[0], sidecar->origin[1]}, sidecar->spacing, rows);
  } else {
    if (!settings.spacing) log("is a heightmap; taking its samples to be 1 m apart (--spacing)");
    if (!settings.z_scale && !settings.encoding && !stored->has_unit)
      log("is a heightmap; taking its values for metres (--z-scale, --z-offset)");
    source.transform = transform_of({}, settings.spacing.value_or(1), rows);
  }
  return source;
}

}  // namespace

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
