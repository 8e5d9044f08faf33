#include "editor/ui/panel_form.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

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

void plot(std::span<const Station> stations, ImVec2 corner, ImVec2 size) {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const Station& row : stations) {
    low = std::min({low, row.position.z, row.ground.value_or(low)});
    high = std::max({high, row.position.z, row.ground.value_or(high)});
  }
  const double margin = 0.12 * (high - low) + 1;
  const auto place = [&](const Station& row, double z) {
    return ImVec2(
        corner.x + size.x * static_cast<float>(row.distance / stations.back().distance),
        corner.y + size.y * static_cast<float>((high + margin - z) / (high - low + 2 * margin)));
  };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImDrawListFlags flags =
      std::exchange(list.Flags, list.Flags & ~ImDrawListFlags_AntiAliasedFill);
  for (std::size_t i = 1; i < stations.size(); ++i) {
    const Station& a = stations[i - 1];
    const Station& b = stations[i];
    if (!a.ground || !b.ground) continue;
    const auto band = [&](double from, double to, ImU32 colour) {
      list.AddQuadFilled(place(a, *a.ground), place(b, *b.ground), place(b, to), place(a, from),
                         colour);
    };
    band(low - margin, low - margin, IM_COL32(62, 84, 58, 255));
    if (!a.span) {
      band(a.position.z, b.position.z,
           *a.ground > a.position.z ? IM_COL32(176, 92, 64, 255) : IM_COL32(168, 148, 92, 255));
    }
  }
  list.Flags = flags;
  for (std::size_t i = 1; i < stations.size(); ++i) {
    const std::optional<Span::Kind> span = stations[i].span;
    const ImU32 built =
        span == Span::Kind::tunnel ? IM_COL32(12, 12, 16, 255) : IM_COL32(120, 190, 255, 255);
    list.AddLine(place(stations[i - 1], stations[i - 1].position.z),
                 place(stations[i], stations[i].position.z), span ? built : IM_COL32_WHITE,
                 lines(span ? 0.3F : 0.12F));
  }
  list.AddText(corner, colours::dim, fmt::format("{:.0f} m", high).c_str());
  list.AddText({corner.x + lines(0.2F), corner.y + size.y - lines(1.1F)},
               IM_COL32(200, 208, 200, 255), fmt::format("{:.0f} m", low).c_str());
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

void PanelForm::text(const std::string& text) { write(text, colours::dim); }

bool PanelForm::group(const std::string& label) { return ImGui::CollapsingHeader(label.c_str()); }

void PanelForm::long_section(const std::string& caption, std::span<const Station> stations) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  begin_panel("Long section", {screen.x / 2, screen.y - lines(2.4F)}, {0.5F, 1},
              {screen.x - lines(37), lines(7.5F)});
  write(caption);
  if (stations.size() > 1)
    plot(stations, ImGui::GetCursorScreenPos(), ImGui::GetContentRegionAvail());
  ImGui::End();
}

}  // namespace berm::editor
