#include "editor/tools/brush_tool.hpp"

namespace berm::editor {
namespace {

class SmoothTool final : public BrushTool {
 public:
  explicit SmoothTool(Desk& desk)
      : BrushTool(desk, {"Smooth", '2', "Drag to soften the ground."}) {}

 private:
  Edit edit_of(const Dab& dab) const override { return Smooth{dab.brush, dab.strength}; }
};

}  // namespace

std::unique_ptr<Tool> smooth_tool(Desk& desk) { return std::make_unique<SmoothTool>(desk); }

}  // namespace berm::editor
