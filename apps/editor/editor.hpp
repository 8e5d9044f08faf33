#pragma once

#include <filesystem>
#include <optional>

#include <berm/host.hpp>
#include <berm/result.hpp>

namespace berm::editor {

/// Runs until its window is closed. With no file, it shows the start screen. Errors that the user
/// may not have seen by then go to Host::log.
Result<void> run(const std::optional<std::filesystem::path>& file, const Host& host);

}  // namespace berm::editor
