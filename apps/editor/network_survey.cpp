#include "editor/network_survey.hpp"

#include "editor/vectors.hpp"

namespace berm::editor {

void NetworkSurvey::follow(const Snapshot& ground, Vec2 place) {
  // In metres. The area moves in steps, so that a small move of the camera asks for nothing.
  constexpr double step = 256;
  constexpr double reach = 1024;
  if (std::optional<Findings> taken = task_ ? task_->take() : std::nullopt) {
    findings_ = std::move(*taken);
    task_.reset();
  }
  const Vec2 middle = Vec2{std::round(place.x / step), std::round(place.y / step)} * step;
  if (task_ || asked_ == std::pair(ground.hash(), middle)) return;
  asked_ = {ground.hash(), middle};
  const Area area{middle - Vec2{reach, reach}, middle + Vec2{reach, reach}};
  task_.emplace([ground, area](const Progress& /*progress*/) {
    Result<std::vector<Junction>> junctions = ground.junctions(area);
    Result<std::vector<Conflict>> conflicts = ground.conflicts(area);
    // Damage reaches the log by itself.
    return junctions && conflicts ? Findings{std::move(*junctions), std::move(*conflicts)}
                                  : Findings{};
  });
}

}  // namespace berm::editor
