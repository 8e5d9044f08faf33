#include "editor/files.hpp"
#include "editor/tools/polygon_tool.hpp"

namespace berm::editor {
namespace {

class PlateTool final : public PolygonTool {
 public:
  explicit PlateTool(ToolContext& context)
      : PolygonTool(
            context,
            {"Plate", 'P',
             "Click the corners of a platform, then press Enter. Drag a corner to move it."}) {}

  void show(Form& form) override {
    Result<Plate> plate = unbaked_.or_else(context(), &Snapshot::plate);
    if (!plate) return;
    form.text(plate->name);
    if (!document().is_stroking()) about_ = plate->height;
    const std::array changes{
        form.number("Height", plate->height, {about_ - 20, about_ + 20, "%.2f m"}),
        form.number("Rise east", plate->gradient.x, {-0.2, 0.2, "%.3f"}),
        form.number("Rise north", plate->gradient.y, {-0.2, 0.2, "%.3f"}),
        form.number("Cut slope", plate->cut_slope, {0.1, 5, "1 in %.1f"}),
        form.number("Fill slope", plate->fill_slope, {0.1, 5, "1 in %.1f"}),
        form.number("Reach", plate->reach, {0, 100, "%.0f m"})};
    if (changes == decltype(changes){}) return;
    unbaked_.keep(*plate);
    document().revise("Change " + plate->name, just(*plate));
  }

 private:
  std::vector<Vec3> corners() const override {
    const Result<Plate> plate = ground().plate(context().selected);
    if (!plate) return {};
    const auto there = ground().features({plate->polygon.front(), plate->polygon.front()});
    for (const FeatureInfo& feature : there ? *there : std::vector<FeatureInfo>()) {
      if (feature.name == context().selected) return feature.corners;
    }
    return {};
  }

  void move(std::size_t corner, Vec2 to) override {
    unbaked_.forget();
    const std::string name = context().selected;
    document().revise("Move a corner of " + name,
                      [=](const Snapshot& world) -> Result<std::vector<Edit>> {
                        Result<Plate> plate = world.plate(name);
                        if (!plate) return plate.error();
                        if (corner < plate->polygon.size()) plate->polygon[corner] = to;
                        return std::vector<Edit>{*plate};
                      });
  }

  void create(const std::vector<Vec2>& polygon, double height) override {
    context().selected = free_name("plate", ground().features());
    document().edit("Lay " + context().selected, just(Plate{context().selected, polygon, height}));
  }

  /// The middle of the height's slider, which must not move under the hand.
  double about_ = 0;
  Unbaked<Plate> unbaked_;
};

}  // namespace

std::unique_ptr<Tool> plate_tool(ToolContext& context) {
  return std::make_unique<PlateTool>(context);
}

}  // namespace berm::editor
