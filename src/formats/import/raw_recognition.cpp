// A RAW file's length allows only a few shapes and widths of sample. Each of those is read in both
// byte orders, and the right reading is the one that looks like ground: its neighbours are far more
// alike than its samples at large. Whether whole numbers have a sign shows in where the ground
// passes smoothly, through zero or through the middle of their range.

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "formats/import/raw_samples.hpp"

namespace berm {
namespace {

using SampleType = ImportSettings::SampleType;
using ByteOrder = ImportSettings::ByteOrder;

/// One reading is plainly better than another if its roughness is under this share of the other's.
constexpr double clear_margin = 0.6;

std::string_view name_of_type(SampleType type) {
  return ImportSettings::sample_type_names[static_cast<std::size_t>(type)];
}

/// How many values a whole number of a type can have.
double values_in(SampleType type) { return std::ldexp(1, 8 * bytes_in(type)); }

struct Reading {
  RawSamples raw;
  /// The mean step between neighbours.
  double step = 0;
  /// The same, over the mean difference between any two samples: about 1 for noise.
  double roughness = 0;
  /// Whether the other byte order is as likely, as when every other byte is zero.
  bool is_order_open = false;
};

/// The bytes of anything else make floats of wild sizes.
bool are_sane_floats(std::span<const double> values) {
  const auto wild = std::ranges::count_if(values, [](double value) {
    return value != 0 && (std::abs(value) < 1e-12 || std::abs(value) > 1e7);
  });
  return wild <= std::ssize(values) / 20;
}

/// From pairs of rows all through the file.
Result<Reading> measure(const RawSamples& raw) {
  constexpr int sampled_rows = 64;
  const int width = std::min(raw.columns, 4096);
  const int depth = std::min(raw.rows, 2);
  const Raster raster = raw.raster();
  std::vector<double> values;
  for (int y = 0; y + depth <= raw.rows; y += std::max(1, raw.rows / sampled_rows)) {
    const Pixels pixels{(raw.columns - width) / 2, y, width, depth};
    values.resize(values.size() + pixels.size());
    BERM_TRY(raster.read(pixels, std::span(values).last(pixels.size())));
  }
  const bool floats = is_float(raw.type);
  std::ranges::replace_if(values, [](double value) { return std::abs(value) > 1e30; }, NAN);
  const auto known = std::ranges::count_if(values, [](double value) { return !std::isnan(value); });
  if (floats && (known == 0 || !are_sane_floats(values))) return Reading{raw, HUGE_VAL, HUGE_VAL};

  // Whole numbers are compared round their range, which gives the same with a sign and without.
  const auto mean_difference = [&](const auto& other_of) {
    double sum = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const double difference = values[i] - values[other_of(i)];
      if (std::isnan(difference)) continue;
      sum += std::abs(floats ? difference : std::remainder(difference, values_in(raw.type)));
    }
    return sum / static_cast<double>(values.size());
  };
  const std::size_t row = width;
  const double along = mean_difference([&](std::size_t i) { return i % row > 0 ? i - 1 : i; });
  const double down =
      mean_difference([&](std::size_t i) { return i - i / row % depth * row; }) * depth;
  const double any = mean_difference(
      [&](std::size_t i) { return (i * 2'654'435'761U + values.size() / 2) % values.size(); });
  return Reading{raw, (along + down) / 2, any > 0 ? (along + down) / 2 / any : 0};
}

/// Little-endian is usual, so the other order has to be plainly better.
Result<Reading> in_better_order(RawSamples raw, std::optional<ByteOrder> given) {
  raw.order = given.value_or(ByteOrder::little);
  Result<Reading> little = measure(raw);
  if (!little || given || bytes_in(raw.type) == 1) return little;
  raw.order = ByteOrder::big;
  Result<Reading> big = measure(raw);
  if (!big || big->roughness < clear_margin * little->roughness) return big;
  if (little->roughness < clear_margin * big->roughness || big->step >= clear_margin * little->step)
    return little;
  little->is_order_open = true;
  return little;
}

/// With no rows if the file's length does not fit.
RawSamples shaped(const OpenFile& file, SampleType type, const ImportSettings& settings) {
  const std::int64_t samples = file.size / bytes_in(type);
  const auto side = static_cast<int>(std::lround(std::sqrt(static_cast<double>(samples))));
  const auto [columns, rows] = settings.size.value_or(std::array{side, side});
  const bool fits = std::int64_t{columns} * rows == samples && file.size % bytes_in(type) == 0;
  return {file, 0, columns, fits ? rows : 0, type};
}

std::string option_for(const RawSamples& raw) {
  return fmt::format("--sample-type {} for {} x {} samples", name_of_type(raw.type), raw.columns,
                     raw.rows);
}

Error wrong_length(const OpenFile& file, SampleType type, const ImportSettings& settings) {
  std::string others;
  for (const SampleType other : {SampleType::uint8, SampleType::uint16, SampleType::uint24,
                                 SampleType::float32, SampleType::float64}) {
    if (const RawSamples raw = shaped(file, other, settings); raw.rows > 0)
      others += ", or " + option_for(raw);
  }
  const int bits = 8 * bytes_in(type);
  if (!settings.size) {
    return fail(
        "its {} bytes are not a square of {}-bit samples; it is cut short, or needs --size WxH{}",
        file.size, bits, others);
  }
  const auto [columns, rows] = *settings.size;
  return fail("has {} bytes, but {} x {} samples of {} bits take {}; give another --size{}",
              file.size, columns, rows, bits, std::int64_t{columns} * rows * bytes_in(type),
              others);
}

/// Where a raster of whole numbers, read without a sign, goes from one half of their range to the
/// other.
struct Crossings {
  explicit Crossings(const Reading& reading)
      : range(values_in(reading.raw.type)), gentle(std::max(256.0, 8 * reading.step)) {}

  void add(double a, double b) {
    if ((a < range / 2) == (b < range / 2)) return;
    const double step = std::abs(a - b);
    if (step <= gentle) ++through_middle;
    if (range - step <= gentle) ++through_zero;
    // The greatest value may mark voids among low ground.
    if (step > range * 3 / 4 && std::max(a, b) != range - 1) ++far;
  }

  double range;
  double gentle;
  std::int64_t through_middle = 0;
  std::int64_t through_zero = 0;
  std::int64_t far = 0;
};

Result<SampleType> with_or_without_sign(const Reading& reading, const Progress& progress) {
  const RawSamples& raw = reading.raw;
  Crossings crossings(reading);
  double lowest = HUGE_VAL;
  bool has_depths = false;
  std::vector<double> above;
  const Raster raster = raw.raster();
  BERM_TRY(raster.for_each_row(raster.all(), [&](int y, std::span<double> row) {
    for (std::size_t x = 0; x < row.size(); ++x) {
      if (x > 0) crossings.add(row[x], row[x - 1]);
      if (y > 0) crossings.add(row[x], above[x]);
      lowest = std::min(lowest, row[x]);
      has_depths = has_depths || (row[x] > crossings.range * 3 / 4 && row[x] < crossings.range - 1);
    }
    above.assign(row.begin(), row.end());
    return y % 256 == 0 ? report(progress, 0) : Result<void>();
  }));
  const SampleType with_sign =
      raw.type == SampleType::uint16 ? SampleType::int16 : SampleType::int24;
  if (!has_depths) return raw.type;
  if (crossings.through_middle == 0 && 2 * crossings.through_zero > crossings.far) return with_sign;
  const bool may_be_a_sea_bed = lowest > crossings.range * 5 / 6;
  if (crossings.through_middle >= crossings.far && !may_be_a_sea_bed) return raw.type;
  return fail(
      "its samples may have a sign or not; give --sample-type {} if some are below zero, or else "
      "--sample-type {}",
      name_of_type(with_sign), name_of_type(raw.type));
}

std::vector<SampleType> types_to_try(const std::string& extension, const ImportSettings& settings) {
  using enum SampleType;
  if (settings.sample_type) return {*settings.sample_type};
  if (extension == "r16") return {uint16};
  if (extension == "r32") return {float32};
  return {uint16, uint8, uint24, float32, uint32, float64};
}

Error ask_for_type(std::span<const Reading> readings) {
  std::string options;
  for (const Reading& reading : readings) options += option_for(reading.raw) + ", ";
  return fail("its samples cannot be recognised; give {}or --size WxH if it is not square",
              options);
}

}  // namespace

Result<RawSamples> recognise_raw(const OpenFile& file, const std::string& extension,
                                 const ImportSettings& settings) {
  if (settings.size) BERM_TRY(require_size((*settings.size)[0], (*settings.size)[1]));
  const std::vector<SampleType> types = types_to_try(extension, settings);
  std::vector<Reading> readings;
  for (const SampleType type : types) {
    const RawSamples raw = shaped(file, type, settings);
    // Floats are as smooth when they are read as whole numbers.
    const bool are_floats = std::ranges::any_of(readings, [](const Reading& reading) {
      return is_float(reading.raw.type) && std::isfinite(reading.roughness);
    });
    if (raw.rows == 0 || (type == SampleType::uint32 && are_floats)) continue;
    BERM_TRY(require_size(raw.columns, raw.rows));
    const Result<Reading> reading = in_better_order(raw, settings.byte_order);
    BERM_TRY(reading);
    readings.push_back(*reading);
  }
  if (readings.empty()) return wrong_length(file, types.front(), settings);

  std::ranges::stable_sort(readings, {}, &Reading::roughness);
  const Reading& best = readings.front();
  const bool is_noise = best.roughness > 0.7 && best.raw.raster().all().size() >= 256;
  const bool has_rival =
      readings.size() > 1 && !(best.roughness < clear_margin * readings[1].roughness);
  // An oblong of narrower samples looks like a square of 32-bit whole numbers.
  if (!settings.sample_type &&
      (std::isinf(best.roughness) ||
       (types.size() > 1 && (is_noise || has_rival || best.raw.type == SampleType::uint32)))) {
    if (types.size() == 1) {
      return fail(
          "its samples are not floats; give --sample-type int32 or uint32, or another --size");
    }
    return ask_for_type(readings);
  }
  if (best.is_order_open) {
    return fail(
        "is as smooth in one byte order as in the other; give --byte-order little, as most "
        "programs write, or --byte-order big");
  }
  RawSamples raw = best.raw;
  if (!settings.sample_type && (raw.type == SampleType::uint16 || raw.type == SampleType::uint24)) {
    const Result<SampleType> type = with_or_without_sign(best, settings.progress);
    BERM_TRY(type);
    raw.type = *type;
  }
  return raw;
}

}  // namespace berm
