#include "editor/tools/brush_tool.hpp"

namespace berm::editor {
namespace {

class RampTool final : public BrushTool {
 public:
  explicit RampTool(ToolContext& context)
      : BrushTool(context, {"Ramp", '4', "Drag from one end of an even slope to the other."}) {
    BrushTool::scale(0.5, 2);
  }

  void press(const Pointer& pointer) override {
    from_ = spot_of(pointer);
    to_ = from_.value_or(Vec3{});
  }

  void drag(const Pointer& pointer, double /*seconds*/) override {
    to_ = spot_of(pointer).value_or(to_);
  }

  void release() override {
    if (from_ && in_plan(*from_) != in_plan(to_))
      document().edit(card().name, just(edit_of(dab_at({}, {}))));
    abandon();
  }

  void abandon() override { from_.reset(); }

  void outline(const Pointer& pointer, Overlay& overlay) const override {
    BrushTool::outline(pointer, overlay);
    if (!from_) return;
    overlay.lines.push_back({*from_, to_});
    overlay.handles = {{*from_}, {to_}};
  }

 private:
  Edit edit_of(const Dab& dab) const override {
    return Ramp{from_.value_or(to_), to_, dab.brush.radius, dab.brush.hardness, dab.strength};
  }

  std::optional<Vec3> from_;
  Vec3 to_;
};

}  // namespace

std::unique_ptr<Tool> ramp_tool(ToolContext& context) {
  return std::make_unique<RampTool>(context);
}

}  // namespace berm::editor
