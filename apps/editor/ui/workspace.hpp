#pragma once

#include "editor/ui/controls.hpp"
#include "editor/ui/export_dialog.hpp"
#include "editor/ui/panel_form.hpp"
#include "editor/ui/panels.hpp"

namespace berm::editor {

/// The window while a world is open.
class Workspace {
 public:
  Workspace(std::unique_ptr<Document> document, Shell& shell);

  Workbench& bench() { return bench_; }
  void show(const std::vector<Event>& events);
  /// Whether the next frame should come soon, even if nothing happens.
  bool is_busy() const;
  bool is_software() const { return live_view_->figures().is_software; }

 private:
  void aim();
  void take_key(const Event& event);
  void ride() { shell_.messages().succeeded(bench_.ride()); }
  void show_menu();
  void show_panels();
  void show_status(const std::optional<Pointer>& pointer);

  Shell& shell_;
  Workbench bench_;
  Controls controls_;
  std::unique_ptr<LiveView> live_view_;
  ViewSettings view_;
  /// Of the picture in the window.
  std::optional<ViewSettings> shown_;
  std::optional<bool> animates_;
  bool shows_keys_ = false;
  double idle_at_ = 0;
  PanelForm tool_form_;
  FeaturePanel features_;
  RecipePanel recipe_;
  ExportDialog export_;
};

}  // namespace berm::editor
