#include "editor/workbench.hpp"

#include <algorithm>

#include "editor/files.hpp"

namespace berm::editor {

Workbench::Workbench(std::unique_ptr<Document> document)
    : document_(std::move(document)), context_{*document_} {
  for (const auto make :
       {raise_tool, smooth_tool, flatten_tool, ramp_tool, stamp_tool, paint_tool, classify_tool,
        hole_tool, erode_tool, corridor_tool, plate_tool, water_tool, river_tool, blocks_tool,
        scatter_tool, place_tool, erase_tool, art_tool})
    tools_.push_back(make(context_));
  tool_ = tools_.front().get();
  if (!document_->ground().has_ground()) pick('B');
  rig_.frame(document_->ground());
}

void Workbench::pick(char key) {
  const auto found =
      std::ranges::find(tools_, key, [](const auto& each) { return each->card().key; });
  if (found == tools_.end() || found->get() == tool_) return;
  release();
  tool_->dismiss();
  tool_ = found->get();
}

void Workbench::select(const FeatureInfo& feature) {
  tool_->dismiss();
  context_.selected = feature.name;
  pick(feature.kind == "plate" ? 'P' : feature.kind == "river" ? 'V' : 'C');
}

void Workbench::rename(const std::string& name, const std::string& to) {
  const bool is_free = !to.empty() && free_name(to, document_->ground().features()) == to;
  document_->edit("Rename " + name, just(Rename{name, to}));
  if (context_.selected == name && is_free) context_.selected = to;
}

void Workbench::press(const Pointer& pointer) {
  is_pressed_ = true;
  tool_->press(pointer);
}

void Workbench::drag(const Pointer& pointer, double seconds) {
  if (is_pressed_) tool_->drag(pointer, seconds);
}

void Workbench::release() {
  if (std::exchange(is_pressed_, false)) tool_->release();
  document_->finish();
}

void Workbench::escape() {
  const bool was_pressed = std::exchange(is_pressed_, false);
  if (was_pressed) tool_->abandon();
  if (document_->cancel() || was_pressed) return;
  if (rig_.is_riding()) {
    rig_.dismount();
    return;
  }
  tool_->dismiss();
}

void Workbench::undo() {
  if (!is_pressed_) document_->undo();
}

void Workbench::redo() {
  if (!is_pressed_) document_->redo();
}

Result<void> Workbench::ride() {
  if (rig_.is_riding()) {
    rig_.dismount();
    return {};
  }
  const Snapshot ground = document_->ground();
  std::optional<FeatureInfo> line;
  for (const FeatureInfo& feature : ground.features()) {
    if (feature.kind == "corridor" && (!line || line->name != context_.selected)) line = feature;
  }
  if (!line) return Error{"there is no corridor to ride along; lay one first"};
  Result<std::vector<Station>> stations =
      ground.stations(line->name, std::max(2.0, line->length / 5000));
  if (!stations) return stations.error();
  rig_.ride(std::move(*stations));
  return {};
}

void Workbench::follow() {
  if (!document_->is_stroking() && !rig_.is_riding())
    network_.follow(document_->ground(), in_plan(rig_.target()));
  if (!awaited_ || document_->status().is_working()) return;
  const std::vector<FeatureInfo> features = document_->ground().features();
  if (std::exchange(awaited_, {}) >= features.size()) return;
  select(features.back());
  frame();
}

void Workbench::frame() {
  const Snapshot ground = document_->ground();
  for (const FeatureInfo& feature : ground.features()) {
    if (feature.name == context_.selected) {
      rig_.frame(ground, feature.area);
      return;
    }
  }
  rig_.frame(ground);
}

}  // namespace berm::editor
