#include "editor/tools/brush_tool.hpp"

namespace berm::editor {
namespace {

class HoleTool final : public BrushTool {
 public:
  explicit HoleTool(ToolContext& context)
      : BrushTool(context, {"Hole", '8', "Drag to open the ground. With Shift, close it."}, true) {}

 private:
  Edit edit_of(const Dab& dab) const override { return Hole{dab.brush, !dab.is_inverted}; }
};

}  // namespace

std::unique_ptr<Tool> hole_tool(ToolContext& context) {
  return std::make_unique<HoleTool>(context);
}

}  // namespace berm::editor
