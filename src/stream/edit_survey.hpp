#pragma once

#include <berm/stream.hpp>

#include "stream/delivered_tiles.hpp"

namespace berm {

/// Where a reader of the journal starts that follows what a streamer shows of a snapshot.
Cursor cursor_for(const StreamSettings& settings, const Snapshot& shown);

/// Finds which of a host's tiles the edits between two snapshots have touched. It keeps its own
/// copy of them, so it may run on any thread.
class EditSurvey final : public Job {
 public:
  EditSurvey(const World& world, const StreamSettings& settings, const DeliveredTiles& delivered,
             const Snapshot& shown, Snapshot now);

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

  const World& world_;
  SceneParts parts_;
  Surface surface_;
  Cursor cursor_;
  Snapshot ground_;
  std::vector<Held> tiles_;
  std::vector<TileKey> stale_;
  std::vector<TileKey> doubtful_;
};

}  // namespace berm
