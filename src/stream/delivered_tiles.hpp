#pragma once

#include <vector>

#include <berm/stream.hpp>

#include "stream/detail.hpp"
#include "stream/mesh_job_queue.hpp"
#include "stream/tile_list.hpp"

namespace berm {

/// What a leaf's mesh is made for.
struct Order {
  MeshTile tile;
  bool wants_collider = false;

  friend bool operator==(const Order&, const Order&) = default;
};

/// One tile to build.
struct TileJob final : Job {
  TileJob(const Order& what, Snapshot from, const MeshSettings& how, bool measure)
      : order(what), ground(std::move(from)), settings(how), is_measured(measure) {}

  Result<void> run() override;

  Order order;
  Snapshot ground;
  MeshSettings settings;
  /// False if only its stitching has changed.
  bool is_measured;

  /// Nothing where there is no ground.
  std::optional<StreamedTile> made{};
  Shape shape{};
};

/// One change of the host's tiles that leaves no gap and no overlap, and so is made within one
/// tick.
struct Swap {
  /// The tiles whose state changes, with the new one. Those that are leaves already and are built
  /// again are among them.
  std::vector<std::pair<TileKey, LodQuadtree::State>> states;
  /// One for each that becomes or stays a leaf.
  std::vector<std::shared_ptr<TileJob>> jobs;
  /// Whether it follows from the journal.
  bool is_edit = false;
  /// How many of the jobs the job queue has, and how many of their tiles the host has.
  std::size_t started = 0;
  std::size_t shown = 0;
  bool has_removed = false;

  bool is_ready() const {
    return std::ranges::all_of(jobs, [](const auto& job) { return job->is_done(); });
  }
};

/// What the host has, and the tiles above that.
class DeliveredTiles {
 public:
  struct Node {
    Area area;
    /// Nothing if it was split before it was ever built.
    std::optional<Shape> shape;
    bool is_leaf = false;
    /// Of a leaf. The host has none for one with no bytes.
    std::size_t bytes = 0;
    Order order;
  };

  DeliveredTiles(MeshHost& host, const Grid& grid) : host_(host), grid_(grid) {}
  DeliveredTiles(const DeliveredTiles&) = delete;
  DeliveredTiles& operator=(const DeliveredTiles&) = delete;
  ~DeliveredTiles();

  /// The swap is ready. If the host fails, this can be called again to go on.
  Result<void> show(Swap& swap);

  MeshHost& host() { return host_; }
  TileList<Node>& nodes() { return nodes_; }
  const TileList<Node>& nodes() const { return nodes_; }
  std::optional<TileKey> tile_at(Vec2 point, int top) const;

  std::size_t tiles() const { return tiles_; }
  std::size_t bytes() const { return bytes_; }
  std::uint64_t created() const { return created_; }

  const std::vector<TileEvent>& events() const { return events_; }
  void forget_events() { events_.clear(); }

 private:
  MeshHost& host_;
  Grid grid_;
  TileList<Node> nodes_;
  std::size_t tiles_ = 0;
  std::size_t bytes_ = 0;
  std::uint64_t created_ = 0;
  std::vector<TileEvent> events_;
};

}  // namespace berm
