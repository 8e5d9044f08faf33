#include "editor/ui/file_browser.hpp"

#include <algorithm>

#include <imgui.h>
#include <imgui_stdlib.h>

#include "editor/files.hpp"
#include "editor/ui/style.hpp"

namespace berm::editor {

namespace fs = std::filesystem;

void FileBrowser::open(std::string title, std::vector<std::string> extensions) {
  extensions_ = std::move(extensions);
  title_ = std::move(title) + "###files";
  is_opening_ = true;
  std::error_code ignored;
  enter(folder_.empty() ? fs::current_path(ignored) : folder_);
}

bool FileBrowser::lists(const fs::path& name) const {
  if (extensions_.empty()) return use_of(name) != FileUse::world || name.extension() == ".berm";
  return std::ranges::count(extensions_, extension_of(name)) > 0;
}

void FileBrowser::enter(const fs::path& folder) {
  std::error_code failed;
  folder_ = fs::weakly_canonical(folder, failed);
  typed_.clear();
  entries_ = {"../"};
  for (fs::directory_iterator entry(folder_, failed); !failed && entry != fs::end(entry);
       entry.increment(failed)) {
    const fs::path name = entry->path().filename();
    std::error_code ignored;
    if (name.string().starts_with('.')) continue;
    if (entry->is_directory(ignored)) {
      entries_.push_back(name.string() + "/");
    } else if (lists(name)) {
      entries_.push_back(name.string());
    }
  }
  std::ranges::sort(entries_, {}, [](const std::string& name) {
    return std::pair(!name.ends_with('/'), std::string_view(name));
  });
}

std::optional<fs::path> FileBrowser::show() {
  if (std::exchange(is_opening_, false)) ImGui::OpenPopup(title_.c_str());
  ImGui::SetNextWindowSize({lines(36), 0});
  if (!ImGui::BeginPopupModal(title_.c_str(), nullptr, ImGuiWindowFlags_NoResize))
    return std::nullopt;
  write(folder_.string(), colours::dim);
  bool is_chosen = false;
  ImGui::BeginChild("entries", {0, lines(18)}, true);
  for (const std::string& name : entries_) {
    if (!ImGui::Selectable(name.c_str(), name == typed_, ImGuiSelectableFlags_AllowDoubleClick))
      continue;
    is_chosen = name.ends_with('/') || name == typed_;
    typed_ = name;
  }
  ImGui::EndChild();
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-lines(11));
  is_chosen |= ImGui::InputTextWithHint("##name", "A name, or a whole path", &typed_,
                                        ImGuiInputTextFlags_EnterReturnsTrue);
  ImGui::SameLine();
  is_chosen |= ImGui::Button("Open", {lines(5), 0});
  ImGui::SameLine();
  const bool is_cancelled =
      ImGui::Button("Cancel", {-1, 0}) || ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape));
  std::optional<fs::path> chosen;
  if (std::error_code ignored; is_chosen && fs::is_directory(folder_ / typed_, ignored)) {
    enter(folder_ / typed_);
  } else if (is_chosen) {
    chosen = folder_ / typed_;
  }
  if (chosen || is_cancelled) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return chosen;
}

}  // namespace berm::editor
