#include "editor/ui/start_screen.hpp"

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "editor/ui/style.hpp"

namespace berm::editor {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 5> presets{
    {{"alpine", "Endless mountains and valleys."},
     {"hills", "Endless rolling country."},
     {"rooms", "Clearings and paths, to play in."},
     {"flat", "A plain to sculpt."},
     {"blocks", "No ground at all: build with blocks."}}};

}  // namespace

StartScreen::Preview::Preview(World made, Messages& messages)
    : world(std::move(made)), view(LiveView::create(world, messages, Window::wake)) {
  rig.frame(world.snapshot());
}

WorldSettings StartScreen::settings() const {
  Result<Recipe> recipe = preset(preset_);
  if (recipe && has_foliage_) recipe = with_foliage(*recipe);
  return {recipe, static_cast<std::uint64_t>(seed_)};
}

void StartScreen::show_new(Shell& shell) {
  const float width =
      (ImGui::GetContentRegionAvail().x + ImGui::GetStyle().ItemSpacing.x) / presets.size() -
      ImGui::GetStyle().ItemSpacing.x;
  const char* about = "";
  for (const auto& [name, description] : presets) {
    if (name != presets.front().first) ImGui::SameLine();
    if (lit_button(name, preset_ == name, width)) preset_ = name;
    if (preset_ == name) about = description;
  }
  write(about, colours::dim);
  const bool has_ground = preset_ != "blocks";
  ImGui::BeginDisabled(!has_ground);
  ImGui::SetNextItemWidth(lines(9));
  ImGui::InputInt("Seed", &seed_);
  ImGui::SameLine(lines(15));
  ImGui::Checkbox("Woods, bushes and boulders", &has_foliage_);
  ImGui::EndDisabled();
  const std::string usual =
      free_name(std::filesystem::path(has_ground ? fmt::format("{}-{}.berm", preset_, seed_)
                                                 : "blocks.berm"))
          .string();
  ImGui::SetNextItemWidth(-lines(9));
  const bool is_entered = ImGui::InputTextWithHint("##file", usual.c_str(), &name_,
                                                   ImGuiInputTextFlags_EnterReturnsTrue);
  ImGui::SameLine();
  if (!lit_button("Create", true, -1) && !is_entered) return;
  const std::string file =
      name_.empty() ? usual : name_ + (name_.ends_with(".berm") ? "" : ".berm");
  if (!has_ground) {
    shell.create_of_blocks(file);
    return;
  }
  shell.create(settings(), file);
}

void StartScreen::show_preview(Shell& shell) {
  if (const std::tuple chosen(preset_, seed_, has_foliage_);
      std::exchange(previewed_, chosen) != chosen) {
    preview_.reset();
    Result<World> world = World::create(settings(), shell.host());
    if (world) preview_ = std::make_unique<Preview>(std::move(*world), shell.messages());
    if (!world) shell.window().clear_picture();
  }
  if (!preview_) return;
  const auto [width, height] = shell.window().pixels();
  preview_->view->aim({std::max(16, width), std::max(16, height), preview_->rig.eye(),
                       preview_->rig.target(), 60, preview_->rig.good_sun()});
  if (const std::optional<LiveView::Frame> frame = preview_->view->take())
    shell.window().set_picture(frame->image);
}

void StartScreen::show(Shell& shell) {
  show_preview(shell);
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {lines(2), lines(1.6F)});
  begin_panel("Start", {lines(3), screen.y / 2}, {0, 0.5F}, {lines(36), 0}, screen.y);
  ImGui::PopStyleVar();
  const auto heading = [](const char* text) {
    ImGui::Dummy({0, lines(0.8F)});
    write(text);
    ImGui::Separator();
  };
  write_large("Berm");
  write("Sculpt the ground, lay a railway, and watch the forest follow.", colours::dim);
  heading("A new world");
  show_new(shell);
  heading("Your own");
  if (ImGui::Button("Open a world...", {lines(15.8F), 0})) shell.browse("Open a world");
  ImGui::SameLine();
  if (ImGui::Button("Import elevation...", {-1, 0}))
    shell.browse("Import a GeoTIFF, an .hgt or a heightmap");
  write("Or drop a file on this window.", colours::dim);
  if (!recent_.empty()) heading("Recent");
  for (const std::filesystem::path& file : recent_) {
    if (ImGui::Selectable((file.filename().string() + "##" + file.string()).c_str()))
      shell.take_up({file});
    ImGui::SameLine(lines(14));
    ImGui::PushStyleColor(ImGuiCol_Text, colours::dim);
    ImGui::TextUnformatted(file.parent_path().c_str());
    ImGui::PopStyleColor();
  }
  ImGui::End();
}

}  // namespace berm::editor
