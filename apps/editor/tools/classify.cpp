#include <algorithm>

#include "editor/tools/brush_tool.hpp"

namespace berm::editor {
namespace {

class ClassifyTool final : public BrushTool {
 public:
  explicit ClassifyTool(ToolContext& context)
      : BrushTool(context,
                  {"Class", '7',
                   "Drag to set what the ground is made of, for physics. With Shift, soil."},
                  true) {
    for (int index = 0; index < static_cast<int>(GroundClass::formation); ++index)
      names_.emplace_back(name_of(static_cast<GroundClass>(index)));
  }

  void show(Form& form) override {
    BrushTool::show(form);
    form.choice("Class", name_, names_);
  }

 private:
  Edit edit_of(const Dab& dab) const override {
    const auto chosen = static_cast<GroundClass>(std::ranges::find(names_, name_) - names_.begin());
    return Classify{dab.brush, dab.is_inverted ? GroundClass::soil : chosen};
  }

  std::vector<std::string> names_;
  std::string name_ = "gravel";
};

}  // namespace

std::unique_ptr<Tool> classify_tool(ToolContext& context) {
  return std::make_unique<ClassifyTool>(context);
}

}  // namespace berm::editor
