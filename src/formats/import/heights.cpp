#include "formats/import/heights.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <berm/limits.hpp>

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "formats/import/undeclared_voids.hpp"

namespace berm {
namespace {

constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

/// Programs that hold floats mark a void with one of the largest.
constexpr double least_float_marker = 1e30;

double as_stored(std::optional<double> value, const StoredRaster& stored) {
  constexpr double most = std::numeric_limits<float>::max();
  if (!value) return no_value;
  return stored.single_precision && std::isfinite(*value)
             ? static_cast<float>(std::clamp(*value, -most, most))
             : *value;
}

Raster without_declared_voids(const StoredRaster& stored, const ImportSettings& settings) {
  Raster values = stored.values;
  values.read = [read = values.read, progress = settings.progress,
                 declared = as_stored(stored.nodata, stored),
                 given = as_stored(settings.nodata, stored)](
                    const Pixels& pixels, std::span<double> out) -> Result<void> {
    BERM_TRY(report(progress, 0));
    BERM_TRY(read(pixels, out));
    for (double& value : out) {
      if (value == declared || value == given || std::abs(value) > least_float_marker)
        value = no_value;
    }
    return {};
  };
  return values;
}

}  // namespace

Raster heights_in_metres(const StoredRaster& stored, const ImportSettings& settings,
                         const std::string& name, const Log& log) {
  const double scale = stored.scale * settings.z_scale.value_or(1);
  const double offset =
      stored.offset * settings.z_scale.value_or(1) + settings.z_offset.value_or(0);
  const bool is_encoded = settings.encoding.has_value();
  Raster heights = without_declared_voids(stored, settings);
  if (!stored.declares_all_voids && !std::isnan(settings.nodata.value_or(0))) {
    const bool is_surveyed = stored.transform || is_encoded;
    heights = without_undeclared_voids(
        heights, is_surveyed ? std::optional(std::abs(scale)) : std::nullopt, log);
  }
  heights.read = [=, read = heights.read](const Pixels& pixels,
                                          std::span<double> out) -> Result<void> {
    if (const Result<void> values = read(pixels, out); !values) return within(name, values.error());
    for (double& value : out) {
      const double height = value * scale + offset;
      if (std::abs(height) > limits::height) {
        return fail(
            ErrorCode::limit,
            "{}: the value {} is a height of {} m, beyond the limit of {} m; give --nodata if it "
            "marks a void, or {}",
            name, value, height, limits::height, is_encoded ? "the other --encoding" : "--z-scale");
      }
      value = height;
    }
    return {};
  };
  return heights;
}

}  // namespace berm
