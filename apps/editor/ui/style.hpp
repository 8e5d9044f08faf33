#pragma once

#include <string>

#include <imgui.h>

namespace berm::editor {

namespace colours {
inline constexpr ImU32 accent = IM_COL32(255, 196, 72, 255);
inline constexpr ImU32 error = IM_COL32(255, 128, 112, 255);
inline constexpr ImU32 dim = IM_COL32(150, 160, 168, 255);
}  // namespace colours

/// `density` is the screen's pixels for each of the interface's.
void set_style(float scale, float density);

/// Lengths are given in lines of text, so that they scale.
inline float lines(float count) { return count * ImGui::GetFontSize(); }

/// Wrapped.
void write(const std::string& text, ImU32 colour = ImGui::GetColorU32(ImGuiCol_Text));
void write_large(const std::string& text);

/// Begins a window that stays where it is put. `pivot` is the share of its size that lies before
/// `at`. With a height of 0 it fits its content, up to `tallest`.
void begin_panel(const char* name, ImVec2 at, ImVec2 pivot, ImVec2 size, float tallest = 1e6F);

/// A button that stays lit while it is the chosen one.
bool lit_button(const std::string& label, bool is_lit, float width);

/// A bar in a panel of its own. True if the user cancels.
bool show_progress(const std::string& work, double done);

}  // namespace berm::editor
