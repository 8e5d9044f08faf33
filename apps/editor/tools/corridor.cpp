#include <algorithm>
#include <map>

#include "editor/files.hpp"
#include "editor/tools/line_design.hpp"
#include "editor/tools/line_heights.hpp"
#include "editor/tools/line_survey.hpp"
#include "editor/tools/snapping.hpp"
#include "editor/tools/tool.hpp"

namespace berm::editor {
namespace {

/// A line with more points, such as one from a file, has handles on those nearest the pointer.
constexpr std::size_t most_handles = 60;

/// Makes a change to a corridor as it stands, and lays it again.
template <class Change>
Plan relaid(const std::string& name, const Fitting& fitting, const Change& change) {
  return [=](const Snapshot& ground) -> Result<std::vector<Edit>> {
    Result<Corridor> corridor = ground.corridor(name);
    if (!corridor) return corridor.error();
    change(*corridor);
    fitting.apply_to(*corridor);
    return std::vector<Edit>{std::move(*corridor)};
  };
}

class CorridorTool final : public Tool {
 public:
  explicit CorridorTool(ToolContext& context)
      : Tool(context,
             {"Corridor", 'C',
              "Click to add points, and drag them. Enter ends the line; Delete removes a point."}) {
  }

  void press(const Pointer& pointer) override {
    unbaked_.forget();
    before_ = ground();
    held_ = handle_under(pointer);
    if (held_) return;
    const std::optional<Vec3> spot = end_under(pointer, *before_);
    if (!spot) return;
    if (is_open()) {
      append(*spot);
      return;
    }
    if (!first_) {
      first_ = spot;
      context().selected.clear();
      return;
    }
    if (pointer.is_on(*first_)) return;
    Corridor line{.name = free_name("line", ground().features()),
                  .points = {*first_, *spot},
                  .curve_radius = 120};
    open_ = context().selected = line.name;
    (fittings_[line.name] = Fitting::automatic()).apply_to(line);
    first_.reset();
    held_ = last_point;
    document().add("Lay " + line.name, just(line));
  }

  void drag(const Pointer& pointer, double seconds) override {
    if (!held_ || !before_ || seconds > 0) return;
    const std::string name = context().selected;
    const std::size_t index = *held_;
    const Result<Corridor> held = before_->corridor(name);
    const bool is_end = !held || index == 0 || index >= held->points.size() - 1;
    const std::optional<Vec3> joint =
        is_end ? snapped_to_line(*before_, pointer, name) : std::nullopt;
    const std::optional<Vec3> to = joint ? joint : pointer.on(before_->surface(Surface::natural));
    if (!to) return;
    has_moved_ = true;
    if (appended_at_) {
      document().revise("Add a point to " + name, ending_at(*to));
      return;
    }
    if (fitting().profile) {
      document().revise("Move a point of " + name, relaid(name, fitting(), [=](Corridor& line) {
                          line.points[std::min(index, line.points.size() - 1)] = *to;
                          if (line.closed && is_end) line.points.front() = line.points.back() = *to;
                        }));
      return;
    }
    document().revise(
        "Move a point of " + name, [=](const Snapshot& world) -> Result<std::vector<Edit>> {
          const Result<Corridor> line = world.corridor(name);
          if (!line) return line.error();
          MovePoint move{name, std::min(index, line->points.size() - 1), in_plan(*to)};
          if (joint && line->levels.empty()) move.height = joint->z;
          return std::vector<Edit>{move};
        });
  }

  void release() override {
    if (has_moved_ && !fitting().profile && fitting().spans) {
      document().add("Find spans",
                     relaid(context().selected, fitting(), [](Corridor& /*line*/) {}));
    }
    abandon();
  }

  void abandon() override {
    held_.reset();
    before_.reset();
    appended_at_.reset();
    has_moved_ = false;
  }

  void confirm() override {
    open_.clear();
    first_.reset();
  }

  void dismiss() override { confirm(); }

  void erase(const Pointer& pointer) override {
    unbaked_.forget();
    if (std::exchange(first_, {})) return;
    const std::optional<std::size_t> index = handle_under(pointer);
    if (!index && !is_open()) return;
    const std::string name = context().selected;
    if (handles(pointer).size() == 2) {
      document().edit("Remove " + name, just(Remove{name}));
      return;
    }
    document().edit(
        "Remove a point of " + name, relaid(name, fitting(), [=](Corridor& line) {
          const std::size_t gone = std::min(index.value_or(last_point), line.points.size() - 1);
          line.points.erase(line.points.begin() + static_cast<std::ptrdiff_t>(gone));
          std::erase_if(line.bends, [&](const Bend& bend) { return bend.point == gone; });
          for (Bend& bend : line.bends) bend.point -= bend.point > gone ? 1 : 0;
        }));
  }

