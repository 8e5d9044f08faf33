#pragma once

#include "editor/live_view.hpp"
#include "editor/ui/shell.hpp"
#include "editor/workbench.hpp"

namespace berm::editor {

/// Each fills a part of the window that has been begun.

void show_tools(Workbench& bench, Form& form);
void show_history(Workbench& bench);
void show_log(Workbench& bench, const Messages& messages);
void show_conflicts(Workbench& bench);
void show_view(ViewSettings& view, bool& animates, const LiveView::Figures& figures);
void show_keys(const Workbench& bench);

class FeaturePanel {
 public:
  void show(Workbench& bench);

 private:
  void show_actions(Workbench& bench, const std::vector<FeatureInfo>& features, std::size_t place);

  /// A city takes too long to list in every frame, so this is kept until the world's hash changes.
  std::vector<FeatureInfo> listed_;
  std::optional<Hash> listed_for_;
  /// The name as it is being typed, and whose it is.
  std::string typed_;
  std::string typed_for_;
};

/// A world's recipe never changes, so other settings make another world.
class RecipePanel {
 public:
  explicit RecipePanel(const Snapshot& ground);

  void show(Shell& shell, const Document& document);

 private:
  std::optional<Recipe> recipe_;
  int seed_;
  bool is_seed_changed_ = false;
};

}  // namespace berm::editor
