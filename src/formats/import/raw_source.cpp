#include <algorithm>
#include <bit>
#include <cmath>

#include <cpl_vsi.h>

#include "base/spelling.hpp"
#include "base/try.hpp"
#include "formats/import/source.hpp"

namespace berm {
namespace {

using ByteOrder = ImportSettings::ByteOrder;

/// Bare samples, row after row: unsigned integers of one or two bytes, or floats of four.
struct RawSamples {
  std::shared_ptr<VSILFILE> file;
  int columns = 0;
  int rows = 0;
  int sample_bytes = 0;
  ByteOrder order = ByteOrder::little;

  double decode(const std::uint8_t* bytes) const {
    std::uint32_t bits = 0;
    for (int i = 0; i < sample_bytes; ++i)
      bits = bits << 8U | bytes[order == ByteOrder::big ? i : sample_bytes - 1 - i];
    return sample_bytes == 4 ? std::bit_cast<float>(bits) : static_cast<double>(bits);
  }

  Result<void> operator()(const Pixels& pixels, std::span<double> out) const {
    std::vector<std::uint8_t> line(static_cast<std::size_t>(pixels.width) * sample_bytes);
    for (int y = pixels.row; y < pixels.row + pixels.height; ++y) {
      const vsi_l_offset start =
          (static_cast<vsi_l_offset>(y) * columns + pixels.column) * sample_bytes;
      if (VSIFSeekL(file.get(), start, SEEK_SET) != 0 ||
          VSIFReadL(line.data(), line.size(), 1, file.get()) != 1) {
        return fail(ErrorCode::damaged, "cannot be read: it is cut short or damaged");
      }
      for (int x = 0; x < pixels.width; ++x) {
        out[pixels.index(pixels.column + x, y)] =
            decode(&line[static_cast<std::size_t>(x) * sample_bytes]);
      }
    }
    return {};
  }
};

/// A .raw file may have samples of any width: its length decides, with 16 bits tried first.
Result<void> find_shape(RawSamples& raw, const std::string& extension, std::int64_t bytes,
                        const ImportSettings& settings, const Log& log) {
  const std::vector<int> widths = extension == "r32"   ? std::vector{4}
                                  : extension == "r16" ? std::vector{2}
                                                       : std::vector{2, 1, 4};
  for (const int width : widths) {
    const auto side = std::llround(std::sqrt(static_cast<double>(bytes) / width));
    const std::int64_t columns = settings.size ? (*settings.size)[0] : side;
    const std::int64_t rows = settings.size ? (*settings.size)[1] : side;
    BERM_TRY(require_size(static_cast<double>(columns), static_cast<double>(rows)));
    if (columns * rows * width != bytes) continue;
    raw.columns = static_cast<int>(columns);
    raw.rows = static_cast<int>(rows);
    raw.sample_bytes = width;
    if (!settings.size || width != widths.front()) {
      log(fmt::format("taking it for {} x {} samples of {} bits (--size)", columns, rows,
                      8 * width));
    }
    if (width == 1) log("has 8 bits a sample, so only 256 different heights: slopes will terrace");
    return {};
  }
  if (!settings.size) {
    return fail(
        "its {} bytes are not a square of {}-bit samples; it is cut short, or needs --size WxH",
        bytes, 8 * widths.front());
  }
  const auto [columns, rows] = *settings.size;
  return fail("has {} bytes, but {} x {} samples of {} bits take {}; check --size", bytes, columns,
              rows, 8 * widths.front(), std::int64_t{columns} * rows * widths.front());
}

/// The steps between neighbours in some rows. Floats in the wrong order are also wild in size.
Result<double> roughness(const RawSamples& raw) {
  constexpr int sampled_rows = 64;
  constexpr double wild = 1e6;
  std::vector<double> line(raw.columns);
  double total = 0;
  double above = 0;
  for (int y = 0; y < raw.rows; y += std::max(1, raw.rows / sampled_rows)) {
    BERM_TRY(raw({0, y, raw.columns, 1}, line));
    double previous = y == 0 ? line.front() : above;
    for (const double value : line) {
      const bool is_tiny = value != 0 && std::abs(value) < 1e-12;
      const double step = std::abs(value - std::exchange(previous, value));
      total += is_tiny ? wild : std::isnan(step) ? 0 : std::min(step, wild);
    }
    above = line.front();
  }
  return total;
}

Result<ByteOrder> smoother_order(RawSamples raw) {
  raw.order = ByteOrder::little;
  const Result<double> little = roughness(raw);
  BERM_TRY(little);
  raw.order = ByteOrder::big;
  const Result<double> big = roughness(raw);
  BERM_TRY(big);
  return *big < *little ? ByteOrder::big : ByteOrder::little;
}

}  // namespace

Result<StoredRaster> open_raw(const LocalFile& file, const ImportSettings& settings,
                              const Log& log) {
  if (settings.encoding)
    return fail("--encoding is for 8-bit colour images, and this is not one; leave it out");
  VSIStatBufL status;
  VSILFILE* handle = VSIStatL(file.gdal_path.c_str(), &status) == 0
                         ? VSIFOpenL(file.gdal_path.c_str(), "rb")
                         : nullptr;
  if (handle == nullptr) return fail(ErrorCode::io, "cannot be opened");
  RawSamples raw{{handle, VSIFCloseL}};
  BERM_TRY(find_shape(raw, lowercase(CPLGetExtension(file.name.c_str())), status.st_size, settings,
                      log));
  if (settings.byte_order) {
    raw.order = *settings.byte_order;
  } else if (raw.sample_bytes > 1) {
    const Result<ByteOrder> order = smoother_order(raw);
    BERM_TRY(order);
    raw.order = *order;
    log(fmt::format("taking it for {}-endian, which gives the smoother ground (--byte-order)",
                    raw.order == ByteOrder::big ? "big" : "little"));
  }
  return StoredRaster{{raw.columns, raw.rows, raw}, raw.sample_bytes == 4};
}

}  // namespace berm
