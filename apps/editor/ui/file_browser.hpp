#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace berm::editor {

/// A dialog in which to pick a file, or type its name.
class FileBrowser {
 public:
  /// It lists the files with those extensions, in lower case; by default, all that the editor
  /// opens.
  void open(std::string title, std::vector<std::string> extensions = {});
  /// Once a frame. Gives the file when it is chosen.
  std::optional<std::filesystem::path> show();

 private:
  void enter(const std::filesystem::path& folder);
  bool lists(const std::filesystem::path& name) const;

  std::string title_;
  std::vector<std::string> extensions_;
  bool is_opening_ = false;
  std::filesystem::path folder_;
  /// The folders first, each with a slash at its end.
  std::vector<std::string> entries_;
  std::string typed_;
};

}  // namespace berm::editor
