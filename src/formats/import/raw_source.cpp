#include <bit>

#include "base/try.hpp"
#include "formats/import/raw_samples.hpp"

namespace berm {
namespace {

double decode_raw(const std::uint8_t* bytes, const RawSamples& raw) {
  using enum ImportSettings::SampleType;
  const int size = bytes_in(raw.type);
  std::uint64_t bits = 0;
  for (int i = 0; i < size; ++i)
    bits = bits << 8U | bytes[raw.order == ImportSettings::ByteOrder::big ? i : size - 1 - i];
  if (raw.type == float32) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  if (raw.type == float64) return std::bit_cast<double>(bits);
  const bool is_signed = raw.type == int16 || raw.type == int24 || raw.type == int32;
  const std::uint64_t sign = is_signed ? std::uint64_t{1} << (8U * size - 1) : 0;
  return static_cast<double>(static_cast<std::int64_t>((bits ^ sign) - sign));
}

}  // namespace

int bytes_in(ImportSettings::SampleType type) {
  constexpr std::array sizes{1, 2, 2, 3, 3, 4, 4, 4, 8};
  return sizes[static_cast<std::size_t>(type)];
}

bool is_float(ImportSettings::SampleType type) {
  return type == ImportSettings::SampleType::float32 || type == ImportSettings::SampleType::float64;
}

Raster RawSamples::raster() const {
  return {columns, rows, [raw = *this](const Pixels& pixels, std::span<double> out) {
            const std::int64_t size = bytes_in(raw.type);
            std::vector<std::uint8_t> line(pixels.width * size);
            Result<void> status;
            for (int y = pixels.row; y < pixels.row + pixels.height && status; ++y) {
              const std::int64_t first = std::int64_t{y} * raw.columns + pixels.column;
              status = raw.file.read(raw.offset + first * size, line.data(), line.size());
              for (int x = 0; x < pixels.width; ++x)
                out[pixels.index(pixels.column + x, y)] = decode_raw(&line[x * size], raw);
            }
            return status;
          }};
}

bool is_raw(const LocalFile& file) {
  const std::string extension = file.extension();
  VSIStatBufL header;
  return (extension == "r16" || extension == "raw" || extension == "r32") &&
         (VSIStatL(CPLResetExtension(file.gdal_path.c_str(), "hdr"), &header) != 0 ||
          raster_driver_for(file.gdal_path).empty());
}

Result<StoredRaster> open_raw(const LocalFile& file, const ImportSettings& settings,
                              const Log& log) {
  const Result<OpenFile> bytes = open_bytes(file.gdal_path);
  BERM_TRY(bytes);
  const Result<RawSamples> raw = recognise_raw(*bytes, file.extension(), settings);
  BERM_TRY(raw);
  const int size = bytes_in(raw->type);
  const std::string_view order = size == 1                                      ? ""
                                 : raw->order == ImportSettings::ByteOrder::big ? "big-endian "
                                                                                : "little-endian ";
  if (!settings.size || !settings.sample_type || (!settings.byte_order && size > 1)) {
    log(fmt::format("taking it for {} x {} samples of {}{} (--size, --byte-order, --sample-type)",
                    raw->columns, raw->rows, order,
                    ImportSettings::sample_type_names[static_cast<std::size_t>(raw->type)]));
  }
  if (size == 1) log("has 8 bits a sample, so only 256 different heights: slopes will terrace");
  StoredRaster stored{raw->raster(), raw->type == ImportSettings::SampleType::float32};
  stored.layout = fmt::format("{}samples of {} bits", order, 8 * size);
  return stored;
}

}  // namespace berm
