// Terragen's .ter: chunks with four-letter names, the last of which holds signed 16-bit samples,
// south row first.

#include <bit>
#include <cmath>

#include "base/try.hpp"
#include "formats/import/raw_samples.hpp"

namespace berm {
namespace {

/// Every chunk of the format, once, fits in this.
constexpr std::size_t most_header_bytes = 256;

class TerragenHeader {
 public:
  explicit TerragenHeader(std::string_view bytes) : bytes_(bytes) {}

  std::string_view take(std::size_t count) {
    const std::string_view taken = bytes_.substr(std::min(at_, bytes_.size()), count);
    at_ += count;
    return taken;
  }

  std::uint32_t number(std::size_t size) {
    const std::string_view bytes = take(size);
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i)
      value |= std::uint32_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
    return value;
  }

  /// It is padded to four bytes.
  int count() { return static_cast<int>(number(4) & 0xFFFFU); }
  double real() { return std::bit_cast<float>(number(4)); }
  std::size_t position() const { return at_; }

 private:
  std::string_view bytes_;
  std::size_t at_ = 0;
};

}  // namespace

Result<StoredRaster> open_terragen(const LocalFile& file, const ImportSettings& settings,
                                   const Log& log) {
  const Result<OpenFile> opened = open_bytes(file.gdal_path);
  BERM_TRY(opened);
  std::string bytes(std::min<std::size_t>(opened->size, most_header_bytes), '\0');
  BERM_TRY(opened->read(0, bytes.data(), bytes.size()));
  TerragenHeader header(bytes);
  // Leveller's files have the same extension.
  if (header.take(16) != "TERRAGENTERRAIN ") return open_with_gdal(file, settings, log);

  RawSamples raw{.file = *opened, .type = ImportSettings::SampleType::int16};
  Vec3 metres_in_unit{30, 30, 30};
  for (std::string_view chunk = header.take(4); chunk != "ALTW"; chunk = header.take(4)) {
    if (chunk == "SIZE") {
      raw.columns = raw.rows = header.count() + 1;
    } else if (chunk == "XPTS" || chunk == "YPTS") {
      (chunk == "XPTS" ? raw.columns : raw.rows) = header.count();
    } else if (chunk == "SCAL") {
      metres_in_unit = {header.real(), header.real(), header.real()};
    } else if (chunk == "CRAD" || chunk == "CRVM") {
      header.take(4);
    } else {
      return fail(ErrorCode::damaged, "is cut short or damaged: it has no ALTW chunk of heights");
    }
  }
  const auto height_scale = static_cast<std::int16_t>(header.number(2));
  const auto base_height = static_cast<std::int16_t>(header.number(2));
  raw.offset = static_cast<std::int64_t>(header.position());
  BERM_TRY(require_size(raw.columns, raw.rows));
  if (const std::int64_t end = raw.offset + std::int64_t{2} * raw.columns * raw.rows;
      opened->size < end) {
    return fail(ErrorCode::damaged, "is cut short: its header promises {} bytes, and there are {}",
                end, opened->size);
  }
  if (!(metres_in_unit.x > 0 && metres_in_unit.x <= limits::coordinate) ||
      metres_in_unit.x != metres_in_unit.y || !std::isfinite(metres_in_unit.z)) {
    return fail("its scale is {} by {} by {} m; the first two must be the same, and above zero",
                metres_in_unit.x, metres_in_unit.y, metres_in_unit.z);
  }
  return StoredRaster{.values = upside_down(raw.raster()),
                      .scale = height_scale * metres_in_unit.z / 65536,
                      .offset = base_height * metres_in_unit.z,
                      .has_unit = true,
                      .cell = metres_in_unit.x,
                      .declares_all_voids = true};
}

}  // namespace berm
