#pragma once

#include <nlohmann/json.hpp>

#include <berm/snapshot.hpp>

#include "console.hpp"

/// The parts that several commands' reports share.

namespace berm::cli {

inline Report report_of(const Area& area) {
  return {area.min.x, area.min.y, area.max.x, area.max.y};
}

inline Report report_of(Vec3 position) { return {position.x, position.y, position.z}; }

inline Report report_of_step(StepId id) { return id != 0 ? Report(id) : Report(); }

inline Report report_of(std::span<const Conflict> conflicts) {
  Report list = Report::array();
  for (const auto& [kind, features, position, amount] : conflicts) {
    list.push_back({{"kind", name_of(kind)},
                    {"features", features},
                    {"position", report_of(position)},
                    {"amount", amount}});
  }
  return list;
}

/// With their quantities and walls.
Result<Report> report_of(std::span<const FeatureInfo> features, const Snapshot& ground,
                         Console& console);

/// What a world is and where it lies.
inline Report summary_of(const Snapshot& ground) {
  const std::optional<Area> bounds = ground.bounds();
  return {{"hash", ground.hash().hex()},
          {"spacing", ground.grid().spacing},
          {"origin", {ground.grid().origin.x, ground.grid().origin.y}},
          {"crs", ground.crs().empty() ? Report() : Report(ground.crs())},
          {"bounds", bounds ? report_of(*bounds) : Report()}};
}

}  // namespace berm::cli
