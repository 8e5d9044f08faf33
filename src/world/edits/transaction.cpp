#include "world/edits/transaction.hpp"

#include "base/require.hpp"
#include "base/try.hpp"
#include "world/edits/edits.hpp"
#include "world/edits/following.hpp"
#include "world/edits/plot_queue.hpp"
#include "world/edits/reaching.hpp"

namespace berm {

Perform performing(std::span<const Edit> edits, const ApplySettings& settings) {
  return std::bind_front(perform_all, edits, edits.size() > 1 || settings.label.empty());
}

Result<void> require_author(std::string_view author) {
  return author.empty() ? Result<void>() : require_name("the author", author);
}

Result<Draft> begin_transaction(const State& state, Residency& residency, const Perform& perform,
                                const ApplySettings& settings) {
  if (!settings.label.empty()) BERM_TRY(require_name("the label", settings.label));
  BERM_TRY(require_author(settings.author));
  Draft draft{state.content,    residency.host().executor, residency.cache(),
              residency.sown(), settings.progress,         settings.hide_actors};
  BERM_TRY(perform(draft));
  if (draft.own_catalogue) draft.own_catalogue->seal();
  BERM_TRY(flush_plot_queue(draft));
  reach_lists(state.content, draft);
  draft.progress = {};
  return draft;
}

Result<Finished> finish_transaction(Draft& draft, const Hash& start) {
  BERM_TRY(follow_ground(draft));
  if (!draft.stranded.empty()) draft.warnings.push_back(stranding_warning(draft.stranded));
  const Hash hash = hash_of(draft.content);
  return Finished{hash,
                  {hash != start, std::move(draft.warnings), std::move(draft.placed),
                   std::move(draft.stranded)}};
}

}  // namespace berm
