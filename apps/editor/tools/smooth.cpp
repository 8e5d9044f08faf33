#include "editor/tools/brush_tool.hpp"

namespace berm::editor {
namespace {

class SmoothTool final : public BrushTool {
 public:
  explicit SmoothTool(ToolContext& context)
      : BrushTool(context, {"Smooth", '2', "Drag to soften the ground."}) {}

 private:
  Edit edit_of(const Dab& dab) const override { return Smooth{dab.brush, dab.strength}; }
};

}  // namespace

std::unique_ptr<Tool> smooth_tool(ToolContext& context) {
  return std::make_unique<SmoothTool>(context);
}

}  // namespace berm::editor
