#pragma once

#include "editor/network_survey.hpp"
#include "editor/rig.hpp"
#include "editor/tools/tool.hpp"

namespace berm::editor {

/// An open world, with its tools and its camera: all of the editor that needs no window.
class Workbench {
 public:
  explicit Workbench(std::unique_ptr<Document> document);

  Document& document() const { return *document_; }
  Rig& rig() { return rig_; }
  /// Of the ground about the camera's target.
  const NetworkSurvey& network() const { return network_; }

  const std::vector<std::unique_ptr<Tool>>& tools() const { return tools_; }
  Tool& tool() const { return *tool_; }
  /// The tool that has a key, if any has.
  void pick(char key);

  const std::string& selected() const { return context_.selected; }
  /// Also picks the tool for its kind.
  void select(const FeatureInfo& feature);
  void rename(const std::string& name, const std::string& to);

  void press(const Pointer& pointer);
  void drag(const Pointer& pointer, double seconds);
  /// It also ends the stroke of a setting that was being dragged.
  void release();
  bool is_pressed() const { return is_pressed_; }
  /// Cancels the innermost thing: a stroke, a long edit, a ride, or what the tool has begun.
  void escape();

  /// Each does nothing while the button is down.
  void undo();
  void redo();

  /// Along the selected corridor, or else the newest; or ends the ride.
  Result<void> ride();
  /// The selected feature, or else the world's content.
  void frame();
  /// Selects and frames a feature once the edits that are waiting have added one.
  void frame_next_feature() { awaited_ = document_->ground().feature_count(); }
  /// Once a frame.
  void follow();

 private:
  std::unique_ptr<Document> document_;
  ToolContext context_;
  std::vector<std::unique_ptr<Tool>> tools_;
  Tool* tool_ = nullptr;
  Rig rig_;
  NetworkSurvey network_;
  bool is_pressed_ = false;
  /// Its place in the stack.
  std::optional<std::size_t> awaited_;
};

}  // namespace berm::editor
