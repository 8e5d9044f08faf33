#include "editor/ui/long_section.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "editor/ui/style.hpp"

namespace berm::editor {
namespace {

/// Goes between a long section and the rectangle that it is drawn in.
class SectionPlot {
 public:
  SectionPlot(std::span<const Station> stations, ImVec2 corner, ImVec2 size)
      : stations_(stations), corner_(corner), size_(size) {
    for (const Station& row : stations) {
      low_ = std::min({low_, row.position.z, row.ground.value_or(low_)});
      high_ = std::max({high_, row.position.z, row.ground.value_or(high_)});
    }
    margin_ = 0.12 * (high_ - low_) + 1;
  }

  ImVec2 place(const Station& row, double z) const {
    return {corner_.x + size_.x * static_cast<float>(row.distance / stations_.back().distance),
            corner_.y + static_cast<float>((high_ + margin_ - z) / metres_per_pixel())};
  }

  double metres_per_pixel() const { return (high_ - low_ + 2 * margin_) / size_.y; }

  const Station& row_at(float x) const {
    return *std::ranges::min_element(
        stations_, {}, [&](const Station& row) { return std::abs(place(row, 0).x - x); });
  }

  void draw(ImDrawList& list) const {
    draw_ground(list);
    for (std::size_t i = 1; i < stations_.size(); ++i) {
      const std::optional<Span::Kind> span = stations_[i].span;
      const ImU32 built =
          span == Span::Kind::tunnel ? IM_COL32(12, 12, 16, 255) : IM_COL32(120, 190, 255, 255);
      list.AddLine(place(stations_[i - 1], stations_[i - 1].position.z),
                   place(stations_[i], stations_[i].position.z), span ? built : IM_COL32_WHITE,
                   lines(span ? 0.3F : 0.12F));
    }
    list.AddText(corner_, colours::dim, fmt::format("{:.0f} m", high_).c_str());
    list.AddText({corner_.x + lines(0.2F), corner_.y + size_.y - lines(1.1F)},
                 IM_COL32(200, 208, 200, 255), fmt::format("{:.0f} m", low_).c_str());
  }

 private:
  void draw_ground(ImDrawList& list) const {
    const ImDrawListFlags flags =
        std::exchange(list.Flags, list.Flags & ~ImDrawListFlags_AntiAliasedFill);
    for (std::size_t i = 1; i < stations_.size(); ++i) {
      const Station& a = stations_[i - 1];
      const Station& b = stations_[i];
      if (!a.ground || !b.ground) continue;
      const auto band = [&](double from, double to, ImU32 colour) {
        list.AddQuadFilled(place(a, *a.ground), place(b, *b.ground), place(b, to), place(a, from),
                           colour);
      };
      band(low_ - margin_, low_ - margin_, IM_COL32(62, 84, 58, 255));
      if (!a.span) {
        band(a.position.z, b.position.z,
             *a.ground > a.position.z ? IM_COL32(176, 92, 64, 255) : IM_COL32(168, 148, 92, 255));
      }
    }
    list.Flags = flags;
  }

  std::span<const Station> stations_;
  ImVec2 corner_;
  ImVec2 size_;
  double low_ = HUGE_VAL;
  double high_ = -HUGE_VAL;
  double margin_ = 0;
};

const Station& row_near(std::span<const Station> stations, double station) {
  return *std::ranges::min_element(
      stations, {}, [&](const Station& row) { return std::abs(row.station - station); });
}

/// True when Enter is pressed in the height.
bool type_height(std::span<const Station> stations, Form::Height& picked) {
  ImGui::SetNextItemWidth(lines(5));
  if (ImGui::InputDouble("station", &picked.station, 0, 0, "%.1f"))
    picked.height = row_near(stations, picked.station).position.z;
  ImGui::SameLine();
  ImGui::SetNextItemWidth(lines(5));
  ImGui::InputDouble("height", &picked.height, 0, 0, "%.2f");
  return ImGui::IsItemDeactivatedAfterEdit();
}

/// The plot's scale changes as the line does, so a drag goes by the mouse's steps.
bool drag_height(const SectionPlot& plot, ImVec2 size, Form::Height& picked) {
  ImGui::InvisibleButton("heights", size);
  if (ImGui::IsItemHovered() || ImGui::IsItemActive())
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
  if (ImGui::IsItemActivated()) {
    const Station& row = plot.row_at(ImGui::GetMousePos().x);
    picked = {row.station, row.position.z};
    return false;
  }
  const float pixels = ImGui::IsItemActive() ? ImGui::GetIO().MouseDelta.y : 0;
  picked.height -= pixels * plot.metres_per_pixel();
  return pixels != 0;
}

}  // namespace

bool show_long_section(const std::string& caption, std::span<const Station> stations,
                       Form::Height& picked) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  begin_panel("Long section", {screen.x / 2, screen.y - lines(2.4F)}, {0.5F, 1},
              {screen.x - lines(37), lines(9.5F)});
  write(caption);
  bool is_changed = false;
  if (stations.size() > 1) {
    is_changed = type_height(stations, picked);
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const ImVec2 size(std::max(room.x, 1.0F), std::max(room.y, 1.0F));
    const SectionPlot plot(stations, ImGui::GetCursorScreenPos(), size);
    is_changed |= drag_height(plot, size, picked);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    plot.draw(list);
    list.AddCircleFilled(plot.place(row_near(stations, picked.station), picked.height), lines(0.3F),
                         colours::accent);
  }
  ImGui::End();
  return is_changed;
}

}  // namespace berm::editor
