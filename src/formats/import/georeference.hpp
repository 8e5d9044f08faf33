#pragma once

#include "formats/import/source.hpp"

namespace berm {

/// Gives the source of a file that has coordinates its system, and its transform in metres or
/// degrees. Where `--crs` says what the file's heights are in, `stored` takes that.
Result<void> georeference(Source& source, StoredRaster& stored, const ImportSettings& settings,
                          const Log& log);

/// Makes metres of heights that are in another unit, or downward.
void convert_heights(StoredRaster& stored, std::optional<double> metres, bool is_downward,
                     const Log& log);

/// Refuses heights that are measured from different surfaces, unless the settings say to join them.
Result<void> require_one_datum(std::span<const Source> sources, const ImportSettings& settings);

}  // namespace berm
