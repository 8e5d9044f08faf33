#pragma once

#include <span>

#include "formats/import/source.hpp"

namespace berm {

/// The file itself, or if it is an archive the rasters in it that may hold heights. Where there are
/// several, `select` chooses among them.
Result<std::vector<LocalFile>> rasters_in(const std::filesystem::path& path,
                                          const std::string& select, const Log& log);

/// The rasters of one archive may be tiles of one ground. If any two cover the same place, they are
/// different things, and the error asks which is meant.
Result<void> require_one_kind(const std::filesystem::path& archive,
                              std::span<const LocalFile> files, std::span<const Source> sources);

}  // namespace berm
