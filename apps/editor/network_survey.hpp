#pragma once

#include <berm/snapshot.hpp>

#include "editor/task.hpp"

namespace berm::editor {

/// Finds the junctions and conflicts about a place in the background, again whenever the world or
/// the place changes.
class NetworkSurvey {
 public:
  struct Findings {
    std::vector<Junction> junctions{};
    std::vector<Conflict> conflicts{};
  };

  /// Once a frame.
  void follow(const Snapshot& ground, Vec2 place);
  bool is_working() const { return task_.has_value(); }
  /// The newest that are finished.
  const Findings& findings() const { return findings_; }

 private:
  std::pair<Hash, Vec2> asked_;
  std::optional<Task<Findings>> task_;
  Findings findings_;
};

}  // namespace berm::editor
