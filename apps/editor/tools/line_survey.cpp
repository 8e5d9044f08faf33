#include "editor/tools/line_survey.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace berm::editor {

LineSurvey::Measures LineSurvey::measure(const Snapshot& ground, const std::string& name,
                                         const Progress& progress) {
  const std::vector<FeatureInfo> features = ground.features();
  const auto feature = std::ranges::find(features, name, &FeatureInfo::name);
  if (feature == features.end()) return {};
  Result<std::vector<Station>> stations =
      ground.stations(name, std::max(0.5, feature->length / 400));
  const Result<Quantities> moved = ground.quantities(name, progress);
  if (!stations || !moved) return {};
  return {name,
          fmt::format("{}:  {:.0f} m     cut {:.0f} m³     fill {:.0f} m³", name, feature->length,
                      moved->cut_m3, moved->fill_m3),
          std::move(*stations)};
}

std::optional<Form::Height> LineSurvey::show(Form& form, const Snapshot& ground,
                                             const std::string& name) {
  if (std::optional<Measures> taken = task_ ? task_->take() : std::nullopt) {
    if (taken->name != measures_.name && !taken->stations.empty())
      picked_ = {taken->stations.front().station, taken->stations.front().position.z};
    measures_ = std::move(*taken);
    task_.reset();
  }
  if (!task_ && asked_ != std::pair(ground.hash(), name)) {
    asked_ = {ground.hash(), name};
    task_.emplace(std::bind_front(measure, ground, name));
  }
  if (measures_.name != name || !form.long_section(measures_.caption, measures_.stations, picked_))
    return std::nullopt;
  return picked_;
}

}  // namespace berm::editor
