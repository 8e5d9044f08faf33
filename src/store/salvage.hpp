#pragma once

#include <filesystem>

#include <berm/file.hpp>
#include <berm/result.hpp>

namespace berm {

/// See World::salvage.
Result<Salvaged> salvage_file(const std::filesystem::path& damaged,
                              const std::filesystem::path& copy, const SaveSettings& settings);

}  // namespace berm
