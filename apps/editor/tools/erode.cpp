#include "editor/tools/brush_tool.hpp"

namespace berm::editor {
namespace {

class ErodeTool final : public BrushTool {
 public:
  explicit ErodeTool(ToolContext& context)
      : BrushTool(context,
                  {"Erode", '9', "Drag over a slope to cut channels in it, as rain would."}) {}

  void show(Form& form) override {
    BrushTool::show(form);
    form.number("Slump over", slump_, {10, 90, "%.0f°"});
    form.toggle("Paint rock and dirt", paints_);
  }

 private:
  /// A stroke passes over each place several times.
  Edit edit_of(const Dab& dab) const override {
    return Erode{.brush = dab.brush,
                 .strength = dab.strength / 2,
                 .slump = slump_,
                 .worn = paints_ ? "rock" : "",
                 .deposited = paints_ ? "dirt" : "",
                 .seed = dabs_++};
  }

  double slump_ = Erode{}.slump;
  bool paints_ = false;
  mutable std::uint64_t dabs_ = 0;
};

}  // namespace

std::unique_ptr<Tool> erode_tool(ToolContext& context) {
  return std::make_unique<ErodeTool>(context);
}

}  // namespace berm::editor
