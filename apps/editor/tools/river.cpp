#include "editor/files.hpp"
#include "editor/tools/tool.hpp"
#include "editor/vectors.hpp"

namespace berm::editor {
namespace {

class RiverTool final : public Tool {
 public:
  explicit RiverTool(ToolContext& context)
      : Tool(context, {"River", 'V',
                       "Click from its source to its mouth, then press Enter. After one click, it "
                       "finds its own way."}) {}

  void press(const Pointer& pointer) override {
    if (const std::optional<Vec3> spot = pointer.on(ground())) drawn_.push_back(*spot);
  }

  void confirm() override {
    if (drawn_.empty()) return;
    River river{.name = free_name("river", ground().features()),
                .length = length_,
                .width = {width_, width_},
                .depth = {depth_, depth_}};
    for (const Vec3 point : std::exchange(drawn_, {})) river.points.push_back({in_plan(point)});
    if (river.points.size() == 1) river.from = std::exchange(river.points, {}).front().at;
    context().selected = river.name;
    document().edit("Lay " + river.name, just(river));
  }

  void dismiss() override { drawn_.clear(); }

  void erase(const Pointer& /*pointer*/) override {
    if (!drawn_.empty()) drawn_.pop_back();
  }

  void outline(const Pointer& pointer, Overlay& overlay) const override {
    const std::optional<Vec3> spot = pointer.on(ground());
    if (spot) overlay.ring(ground(), *spot, width_ / 2);
    if (drawn_.empty()) return;
    for (const Vec3 point : drawn_) overlay.handles.push_back({point});
    overlay.lines.push_back(drawn_);
    if (spot) overlay.lines.back().push_back(*spot);
  }

  void show(Form& form) override {
    form.number("Width", width_, {1, 200, "%.1f m", true});
    form.number("Depth", depth_, {0.1, 20, "%.1f m", true});
    form.number("Own way", length_, {100, 50e3, "up to %.0f m", true});
    const std::string& name = context().selected;
    if (!name.empty() && ground().river(name) && form.button("Give these to " + name)) resize(name);
  }

 private:
  /// It keeps its course and its heights.
  void resize(const std::string& name) {
    document().edit(
        "Change " + name,
        [name, width = width_, depth = depth_](const Snapshot& world) -> Result<std::vector<Edit>> {
          Result<River> river = world.river(name);
          if (!river) return river.error();
          for (River::Point& point : river->points) point = {point.at, point.height, width, depth};
          return std::vector<Edit>{*river};
        });
  }

  std::vector<Vec3> drawn_;
  double width_ = 8;
  double depth_ = 1;
  double length_ = River{}.length;
};

}  // namespace

std::unique_ptr<Tool> river_tool(ToolContext& context) {
  return std::make_unique<RiverTool>(context);
}

}  // namespace berm::editor
