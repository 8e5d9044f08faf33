#pragma once

#include <algorithm>
#include <filesystem>
#include <vector>

#include "editor/document.hpp"

namespace berm::editor {

/// The name itself if no file has it; otherwise with "-2", "-3" or so.
std::filesystem::path free_name(const std::filesystem::path& file);

/// Those that are still there, from the newest. The list is in the user's state folder.
std::vector<std::filesystem::path> recent_files();
void note_recent(const std::filesystem::path& file);

/// In lower case.
std::string extension_of(const std::filesystem::path& file);

/// What the editor takes a file for, by its name.
enum class FileUse : std::uint8_t { world, elevation, line, edits, voxels };
FileUse use_of(const std::filesystem::path& file);

/// For a line, edits or voxels. Voxels go at a point.
Plan plan_of_file(const std::filesystem::path& file, Vec3 at);

/// Saves a new world under a free name, and gives that.
Result<std::filesystem::path> save_new(Result<World> world, const std::filesystem::path& file,
                                       const Progress& progress);

/// "line", or failing that "line 2" or so.
template <class Named>
std::string free_name(const std::string& name, const std::vector<Named>& taken) {
  for (int number = 1;; ++number) {
    std::string tried = number == 1 ? name : name + " " + std::to_string(number);
    if (std::ranges::count(taken, tried, &Named::name) == 0) return tried;
  }
}

}  // namespace berm::editor
