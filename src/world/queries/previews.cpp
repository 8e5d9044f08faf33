// A Snapshot's previews, and how any two snapshots differ. Hiding the trees costs several times as
// much as laying a road does, and most previews of a drag are dropped before anyone looks at those.
// So a preview keeps its draft, and whoever first needs its instances or its hash finishes that.

#include <set>

#include "base/hash.hpp"
#include "base/try.hpp"
#include "world/edits/transaction.hpp"
#include "world/publishing/survey.hpp"

namespace berm {

struct Preview {
  struct Whole {
    State state;
    Applied applied;
  };

  Preview(Draft begun, const Hash& from) : draft(std::move(begun)), start(from) {}

  Result<const Whole*> finish() const {
    return whole.get([&]() -> Result<Whole> {
      Draft own = draft;
      Result<Finished> finished = finish_transaction(own, start);
      BERM_TRY(finished);
      return Whole{{std::move(own.content), finished->hash}, std::move(finished->applied)};
    });
  }

  Draft draft;
  Hash start;
  Lazy<Whole> whole;
};

Result<const State*> View::finished() const {
  if (!state_->preview) return state_.get();
  const Result<const Preview::Whole*> whole = state_->preview->finish();
  BERM_TRY(whole);
  return &(*whole)->state;
}

Result<const Content*> View::whole_content() const {
  const Result<const State*> state = finished();
  BERM_TRY(state);
  return &(*state)->content;
}

Result<Comparison> compare(const Snapshot& earlier, const Snapshot& later) {
  BERM_TRY(require_same_foundation(View::of(earlier).content(), View::of(later).content()));
  const Result<const Content*> before = View::of(earlier).whole_content();
  BERM_TRY(before);
  const Result<const Content*> after = View::of(later).whole_content();
  BERM_TRY(after);
  return compare(**before, **after, View::of(later).executor());
}

Result<Snapshot> Snapshot::with(const Edit& edit, const ApplySettings& settings) const {
  return with(std::span(&edit, 1), settings);
}

Result<Snapshot> Snapshot::with(std::span<const Edit> edits, const ApplySettings& settings) const {
  const Result<const State*> start = view_->finished();
  BERM_TRY(start);
  Result<Draft> draft =
      begin_transaction(**start, *view_->residency(), performing(edits, settings), settings);
  BERM_TRY(draft);
  ByteWriter identity;
  identity.put(hash_of(draft->content), hash_of(draft->settled), settings.hide_actors);
  State next{draft->content, hash_of(identity.bytes()), sequence(), lease_through(view_->state())};
  next.preview = std::make_shared<const Preview>(std::move(*draft), (*start)->hash);
  return View::make(view_->residency(), std::make_shared<const State>(std::move(next)),
                    view_->surface());
}

bool Snapshot::is_preview() const { return view_->state()->preview != nullptr; }

Result<Applied> Snapshot::applied() const {
  if (!is_preview())
    return fail("the snapshot is no preview; make one with `with` (in Python, `with_`)");
  const Result<const Preview::Whole*> whole = view_->state()->preview->finish();
  BERM_TRY(whole);
  return (*whole)->applied;
}

Hash Snapshot::hash() const {
  const State* state = view_->residency()->or_empty(view_->finished());
  return (state != nullptr ? *state : *view_->state()).hash;
}

Result<std::vector<Change>> Snapshot::changes_since(const Snapshot& earlier) const {
  const Result<Comparison> comparison = compare(earlier, *this);
  BERM_TRY(comparison);
  Result<Survey> found = survey(*comparison, {}, *view_->residency());
  BERM_TRY(found);
  return std::move(found->entries);
}

Result<ChangedFeatures> Snapshot::changed_features(const Snapshot& earlier) const {
  const auto splices = compare_stacks(earlier.view_->content().features, view_->content().features);
  BERM_TRY(splices);
  ChangedFeatures changes;
  std::set<std::string_view> laid;
  for (const Splice& splice : *splices) {
    for (const FeatureEntry* entry : splice.added) {
      const Result<const Feature*> feature = entry->feature();
      BERM_TRY(feature);
      changes.laid.push_back((*feature)->info());
      laid.insert(entry->name);
    }
  }
  for (const Splice& splice : *splices) {
    for (const FeatureEntry* entry : splice.removed) {
      if (!laid.contains(entry->name)) changes.removed.push_back(entry->name);
    }
  }
  return changes;
}

}  // namespace berm
