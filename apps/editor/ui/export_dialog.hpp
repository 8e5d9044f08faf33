#pragma once

#include <berm/export.hpp>
#include <berm/viewport.hpp>

#include "editor/document.hpp"
#include "editor/task.hpp"

namespace berm::editor {

class ExportDialog {
 public:
  void open() { is_opening_ = true; }
  /// Once a frame. A .png is a picture of `view`.
  void show(const Document& document, const ViewSettings& view, Messages& messages);
  bool is_working() const { return task_.has_value(); }

 private:
  void show_settings(const Document& document, const ViewSettings& view);

  bool is_opening_ = false;
  std::size_t format_ = 0;
  std::string name_;
  bool is_about_camera_ = false;
  double side_ = 1000;
  std::optional<Task<Result<std::string>>> task_;
};

}  // namespace berm::editor
