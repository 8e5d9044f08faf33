#include "editor/tools/brush_tool.hpp"

namespace berm::editor {
namespace {

class FlattenTool final : public BrushTool {
 public:
  explicit FlattenTool(ToolContext& context)
      : BrushTool(context,
                  {"Flatten", '3', "Drag to level the ground to the height where you began."}) {}

 private:
  Edit edit_of(const Dab& dab) const override {
    return Flatten{dab.brush, dab.start.z, dab.strength};
  }
};

}  // namespace

std::unique_ptr<Tool> flatten_tool(ToolContext& context) {
  return std::make_unique<FlattenTool>(context);
}

}  // namespace berm::editor
