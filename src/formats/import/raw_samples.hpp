#pragma once

#include "formats/import/source.hpp"

namespace berm {

/// Bare samples, row after row.
struct RawSamples {
  OpenFile file;
  /// Of the first sample, in bytes.
  std::int64_t offset = 0;
  int columns = 0;
  int rows = 0;
  ImportSettings::SampleType type = ImportSettings::SampleType::uint16;
  ImportSettings::ByteOrder order = ImportSettings::ByteOrder::little;

  Raster raster() const;
};

int bytes_in(ImportSettings::SampleType type);
bool is_float(ImportSettings::SampleType type);

/// Finds the shape, the type and the byte order of a file that has no header, as far as the
/// settings leave them open. If two readings are about as good, the error asks.
Result<RawSamples> recognise_raw(const OpenFile& file, const std::string& extension,
                                 const ImportSettings& settings);

}  // namespace berm
