#include <algorithm>

#include "editor/tools/stock.hpp"
#include "editor/tools/tool.hpp"

namespace berm::editor {
namespace {

class ScatterTool final : public Tool {
 public:
  explicit ScatterTool(ToolContext& context)
      : Tool(context, {"Scatter", 'T', "Drag out a rectangle to plant it."}) {}

  void press(const Pointer& pointer) override {
    from_ = pointer.on(ground());
    to_ = from_.value_or(Vec3{});
  }

  void drag(const Pointer& pointer, double /*seconds*/) override {
    to_ = pointer.on(ground()).value_or(to_);
  }

  void release() override {
    const Vec3 from = std::exchange(from_, {}).value_or(to_);
    if (from.x == to_.x || from.y == to_.y) return;
    Scatter scatter{rule_,
                    {{std::min(from.x, to_.x), std::min(from.y, to_.y)},
                     {std::max(from.x, to_.x), std::max(from.y, to_.y)}}};
    if (has_glades_) scatter.rule.clumps = Clumps{16 * rule_.spacing};
    document().edit(card().name, with_type(rule_.type, scatter));
  }

  void abandon() override { from_.reset(); }

  void scale(double /*size*/, double strength) override {
    rule_.spacing = std::clamp(rule_.spacing / strength, spacings.least, spacings.most);
  }

  void outline(const Pointer& pointer, Overlay& overlay) const override {
    if (const std::optional<Vec3> spot = pointer.on(ground())) overlay.handles.push_back({*spot});
    if (!from_) return;
    const Vec2 from = in_plan(*from_);
    overlay.drape(ground(),
                  std::array{from, Vec2{to_.x, from.y}, in_plan(to_), Vec2{from.x, to_.y}, from},
                  to_.z);
  }

  void show(Form& form) override {
    choose_type(form, rule_.type, ground());
    form.number("Spacing", rule_.spacing, spacings);
    form.toggle("With glades", has_glades_);
  }

 private:
  static constexpr Form::Range spacings{1, 100, "%.1f m", true};

  ScatterRule rule_{"pine", 7};
  bool has_glades_ = false;
  std::optional<Vec3> from_;
  Vec3 to_;
};

}  // namespace

std::unique_ptr<Tool> scatter_tool(ToolContext& context) {
  return std::make_unique<ScatterTool>(context);
}

}  // namespace berm::editor
