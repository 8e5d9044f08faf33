#pragma once

#include <functional>
#include <span>

#include <berm/edit.hpp>
#include <berm/transaction.hpp>

#include "world/edits/draft.hpp"
#include "world/view.hpp"

/// Makes the next state of a world, for World::apply to publish or for Snapshot::with to show.

namespace berm {

using Perform = std::function<Result<void>(Draft&)>;

/// The edits must outlive it.
Perform performing(std::span<const Edit> edits, const ApplySettings& settings);

/// Has `perform` change a draft of a state. The instances have yet to follow the last edits.
Result<Draft> begin_transaction(const State& state, Residency& residency, const Perform& perform,
                                const ApplySettings& settings);

struct Finished {
  Hash hash;
  Applied applied;
};

/// Lets them follow. `start` is the hash of that state.
Result<Finished> finish_transaction(Draft& draft, const Hash& start);

/// It may be empty.
Result<void> require_author(std::string_view author);

}  // namespace berm
