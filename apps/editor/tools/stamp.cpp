#include "editor/tools/brush_tool.hpp"

namespace berm::editor {
namespace {

class StampTool final : public BrushTool {
 public:
  explicit StampTool(ToolContext& context)
      : BrushTool(context, {"Roughen", '5', "Drag to stamp noise into the ground."}) {}

  void show(Form& form) override {
    BrushTool::show(form);
    form.number("Grain", grain_, {0.1, 3});
    form.toggle("Sharp crests", is_ridged_);
  }

 private:
  Edit edit_of(const Dab& dab) const override {
    const double wavelength = grain_ * dab.brush.radius;
    return Stamp{dab.brush, Noise{is_ridged_ ? Noise::Shape::ridged : Noise::Shape::fbm, wavelength,
                                  0.08 * wavelength * dab.strength, 4}};
  }

  /// In radii.
  double grain_ = 0.8;
  bool is_ridged_ = false;
};

}  // namespace

std::unique_ptr<Tool> stamp_tool(ToolContext& context) {
  return std::make_unique<StampTool>(context);
}

}  // namespace berm::editor
