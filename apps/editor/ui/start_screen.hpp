#pragma once

#include "editor/files.hpp"
#include "editor/live_view.hpp"
#include "editor/rig.hpp"
#include "editor/ui/shell.hpp"

namespace berm::editor {

class StartScreen {
 public:
  void show(Shell& shell);

 private:
  /// The world that would be made, behind the panel.
  struct Preview {
    Preview(World made, Messages& messages);

    World world;
    Rig rig;
    std::unique_ptr<LiveView> view;
  };

  WorldSettings settings() const;
  void show_new(Shell& shell);
  void show_preview(Shell& shell);

  std::string preset_ = "alpine";
  int seed_ = 5;
  bool has_foliage_ = true;
  std::string name_;
  std::vector<std::filesystem::path> recent_ = recent_files();
  std::unique_ptr<Preview> preview_;
  std::tuple<std::string, int, bool> previewed_;
};

}  // namespace berm::editor
