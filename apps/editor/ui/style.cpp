#include "editor/ui/style.hpp"

#include <array>
#include <filesystem>

namespace berm::editor {
namespace {

/// Failing all of them, Dear ImGui has a small one of its own.
constexpr std::array font_files{"/usr/share/fonts/opentype/inter/Inter-Regular.otf",
                                "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf",
                                "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                                "/usr/share/fonts/TTF/DejaVuSans.ttf",
                                "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf"};

void add_font(float pixels) {
  // Latin, Greek and Cyrillic.
  static constexpr std::array<ImWchar, 5> ranges{0x20, 0x17F, 0x370, 0x4FF, 0};
  std::error_code ignored;
  for (const char* file : font_files) {
    if (std::filesystem::exists(file, ignored) &&
        ImGui::GetIO().Fonts->AddFontFromFileTTF(file, pixels, nullptr, ranges.data()) != nullptr)
      return;
  }
  ImFontConfig config;
  config.SizePixels = pixels * 13 / 15;
  ImGui::GetIO().Fonts->AddFontDefault(&config);
}

}  // namespace

void set_style(float scale, float density) {
  for (const float size : {15.0F, 34.0F}) add_font(size * scale * density);
  ImGui::GetIO().FontGlobalScale = 1 / density;
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowRounding = style.PopupRounding = 6;
  style.FrameRounding = style.GrabRounding = 4;
  style.WindowBorderSize = 0;
  style.WindowPadding = {10, 10};
  style.FramePadding = {7, 4};
  style.ItemSpacing = {6, 5};
  style.ScrollbarSize = 10;
  style.WindowMinSize = {8, 8};
  style.ScaleAllSizes(scale);
  const auto set = [&](std::initializer_list<ImGuiCol> parts, ImU32 colour) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
  };
  set({ImGuiCol_WindowBg}, IM_COL32(24, 28, 32, 236));
  set({ImGuiCol_PopupBg, ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive},
      IM_COL32(30, 35, 40, 255));
  set({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header}, IM_COL32(50, 58, 66, 255));
  set({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
       ImGuiCol_FrameBgActive},
      IM_COL32(68, 80, 90, 255));
  set({ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_SliderGrabActive,
       ImGuiCol_PlotHistogram},
      IM_COL32(176, 124, 36, 255));
  set({ImGuiCol_SliderGrab}, IM_COL32(140, 108, 52, 255));
  set({ImGuiCol_CheckMark}, colours::accent);
  set({ImGuiCol_Text}, IM_COL32(232, 236, 238, 255));
  set({ImGuiCol_TextDisabled}, colours::dim);
  set({ImGuiCol_ScrollbarBg}, 0);
  set({ImGuiCol_ModalWindowDimBg}, IM_COL32(0, 0, 0, 110));
}

void write(const std::string& text, ImU32 colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::PushTextWrapPos();
  ImGui::TextUnformatted(text.c_str());
  ImGui::PopTextWrapPos();
  ImGui::PopStyleColor();
}

void write_large(const std::string& text) {
  ImGui::PushFont(ImGui::GetIO().Fonts->Fonts.back());
  write(text, colours::accent);
  ImGui::PopFont();
}

void begin_panel(const char* name, ImVec2 at, ImVec2 pivot, ImVec2 size, float tallest) {
  ImGui::SetNextWindowPos(at, ImGuiCond_Always, pivot);
  ImGui::SetNextWindowSize(size);
  ImGui::SetNextWindowSizeConstraints({0, 0}, {1e6F, tallest});
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing |
                   (tallest < 1e6F ? 0 : ImGuiWindowFlags_NoScrollbar));
}

bool show_progress(const std::string& work, double done) {
  begin_panel(work.c_str(), {ImGui::GetIO().DisplaySize.x / 2, lines(6)}, {0.5F, 0},
              {lines(24), 0});
  write(work);
  ImGui::ProgressBar(static_cast<float>(done), {-lines(5.5F), 0});
  ImGui::SameLine();
  const bool is_cancelled = ImGui::Button("Cancel", {-1, 0});
  ImGui::End();
  return is_cancelled;
}

bool lit_button(const std::string& label, bool is_lit, float width) {
  for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered})
    ImGui::PushStyleColor(part, ImGui::GetColorU32(is_lit ? ImGuiCol_ButtonActive : part));
  const bool is_clicked = ImGui::Button(label.c_str(), {width, 0});
  ImGui::PopStyleColor(2);
  return is_clicked;
}

}  // namespace berm::editor
