#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace berm::editor {

/// A dialog in which to pick a file, or type its name.
class FileBrowser {
 public:
  void open(std::string title);
  /// Once a frame. Gives the file when it is chosen.
  std::optional<std::filesystem::path> show();

 private:
  void enter(const std::filesystem::path& folder);

  std::string title_;
  bool is_opening_ = false;
  std::filesystem::path folder_;
  /// The folders first, each with a slash at its end.
  std::vector<std::string> entries_;
  std::string typed_;
};

}  // namespace berm::editor
