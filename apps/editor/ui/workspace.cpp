#include "editor/ui/workspace.hpp"

#include <GLFW/glfw3.h>
#include <fmt/core.h>

#include "editor/ui/style.hpp"

namespace berm::editor {
namespace {

constexpr double phases_a_second = 4;

/// An edit that takes longer, in seconds, gets a bar.
constexpr double long_work = 0.7;

/// In metres.
constexpr double label_distance = 700;

void draw_overlay(const Overlay& overlay, const ViewSettings& shown) {
  const Lens lens(shown);
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const auto place_of = [&](Vec3 point) -> std::optional<ImVec2> {
    const std::optional<Vec2> place = lens.place_of(point);
    if (!place) return std::nullopt;
    return ImVec2(static_cast<float>(place->x) * size.x, static_cast<float>(place->y) * size.y);
  };
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  constexpr ImU32 shadow = IM_COL32(0, 0, 0, 120);
  for (const auto& [colour, width] :
       {std::pair(shadow, lines(0.25F)), std::pair(colours::accent, lines(0.12F))}) {
    for (const std::vector<Vec3>& line : overlay.lines) {
      for (const Vec3 point : line) {
        if (const std::optional<ImVec2> place = place_of(point)) {
          list.PathLineTo(*place);
        } else {
          list.PathStroke(colour, 0, width);
        }
      }
      list.PathStroke(colour, 0, width);
    }
  }
  for (const auto& [at, is_hot] : overlay.handles) {
    const std::optional<ImVec2> place = place_of(at);
    if (!place) continue;
    list.AddCircleFilled(*place, lines(is_hot ? 0.6F : 0.45F), shadow);
    list.AddCircleFilled(*place, lines(is_hot ? 0.48F : 0.33F),
                         is_hot ? IM_COL32_WHITE : colours::accent);
  }
  for (const auto& [at, text, is_fault] : overlay.labels) {
    const std::optional<ImVec2> place = place_of(at);
    if (!place) continue;
    const ImU32 colour = is_fault ? colours::error : IM_COL32(140, 210, 255, 255);
    list.AddNgon(*place, lines(0.7F), colour, 4, lines(0.15F));
    // From afar, words would hide a town.
    if (size_of(at - shown.eye) > label_distance) continue;
    list.AddText({place->x + lines(0.95F), place->y - lines(0.45F)}, shadow, text.c_str());
    list.AddText({place->x + lines(0.9F), place->y - lines(0.5F)}, colour, text.c_str());
  }
}

/// Junctions are of interest only while lines are being laid.
void add_labels(const Workbench& bench, Overlay& overlay) {
  const auto& [junctions, conflicts] = bench.network().findings();
  for (const Junction& junction : junctions) {
    if (bench.tool().card().key == 'C')
      overlay.labels.push_back({junction.position, std::string(name_of(junction.kind))});
  }
  for (const Conflict& conflict : conflicts) {
    overlay.labels.push_back({conflict.position,
                              fmt::format("{} {:.2f} m", name_of(conflict.kind), conflict.amount),
                              true});
  }
}

}  // namespace

Workspace::Workspace(std::unique_ptr<Document> document, Shell& shell)
    : shell_(shell),
      bench_(std::move(document)),
      controls_(bench_),
      live_view_(LiveView::create(bench_.document().world(), shell.messages(), Window::wake)),
      view_{.field_of_view = 50},
      recipe_(bench_.document().ground()) {
  view_.sun = bench_.rig().good_sun();
  aim();
}

bool Workspace::is_busy() const {
  return controls_.is_busy() || bench_.document().status().is_working() || export_.is_working() ||
         bench_.network().is_working();
}

void Workspace::aim() {
  const auto [width, height] = shell_.window().pixels();
  const LiveView::Figures figures = live_view_->figures();
  view_.width = std::max(16, width);
  view_.height = std::max(16, height);
  view_.eye = bench_.rig().eye();
  view_.look = bench_.rig().target();
  view_.is_draft = bench_.document().is_stroking() || bench_.rig().is_riding();
  if (figures.is_animated && animates_.value_or(!figures.is_software))
    view_.phase = static_cast<std::uint64_t>(ImGui::GetTime() * phases_a_second);
  live_view_->show(bench_.document().ground());
  live_view_->aim(view_);
}

void Workspace::show(const std::vector<Event>& events) {
  // What is clicked is what was in the window before this frame.
  for (const Event& event : controls_.handle(events, shown_.value_or(view_))) take_key(event);
  bench_.follow();
  if (const std::optional<LiveView::Frame> frame = live_view_->take()) {
    shell_.window().set_picture(frame->image);
    shown_ = frame->view;
  }
  const std::optional<Pointer> pointer = controls_.pointer(shown_.value_or(view_));
  if (shown_ && !bench_.rig().is_riding()) {
    Overlay overlay;
    // With no pointer, one that meets nothing.
    bench_.tool().outline(pointer.value_or(Pointer{{view_.eye, {0, 0, 1}}, 0}), overlay);
    add_labels(bench_, overlay);
    draw_overlay(overlay, *shown_);
  }
  show_menu();
  if (!bench_.rig().is_riding()) show_panels();
  show_status(pointer);
  export_.show(bench_.document(), view_, shell_.messages());
  aim();
}

void Workspace::take_key(const Event& event) {
  if (event.code == GLFW_KEY_F1) shows_keys_ = !shows_keys_;
  if (event.has_control && event.letter == 'E') export_.open();
  if (!event.has_control && event.letter == 'F') bench_.frame();
  if (!event.has_control && event.letter == 'R') ride();
}

void Workspace::show_menu() {
  if (!ImGui::BeginMainMenuBar()) return;
  if (ImGui::BeginMenu("File")) {
    if (ImGui::MenuItem("New world...", "Ctrl+W")) shell_.close_world();
    if (ImGui::MenuItem("Open or import...", "Ctrl+O"))
      shell_.browse("Open a world, or import elevation");
    if (ImGui::MenuItem("Lay a line or a model from a file..."))
      shell_.browse("Lay a line, a .vox model or a file of edits");
    if (ImGui::MenuItem("Export...", "Ctrl+E")) export_.open();
    if (ImGui::MenuItem("Quit", "Ctrl+Q")) shell_.window().close();
    ImGui::EndMenu();
  }
  if (ImGui::MenuItem("Frame")) bench_.frame();
  if (ImGui::MenuItem(bench_.rig().is_riding() ? "Stop riding" : "Ride")) ride();
  if (ImGui::MenuItem("Keys")) shows_keys_ = !shows_keys_;
  ImGui::EndMainMenuBar();
}

void Workspace::show_panels() {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float tallest = screen.y - lines(4.6F);
  begin_panel("Tools", {lines(0.6F), lines(2.2F)}, {0, 0}, {lines(17.2F), 0}, tallest);
  show_tools(bench_, tool_form_);
  ImGui::End();

  begin_panel("World", {screen.x - lines(0.6F), lines(2.2F)}, {1, 0}, {lines(17.2F), 0}, tallest);
  if (ImGui::CollapsingHeader("Features", ImGuiTreeNodeFlags_DefaultOpen)) features_.show(bench_);
  if (const std::size_t count = bench_.network().findings().conflicts.size();
      count > 0 &&
      ImGui::CollapsingHeader(fmt::format("Conflicts nearby ({})###conflicts", count).c_str(),
                              ImGuiTreeNodeFlags_DefaultOpen))
    show_conflicts(bench_);
  if (ImGui::CollapsingHeader("History", ImGuiTreeNodeFlags_DefaultOpen)) show_history(bench_);
  if (ImGui::CollapsingHeader(
          fmt::format("Log ({})###log", shell_.messages().all().size()).c_str()))
    show_log(bench_, shell_.messages());
  if (ImGui::CollapsingHeader("View")) {
    const LiveView::Figures figures = live_view_->figures();
    bool animates = animates_.value_or(!figures.is_software);
    show_view(view_, animates, figures);
    if (figures.is_animated) animates_ = animates;
  }
  if (ImGui::CollapsingHeader("Recipe")) recipe_.show(shell_, bench_.document());
  ImGui::End();

  if (!shows_keys_) return;
  begin_panel("Keys", {screen.x / 2, screen.y / 2}, {0.5F, 0.5F}, {lines(33), 0}, tallest);
  show_keys(bench_);
  shows_keys_ = !ImGui::Button("Close", {-1, 0});
  ImGui::End();
}

void Workspace::show_status(const std::optional<Pointer>& pointer) {
  const Document::Status status = bench_.document().status();
  if (status.work.empty() || bench_.is_pressed()) idle_at_ = ImGui::GetTime();
  if (ImGui::GetTime() > idle_at_ + long_work && show_progress(status.work, status.done))
    bench_.document().cancel();

  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {lines(0.7F), lines(0.35F)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  begin_panel("Status", {0, screen.y}, {0, 1}, {screen.x, 0});
  ImGui::PopStyleVar(2);
  if (!status.unsaved.empty()) {
    write("Not saved: " + status.unsaved, colours::error);
    ImGui::End();
    return;
  }
  write(bench_.document().is_stroking() || status.is_working() ? "Editing" : "Saved", colours::dim);
  ImGui::SameLine(lines(5));
  write(live_view_->figures().is_settled ? "" : "Drawing", colours::dim);
  if (const std::optional<Vec3> spot =
          pointer ? pointer->on(bench_.document().ground()) : std::nullopt) {
    ImGui::SameLine(lines(10.5F));
    write(fmt::format("{:.1f} east   {:.1f} north   {:.2f} m high", spot->x, spot->y, spot->z));
  }
  const std::string help = bench_.rig().is_riding()
                               ? "Shift is faster.  Esc ends the ride."
                               : "Middle button: orbit    Right: fly    Wheel: zoom    F1: keys";
  ImGui::SameLine(screen.x - ImGui::CalcTextSize(help.c_str()).x - lines(1));
  ImGui::TextDisabled("%s", help.c_str());  // NOLINT(*-vararg)
  ImGui::End();
}

}  // namespace berm::editor