  void outline(const Pointer& pointer, Overlay& overlay) const override {
    std::vector<Vec3> line;
    for (const auto& [index, at] : handles(pointer)) line.push_back(at);
    if (first_) line = {*first_};
    for (const Vec3 at : line) overlay.handles.push_back({at, pointer.is_on(at)});
    const bool is_adding = (first_ || is_open()) && !held_ && !handle_under(pointer);
    const std::optional<Vec3> joint = snapped_to_line(ground(), pointer, is_open() ? open_ : "");
    if (joint && !held_ && !handle_under(pointer)) overlay.handles.push_back({*joint, true});
    if (const std::optional<Vec3> spot = joint ? joint : pointer.on(ground()); spot && is_adding)
      line.push_back(*spot);
    overlay.lines.push_back(line);
  }

  void show(Form& form) override {
    Result<Corridor> line = unbaked_.or_else(context(), &Snapshot::corridor);
    if (!line) return;
    if (const auto height = survey_.show(form, ground(), line->name))
      set_height(line->name, *height);
    if (bool is_adding = is_open(); form.toggle("Add points to " + line->name, is_adding))
      open_ = is_adding ? line->name : "";
    if (!show_design(form, *line, fittings_[line->name])) return;
    unbaked_.keep(*line);
    fitting().apply_to(*line);
    document().revise("Change " + line->name, just(*line));
  }

 private:
  static constexpr std::size_t last_point = SIZE_MAX;

  /// A line that was not drawn here keeps its heights and its spans, until the user says otherwise.
  Fitting fitting() const {
    const auto found = fittings_.find(context().selected);
    return found != fittings_.end() ? found->second : Fitting{};
  }

  /// Whether a click adds to the selected line. It may be on its way still, or have been undone.
  bool is_open() const {
    return !open_.empty() && open_ == context().selected &&
           (document().status().is_working() || ground().corridor(open_));
  }

  /// Where a click would put the end of the line that is being drawn.
  std::optional<Vec3> end_under(const Pointer& pointer, const Snapshot& world) const {
    const std::optional<Vec3> joint = snapped_to_line(world, pointer, is_open() ? open_ : "");
    return joint ? joint : pointer.on(world.surface(Surface::natural));
  }

  void set_height(const std::string& name, Form::Height wanted) {
    unbaked_.forget();
    Fitting& fitting = fittings_[name];
    if (fitting.profile) pin_height(*fitting.profile, wanted);
    document().revise("Set a height of " + name,
                      fitting.profile ? relaid(name, fitting, [](Corridor& /*line*/) {})
                                      : with_height(name, wanted, fitting));
  }

  void append(Vec3 point) {
    held_ = last_point;
    appended_at_ = std::make_shared<std::size_t>(last_point);
    document().add("Add a point to " + open_, ending_at(point));
  }

  /// Puts the point that is being added, whether or not its last place was refused.
  Plan ending_at(Vec3 point) const {
    return relaid(open_, fitting(), [point, index = appended_at_](Corridor& line) {
      *index = std::min(*index, line.points.size());
      line.points.resize(*index);
      line.points.push_back(point);
    });
  }

  /// They stand on the natural ground, where they were clicked, and not down in a tunnel.
  std::vector<std::pair<std::size_t, Vec3>> handles(const Pointer& pointer) const {
    const Snapshot natural = ground().surface(Surface::natural);
    const Result<Corridor> line = natural.corridor(context().selected);
    if (!line) return {};
    const std::vector<Vec3>& points = line->points;
    std::size_t first = 0;
    if (points.size() > most_handles) {
      const Vec2 spot = in_plan(pointer.on(natural).value_or(pointer.ray.origin));
      const std::size_t nearest =
          std::ranges::min_element(points, {},
                                   [&](Vec3 at) { return size_of(in_plan(at) - spot); }) -
          points.begin();
      first = std::clamp(nearest, most_handles / 2, points.size() - most_handles / 2) -
              most_handles / 2;
    }
    std::vector<std::pair<std::size_t, Vec3>> all;
    for (std::size_t index = first; index < std::min(points.size(), first + most_handles);
         ++index) {
      const Vec2 at = in_plan(points[index]);
      all.emplace_back(index, at_height(at, natural.height(at).value_or(points[index].z)));
    }
    return all;
  }

  std::optional<std::size_t> handle_under(const Pointer& pointer) const {
    for (const auto& [index, at] : handles(pointer)) {
      if (pointer.is_on(at)) return index;
    }
    return std::nullopt;
  }

  std::map<std::string, Fitting> fittings_;
  /// The line that clicks add to; or the start of a new one.
  std::string open_;
  std::optional<Vec3> first_;
  std::optional<std::size_t> held_;
  /// Found by the first plan that runs, on the document's thread.
  std::shared_ptr<std::size_t> appended_at_;
  bool has_moved_ = false;
  std::optional<Snapshot> before_;
  LineSurvey survey_;
  Unbaked<Corridor> unbaked_;
};

}  // namespace

std::unique_ptr<Tool> corridor_tool(ToolContext& context) {
  return std::make_unique<CorridorTool>(context);
}

}  // namespace berm::editor
