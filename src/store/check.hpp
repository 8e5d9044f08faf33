#pragma once

#include <filesystem>

#include <berm/file.hpp>
#include <berm/result.hpp>

namespace berm {

/// See World::check. It fails only if the file cannot be opened as a world at all.
Result<CheckReport> check_file(const std::filesystem::path& path, const Progress& progress);

}  // namespace berm
