#pragma once

#include "world/edits/draft.hpp"

/// Changing a plot costs as much as all that is in it. So a transaction's placements, or its
/// erasures by id, wait in the draft. Each plot is changed once, when another kind of edit needs it
/// or at the end.

namespace berm {

/// Fails if a plot would have more than the limit of placed instances.
Result<void> require_room_in_plot(const Grid& grid, TileKey plot, std::size_t count);

/// Takes out what was erased, or puts the newcomers in, in the order in which they came, and notes
/// their ids.
Result<void> flush_plot_queue(Draft& draft);

}  // namespace berm
