#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <berm/host.hpp>
#include <berm/instances.hpp>

/// What goes into a change of a world beside its edits, and what comes out.

namespace berm {

/// Names one step of a world's history, also after saving. It is never 0, and never used again.
using StepId = std::uint64_t;

struct ApplySettings {
  /// Names the undo step. By default it is named after its edit: "raise", say. Messages about a
  /// lone edit that has a label do not start with the edit's number and name.
  std::string label{};
  Progress progress{};
  /// Whether actors on unfit ground are hidden, like other instances, rather than reported.
  bool hide_actors = false;
  /// Who makes the step: up to 200 bytes of UTF-8. It is kept in the history, and not in the hash.
  std::string author{};
};

/// What World::apply did.
struct Applied {
  /// False if the world is as it was.
  bool changed = false;
  /// Of what was done, but may not be what was meant. Host::log hears them too.
  std::vector<std::string> warnings{};
  /// An id for each Placement, in order.
  std::vector<InstanceId> placed{};
  /// The actors that would have been hidden. If there are any, the last warning is about them.
  std::vector<Stranded> stranded{};
  /// 0 if no step was made: nothing changed, a stroke is under way, or it is a preview.
  StepId step = 0;
};

/// One step of the history.
struct StepInfo {
  StepId id = 0;
  std::string label{};
  std::string author{};
  /// The step that this one took back, and the one that took this back; 0 for none.
  StepId reverts = 0;
  StepId reverted_by = 0;
};

}  // namespace berm
