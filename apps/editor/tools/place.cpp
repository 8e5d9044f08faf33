#include <algorithm>

#include "editor/tools/stock.hpp"
#include "editor/tools/tool.hpp"

namespace berm::editor {
namespace {

class PlaceTool final : public Tool {
 public:
  explicit PlaceTool(ToolContext& context)
      : Tool(context, {"Place", 'O', "Click to place one tree or object."}) {}

  void press(const Pointer& pointer) override {
    const std::optional<Vec3> spot = pointer.on(ground());
    if (!spot) return;
    document().add("Place " + type_,
                   with_type(type_, Place{type_,
                                          {{.at = in_plan(*spot),
                                            .heading = heading_,
                                            .scale = {scale_, scale_, scale_}}}}));
  }

  void scale(double size, double /*strength*/) override {
    scale_ = std::clamp(scale_ * size, scales.least, scales.most);
  }

  void outline(const Pointer& pointer, Overlay& overlay) const override {
    if (const std::optional<Vec3> spot = pointer.on(ground()))
      overlay.ring(ground(), *spot, 2 * scale_);
  }

  void show(Form& form) override {
    choose_type(form, type_, ground());
    form.number("Scale", scale_, scales);
    form.number("Heading", heading_, {0, 360, "%.0f°"});
  }

 private:
  static constexpr Form::Range scales{0.2, 5, "%.2f", true};

  std::string type_ = "beech";
  double scale_ = 1;
  double heading_ = 0;
};

}  // namespace

std::unique_ptr<Tool> place_tool(ToolContext& context) {
  return std::make_unique<PlaceTool>(context);
}

}  // namespace berm::editor
