#pragma once

#include <span>
#include <vector>

#include <berm/journal.hpp>

#include "store/comparison.hpp"
#include "world/edits/draft.hpp"
#include "world/view.hpp"

namespace berm {

/// Why a state is being published.
struct Occasion {
  /// Of changes to the feature stack. With Cause::sculpt, as for a patch, the ground under them is
  /// reported by what really differs.
  Cause features = Cause::commit;
  std::span<const Claim> claims;
};

/// What a publish changes.
struct Survey {
  /// Not numbered yet.
  std::vector<Change> entries;
  /// The tiles of level 0 whose stored values or features differ, and the posts about the
  /// difference.
  std::vector<TouchedTile> tiles;
};

/// The journal's rules, all in one place. They look only at what the parts have found between two
/// states, so a new kind of edit needs none of its own.
Result<Survey> survey(const Comparison& comparison, const Occasion& occasion, Residency& residency);

}  // namespace berm
