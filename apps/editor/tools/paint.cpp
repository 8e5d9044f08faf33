#include "editor/tools/brush_tool.hpp"

namespace berm::editor {
namespace {

class PaintTool final : public BrushTool {
 public:
  explicit PaintTool(ToolContext& context)
      : BrushTool(context, {"Paint", '6', "Drag to paint. With Shift, paint the first layer."}) {}

  void show(Form& form) override {
    BrushTool::show(form);
    form.choice("Layer", layer_, ground().paint_layers());
  }

 private:
  Edit edit_of(const Dab& dab) const override {
    return Paint{dab.brush, dab.is_inverted ? ground().paint_layers().front() : layer_,
                 dab.strength};
  }

  std::string layer_ = "rock";
};

}  // namespace

std::unique_ptr<Tool> paint_tool(ToolContext& context) {
  return std::make_unique<PaintTool>(context);
}

}  // namespace berm::editor
