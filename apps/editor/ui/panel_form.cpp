#include "editor/ui/panel_form.hpp"

#include "editor/ui/long_section.hpp"
#include "editor/ui/style.hpp"

namespace berm::editor {
namespace {

/// Writes a label, and leaves the rest of the row to the next item. Gives that item's id.
std::string label_row(const std::string& label) {
  ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted(label.substr(0, label.find("##")).c_str());
  ImGui::SameLine(lines(6.2F));
  ImGui::SetNextItemWidth(-1);
  return "##" + label;
}

}  // namespace

bool PanelForm::number(const std::string& label, double& value, const Range& range) {
  return ImGui::SliderScalar(
      label_row(label).c_str(), ImGuiDataType_Double, &value, &range.least, &range.most,
      range.format,
      ImGuiSliderFlags_AlwaysClamp | (range.is_logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
}

bool PanelForm::toggle(const std::string& label, bool& value) {
  return ImGui::Checkbox(label.c_str(), &value);
}

bool PanelForm::choice(const std::string& label, std::string& value,
                       std::span<const std::string> choices) {
  if (!ImGui::BeginCombo(label_row(label).c_str(), value.c_str(), ImGuiComboFlags_HeightLarge))
    return false;
  const std::string before = value;
  for (const std::string& each : choices) {
    if (ImGui::Selectable(each.c_str(), each == before)) value = each;
  }
  ImGui::EndCombo();
  return value != before;
}

bool PanelForm::button(const std::string& label) { return ImGui::Button(label.c_str(), {-1, 0}); }

std::optional<std::filesystem::path> PanelForm::file(const std::string& label,
                                                     const std::vector<std::string>& extensions) {
  if (button(label)) {
    asker_ = label;
    browser_.open(label, extensions);
  }
  return asker_ == label ? browser_.show() : std::nullopt;
}

void PanelForm::text(const std::string& text) { write(text, colours::dim); }

bool PanelForm::group(const std::string& label) { return ImGui::CollapsingHeader(label.c_str()); }

bool PanelForm::long_section(const std::string& caption, std::span<const Station> stations,
                             Height& picked) {
  return show_long_section(caption, stations, picked);
}

}  // namespace berm::editor
