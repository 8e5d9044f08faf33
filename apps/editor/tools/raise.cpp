#include "editor/tools/brush_tool.hpp"

namespace berm::editor {
namespace {

class RaiseTool final : public BrushTool {
 public:
  explicit RaiseTool(ToolContext& context)
      : BrushTool(context, {"Raise", '1', "Drag to raise the ground. With Shift, lower it."}) {}

 private:
  std::string label(bool is_inverted) const override { return is_inverted ? "Lower" : "Raise"; }

  Edit edit_of(const Dab& dab) const override {
    return Raise{dab.brush, dab.strength * dab.brush.radius * (dab.is_inverted ? -0.08 : 0.08)};
  }
};

}  // namespace

std::unique_ptr<Tool> raise_tool(ToolContext& context) {
  return std::make_unique<RaiseTool>(context);
}

}  // namespace berm::editor
