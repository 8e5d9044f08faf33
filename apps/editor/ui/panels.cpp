#include "editor/ui/panels.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "editor/ui/panel_form.hpp"
#include "editor/ui/style.hpp"

namespace berm::editor {
namespace {

/// Of one of some equal buttons in a row.
float share_of_row(int count) {
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  return (ImGui::GetWindowContentRegionMax().x - ImGui::GetWindowContentRegionMin().x + gap) /
             static_cast<float>(count) -
         gap;
}

bool button_if(bool is_possible, const char* label, int in_row) {
  ImGui::BeginDisabled(!is_possible);
  const bool is_clicked = ImGui::Button(label, {share_of_row(in_row), 0});
  ImGui::EndDisabled();
  return is_clicked;
}

void show_row(const std::string& name, const std::string& value, float column) {
  write(name, colours::dim);
  ImGui::SameLine(lines(column));
  write(value);
}

template <class Waves>
void show_waves(Form& form, const std::string& id, Waves& waves) {
  form.number("Size" + id, waves.wavelength, {10, 50e3, "%.0f m", true});
  form.number("Height" + id, waves.amplitude, {0.1, 5000, "%.1f m", true});
  form.number("Roughness" + id, waves.gain, {0, 1});
  double octaves = waves.octaves;
  form.number("Octaves" + id, octaves, {1, 14, "%.0f"});
  waves.octaves = static_cast<int>(octaves);
}

void show_layer(Form& form, std::size_t index, Layer& layer) {
  const std::string id = fmt::format("##{}", index);
  if (std::holds_alternative<Curve>(layer)) return;
  form.text(fmt::format("Layer {}: {}", index + 1,
                        std::array{"noise", "gullies", "curve", "terraces"}[layer.index()]));
  if (auto* noise = std::get_if<Noise>(&layer)) show_waves(form, id, *noise);
  if (auto* gullies = std::get_if<Gullies>(&layer)) show_waves(form, id, *gullies);
  if (auto* terraces = std::get_if<Terraces>(&layer)) {
    form.number("Step" + id, terraces->step, {1, 200, "%.0f m", true});
    form.number("Strength" + id, terraces->strength, {0, 1});
  }
}

}  // namespace

void show_tools(Workbench& bench, Form& form) {
  for (int count = 0; const auto& tool : bench.tools()) {
    if (count++ % 3 != 0) ImGui::SameLine();
    const Tool::Card& card = tool->card();
    if (lit_button(card.name, tool.get() == &bench.tool(), share_of_row(3))) bench.pick(card.key);
    if (ImGui::IsItemHovered())
      ImGui::SetTooltip("%s  (%c)", card.hint.c_str(), card.key);  // NOLINT(*-vararg)
  }
  ImGui::Spacing();
  write(bench.tool().card().hint, colours::dim);
  ImGui::Spacing();
  ImGui::PushID(bench.tool().card().key);
  bench.tool().show(form);
  ImGui::PopID();
}

void show_history(Workbench& bench) {
  const History history = bench.document().status().history;
  if (button_if(!history.undo.empty(), "Undo", 2)) bench.undo();
  ImGui::SameLine();
  if (button_if(!history.redo.empty(), "Redo", 2)) bench.redo();
  // The newest first; a click goes to just after that step.
  constexpr int shown = 5;
  for (int steps = std::min<int>(shown, static_cast<int>(history.redo.size()));
       steps > -std::min<int>(shown, static_cast<int>(history.undo.size())); --steps) {
    ImGui::PushStyleColor(ImGuiCol_Text,
                          ImGui::GetColorU32(steps > 0 ? ImGuiCol_TextDisabled : ImGuiCol_Text));
    const std::string& label = steps > 0 ? history.redo[steps - 1] : history.undo[-steps];
    const bool is_clicked =
        ImGui::Selectable(fmt::format("{}##{}", label, steps).c_str(), steps == 0);
    ImGui::PopStyleColor();
    for (int step = 0; is_clicked && step < std::abs(steps); ++step)
      (bench.*(steps > 0 ? &Workbench::redo : &Workbench::undo))();
  }
}

void show_log(Workbench& bench, const Messages& messages) {
  const std::deque<Message> all = messages.all();
  if (all.empty()) {
    write("Nothing to report.", colours::dim);
    return;
  }
  ImGui::BeginChild("log", {0, lines(9)});
  for (const auto& message : std::views::reverse(all)) {
    const std::optional<Vec3> place = message.place;
    write(message.text, message.is_error ? colours::error : place ? colours::accent : colours::dim);
    if (place && ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (place && ImGui::IsItemClicked()) bench.rig().frame(bench.document().ground(), *place, 40);
  }
  ImGui::EndChild();
}

void show_conflicts(Workbench& bench) {
  ImGui::BeginChild("conflicts", {0, lines(5)});
  for (const auto& [kind, features, position, amount] : bench.network().findings().conflicts) {
    write(fmt::format("{} of {:.2f} m: {}", name_of(kind), amount, fmt::join(features, ", ")),
          colours::error);
    if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (ImGui::IsItemClicked()) bench.rig().frame(bench.document().ground(), position, 40);
  }
  ImGui::EndChild();
}

void show_view(ViewSettings& view, bool& animates, const LiveView::Figures& figures) {
  PanelForm form;
  const std::vector<std::string> looks{"materials", "levels", "borders", "context"};
  std::string look = looks[static_cast<std::size_t>(view.debug)];
  form.choice("Show", look, looks);
  view.debug = static_cast<DebugLook>(std::ranges::find(looks, look) - looks.begin());
  form.number("Sun", view.sun.bearing, {0, 360, "bearing %.0f°"});
  form.number("##height", view.sun.elevation, {3, 90, "%.0f° high"});
  form.number("Lens", view.field_of_view, {15, 100, "%.0f°"});
  if (figures.is_animated) form.toggle("Animate blocks", animates);
  const StreamFigures& stream = figures.stream;
  const auto row = [](const char* name, const std::string& value) { show_row(name, value, 6.2F); };
  row("Renderer", figures.is_software ? "software" : "GPU");
  row("Draft",
      fmt::format("{:.0f} ms at {:.0f}% size", figures.draft_seconds * 1000, figures.scale * 100));
  row("Finished", fmt::format("{:.0f} ms", figures.finished_seconds * 1000));
  row("Tiles", fmt::format("{}, and {} to come", stream.tiles, stream.pending));
  row("Chunks", std::to_string(stream.chunks));
  row("Scene", fmt::format("{} MiB", (stream.bytes + stream.chunk_bytes) >> 20U));
}

void show_keys(const Workbench& bench) {
  constexpr std::array<std::pair<const char*, const char*>, 15> keys{
      {{"Left button", "Use the tool; with Shift, its opposite"},
       {"Middle, or Alt+left", "Orbit; with Shift, pan"},
       {"Right button", "Look about, and fly with W A S D"},
       {"W A S D, Q E", "Move, and go down or up; Shift is faster"},
       {"Wheel", "Zoom"},
       {"F", "Frame the selection"},
       {"R", "Ride along a corridor"},
       {"[  ]", "Smaller, larger"},
       {"-  =", "Weaker, stronger"},
       {"Enter, Delete", "End a line or a polygon; remove a point"},
       {"Esc", "Cancel"},
       {"Ctrl+Z", "Undo"},
       {"Ctrl+Shift+Z, Ctrl+Y", "Redo"},
       {"Ctrl+O, E, W, Q", "Open, export, close, quit"},
       {"F1", "These keys"}}};
  for (const auto& [key, use] : keys) show_row(key, use, 11.5F);
  ImGui::Separator();
  for (int count = 0; const auto& tool : bench.tools()) {
    if (const int column = count++ % 4; column > 0)
      ImGui::SameLine(lines(0.7F + 8.0F * static_cast<float>(column)));
    write(fmt::format("{}  {}", tool->card().key, tool->card().name));
  }
}

void FeaturePanel::show(Workbench& bench) {
  const Snapshot ground = bench.document().ground();
  if (std::exchange(listed_for_, ground.hash()) != ground.hash()) listed_ = ground.features();
  const std::vector<FeatureInfo>& features = listed_;
  if (features.empty()) {
    write("None yet. Lay one with the Corridor or the Plate tool.", colours::dim);
    return;
  }
  ImGui::BeginChild("stack",
                    {0, ImGui::GetTextLineHeightWithSpacing() *
                            static_cast<float>(std::min<std::size_t>(features.size(), 8))});
  ImGuiListClipper rows;
  for (rows.Begin(static_cast<int>(features.size())); rows.Step();) {
    for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row) {
      // The top of the stack is at the top.
      const FeatureInfo& feature = features.rbegin()[row];
      if (ImGui::Selectable(feature.name.c_str(), feature.name == bench.selected()))
        bench.select(feature);
      if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0)) bench.frame();
      ImGui::SameLine(lines(11.5F));
      write(feature.kind == "corridor" ? fmt::format("{:.0f} m", feature.length) : feature.kind,
            colours::dim);
    }
  }
  ImGui::EndChild();
  const std::size_t place =
      std::ranges::find(features, bench.selected(), &FeatureInfo::name) - features.begin();
  if (place < features.size()) show_actions(bench, features, place);
}

