#pragma once

#include <berm/stream.hpp>

#include "stream/delivered_tiles.hpp"

namespace berm {

/// Where a reader of the journal starts that follows what a streamer shows of a snapshot.
Cursor cursor_for(const StreamSettings& settings, const Snapshot& shown);

/// Compares two snapshots, of which the journal knows nothing.
struct ChangeSearch final : Job {
  ChangeSearch(Snapshot from, Snapshot to) : shown(std::move(from)), now(std::move(to)) {}

  /// After a failure, all may have changed.
  Result<void> run() override;

  Snapshot shown;
  Snapshot now;
  std::vector<Change> changes;
};

/// Finds which of a host's tiles the edits between two snapshots have touched. It keeps its own
/// copy of them, so it may run on any thread.
class EditSurvey final : public Job {
 public:
  using ReadChanges = std::function<std::vector<Change>()>;

  EditSurvey(ReadChanges read_changes, const StreamSettings& settings,
             const DeliveredTiles& delivered, Snapshot now);

  Result<void> run() override;

  const Snapshot& ground() const { return ground_; }
  /// The leaves that must be built again, and the other tiles whose demands may have changed.
  const std::vector<TileKey>& stale() const { return stale_; }
  const std::vector<TileKey>& doubtful() const { return doubtful_; }
  bool touches_nothing() const { return stale_.empty() && doubtful_.empty(); }

 private:
  struct Held {
    Order order;
    bool is_leaf;
  };

  ReadChanges read_changes_;
  SceneParts parts_;
  Surface surface_;
  Snapshot ground_;
  std::vector<Held> tiles_;
  std::vector<TileKey> stale_;
  std::vector<TileKey> doubtful_;
};

}  // namespace berm
