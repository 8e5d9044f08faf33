#pragma once

#include "editor/files.hpp"
#include "editor/ui/shell.hpp"

namespace berm::editor {

class StartScreen {
 public:
  void show(Shell& shell);

 private:
  void show_new(Shell& shell);

  std::string preset_ = "alpine";
  int seed_ = 5;
  bool has_foliage_ = true;
  std::string name_;
  std::vector<std::filesystem::path> recent_ = recent_files();
};

}  // namespace berm::editor