void FeaturePanel::show_actions(Workbench& bench, const std::vector<FeatureInfo>& features,
                                std::size_t place) {
  const std::string& name = features[place].name;
  Document& document = bench.document();
  if (std::exchange(typed_for_, name) != name) typed_ = name;
  ImGui::SetNextItemWidth(-1);
  ImGui::InputText("##name", &typed_, ImGuiInputTextFlags_AutoSelectAll);
  if (ImGui::IsItemDeactivatedAfterEdit()) bench.rename(std::exchange(typed_for_, ""), typed_);
  if (button_if(place + 1 < features.size(), "Up", 3))
    document.edit("Move " + name + " up", just(Reorder{name, place + 1}));
  ImGui::SameLine();
  if (button_if(place > 0, "Down", 3))
    document.edit("Move " + name + " down", just(Reorder{name, place - 1}));
  ImGui::SameLine();
  if (button_if(true, "Delete", 3)) document.edit("Remove " + name, just(Remove{name}));
}

RecipePanel::RecipePanel(const Snapshot& ground) : seed_(static_cast<int>(ground.seed())) {
  if (ground.recipe() != nullptr && !ground.bounds()) recipe_ = *ground.recipe();
}

void RecipePanel::show(Shell& shell, const Document& document) {
  if (!recipe_) {
    write("This world was not made from a recipe.", colours::dim);
    return;
  }
  PanelForm form;
  form.text("Other settings make a new world beside this one, without its edits.");
  const Snapshot ground = document.ground();
  if (form.button("Make that world")) {
    shell.create({*recipe_, is_seed_changed_ ? static_cast<std::uint64_t>(seed_) : ground.seed(),
                  ground.grid().spacing},
                 document.file());
  }
  ImGui::SetNextItemWidth(-lines(3));
  is_seed_changed_ |= ImGui::InputInt("Seed", &seed_);
  form.number("Base", recipe_->height, {-500, 3000, "%.0f m"});
  for (std::size_t index = 0; index < recipe_->layers.size(); ++index)
    show_layer(form, index, recipe_->layers[index]);
  for (std::size_t index = 0; index < recipe_->scatters.size(); ++index) {
    ScatterRule& rule = recipe_->scatters[index];
    form.number(fmt::format("{}##scatter{}", rule.type, index), rule.spacing,
                {2, 200, "%.1f m apart", true});
  }
}

}  // namespace berm::editor
