#include "editor/ui/export_dialog.hpp"

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "editor/files.hpp"
#include "editor/ui/panel_form.hpp"
#include "editor/ui/style.hpp"
#include "editor/vectors.hpp"

namespace berm::editor {
namespace {

struct ExportFormat {
  /// Of the file's name, or of an engine's folder's.
  const char* ending;
  const char* about;
  std::optional<ExportSettings::Engine> engine{};
};

constexpr std::array<ExportFormat, 10> formats{
    {{".glb", "A mesh, as glTF"},
     {".obj", "A mesh, as OBJ"},
     {".tif", "Heights, as a GeoTIFF"},
     {".r16", "Heights, as 16-bit RAW"},
     {".geojson", "Features and walls, as GeoJSON"},
     {".csv", "Cut and fill, as CSV"},
     {".png", "A picture of this view, at its best"},
     {"-unity", "A folder for Unity", ExportSettings::Engine::unity},
     {"-unreal", "A folder for Unreal", ExportSettings::Engine::unreal},
     {"-terrain3d", "A folder for Terrain3D", ExportSettings::Engine::terrain3d}}};

Result<std::string> write_picture(const Snapshot& ground, const std::string& file,
                                  const ViewSettings& view, const ExportSettings& settings) {
  const Result<Image> image =
      render(ground.surface(Surface::top),
             {view.width, view.height, view.eye, view.look, view.field_of_view, view.sun,
              view.debug, view.phase, settings.progress});
  const Result<void> saved = image ? save_png(*image, file, {settings.replace}) : image.error();
  if (!saved) return saved.error();
  return file;
}

}  // namespace

void ExportDialog::show_settings(const Document& document, const ViewSettings& view) {
  for (std::size_t index = 0; index < formats.size(); ++index) {
    if (ImGui::RadioButton(formats[index].about, index == format_)) format_ = index;
  }
  const std::string ending = formats[format_].ending;
  const bool is_picture = ending == ".png";
  PanelForm form;
  ImGui::Separator();
  if (!is_picture) form.toggle("Only the ground about the camera's target", is_about_camera_);
  if (!is_picture && is_about_camera_) form.number("Square", side_, {50, 20e3, "%.0f m", true});
  const std::string usual =
      free_name(std::filesystem::path(document.file()).replace_extension() += ending).string();
  ImGui::SetNextItemWidth(-1);
  const bool is_entered = ImGui::InputTextWithHint("##file", usual.c_str(), &name_,
                                                   ImGuiInputTextFlags_EnterReturnsTrue);
  const std::string file = name_.empty() ? usual : name_ + (name_.ends_with(ending) ? "" : ending);
  std::error_code ignored;
  ExportSettings settings{.replace = std::filesystem::exists(file, ignored),
                          .engine = formats[format_].engine};
  if (!lit_button(settings.replace ? "Replace" : "Export", true, lines(8)) && !is_entered) return;
  const Vec2 half{side_ / 2, side_ / 2};
  if (is_about_camera_) settings.area = {in_plan(view.look) - half, in_plan(view.look) + half};
  task_.emplace(
      [=, ground = document.ground()](const Progress& progress) mutable -> Result<std::string> {
        settings.progress = progress;
        if (is_picture) return write_picture(ground, file, view, settings);
        const Result<Exported> exported = export_ground(ground, file, settings);
        if (!exported) return exported.error();
        const Vec3 origin = exported->origin.value_or(Vec3{});
        if (origin == Vec3{}) return file;
        return fmt::format("{}, with its origin at {}, {}", file, origin.x, origin.y);
      });
}

void ExportDialog::show(const Document& document, const ViewSettings& view, Messages& messages) {
  if (std::exchange(is_opening_, false) && !task_) ImGui::OpenPopup("Export");
  ImGui::SetNextWindowSize({lines(26), 0});
  if (ImGui::BeginPopupModal("Export", nullptr, ImGuiWindowFlags_NoResize)) {
    show_settings(document, view);
    ImGui::SameLine();
    if (ImGui::Button("Cancel", {lines(8), 0}) || task_ ||
        ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape)))
      ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  if (!task_) return;
  if (show_progress("Exporting", task_->done())) task_->cancel();
  const std::optional<Result<std::string>> written = task_->take();
  if (!written) return;
  task_.reset();
  if (messages.succeeded(*written)) messages.add({"Wrote " + **written});
}

}  // namespace berm::editor
