#include <algorithm>

#include "editor/files.hpp"
#include "editor/tools/polygon_tool.hpp"

namespace berm::editor {
namespace {

class WaterTool final : public PolygonTool {
 public:
  explicit WaterTool(ToolContext& context)
      : PolygonTool(context, {"Water", 'L', "Click round the shore of a lake, then press Enter."}) {
  }

  void show(Form& form) override {
    show_sea(form);
    const std::vector<std::string> names = names_in(ground().lakes());
    if (!names.empty()) form.choice("Lake", name_, names);
    std::optional<Lake> lake = selected();
    if (!lake) return;
    if (!document().is_stroking()) lake_about_ = lake->level;
    if (form.number("Level", lake->level, {lake_about_ - 20, lake_about_ + 20, "%.2f m"}))
      document().revise("Change " + name_, just(*lake));
    if (form.button("Drain it")) document().edit("Drain " + name_, just(RemoveLake{name_}));
  }

  void outline(const Pointer& pointer, Overlay& overlay) const override {
    PolygonTool::outline(pointer, overlay);
    if (const std::optional<Vec3> spot = pointer.on(ground())) last_height_ = spot->z;
  }

 private:
  void show_sea(Form& form) {
    const std::optional<double> sea = ground().sea_level();
    bool has_sea = sea.has_value();
    if (form.toggle("Sea", has_sea)) {
      document().edit(has_sea ? "Add the sea" : "Drain the sea",
                      just(has_sea ? Sea{last_height_} : Sea{}));
    }
    if (!sea) return;
    double level = *sea;
    if (!document().is_stroking()) sea_about_ = level;
    if (form.number("Sea level", level, {sea_about_ - 50, sea_about_ + 50, "%.1f m"}))
      document().revise("Change the sea", just(Sea{level}));
  }

  std::optional<Lake> selected() const {
    const std::vector<Lake> lakes = ground().lakes();
    const auto found = std::ranges::find(lakes, name_, &Lake::name);
    return found != lakes.end() ? std::optional(*found) : std::nullopt;
  }

  std::vector<Vec3> corners() const override {
    const Lake lake = selected().value_or(Lake{});
    std::vector<Vec3> corners(lake.polygon.size());
    std::ranges::transform(lake.polygon, corners.begin(),
                           [&](Vec2 corner) { return at_height(corner, lake.level); });
    return corners;
  }

  void move(std::size_t corner, Vec2 to) override {
    document().revise("Move a corner of " + name_, [=, name = name_](const Snapshot& world) {
      std::vector<Edit> edits;
      for (Lake& lake : world.lakes()) {
        if (lake.name != name || corner >= lake.polygon.size()) continue;
        lake.polygon[corner] = to;
        edits.emplace_back(std::move(lake));
      }
      return edits;
    });
  }

  /// It fills until it would spill over its rim.
  void create(const std::vector<Vec2>& polygon, double height) override {
    std::vector<Vec2> closed = polygon;
    closed.push_back(polygon.front());
    Overlay rim;
    rim.drape(ground(), closed, height);
    name_ = free_name("lake", ground().lakes());
    document().edit(
        "Fill " + name_,
        just(Lake{name_, polygon, std::ranges::min(rim.lines.front(), {}, &Vec3::z).z}));
  }

  std::string name_;
  /// Of the ground that was last pointed at.
  mutable double last_height_ = 0;
  /// The middles of the sliders, which must not move under the hand.
  double sea_about_ = 0;
  double lake_about_ = 0;
};

}  // namespace

std::unique_ptr<Tool> water_tool(ToolContext& context) {
  return std::make_unique<WaterTool>(context);
}

}  // namespace berm::editor
