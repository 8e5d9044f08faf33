#include "world/reverting/later_steps.hpp"

#include <algorithm>
#include <map>

#include "base/try.hpp"

namespace berm {

Result<std::vector<PastStep>> steps_back_to(const Past& past, StepId oldest, bool with_reverted) {
  std::vector<PastStep> steps;
  std::map<StepId, StepId> reverters;
  std::size_t passed = 0;
  BERM_TRY(past.steps.visit_back([&](const Step& step) {
    if (++passed <= past.undone) return true;
    if (step.sequence < oldest) return false;
    const auto reverter = reverters.find(step.sequence);
    steps.push_back({&step, reverter != reverters.end() ? reverter->second : 0});
    if (step.reverts == 0) return true;
    if (reverter == reverters.end()) reverters.emplace(step.reverts, step.sequence);
    if (with_reverted) oldest = std::min(oldest, step.reverts);
    return true;
  }));
  return steps;
}

Result<std::size_t> find_step(const Past& past, std::span<const PastStep> steps, StepId id) {
  const auto found =
      std::ranges::find(steps, id, [](const PastStep& one) { return one.step->sequence; });
  if (found != steps.end()) return found - steps.begin();
  const bool may_be_dropped = id > 0 && steps.size() + past.undone == past.steps.size() &&
                              (steps.empty() || id < steps.back().step->sequence);
  return fail(ErrorCode::not_found, "there is no step {}; it was undone{}, or is no step's id", id,
              may_be_dropped ? ", is older than the history reaches" : "");
}

std::vector<StepInfo> steps_overlapping(std::span<const PastStep> steps, std::size_t index,
                                        bool with_theirs) {
  const Step& own = *steps[index].step;
  std::optional<Reach> reach = steps[index].reach;
  std::vector<StepInfo> overlapping;
  for (std::size_t next = index; next-- > 0;) {
    const PastStep& later = steps[next];
    // A step and its revert cancel each other, if both came after this one.
    if (later.reverted_by != 0 || later.step->reverts >= own.sequence) continue;
    if (reach && later.reach && !reach->is_overlapped_by(*later.reach)) continue;
    overlapping.push_back(later.info());
    if (with_theirs && reach && later.reach) reach->add(*later.reach);
  }
  std::ranges::reverse(overlapping);
  return overlapping;
}

}  // namespace berm
