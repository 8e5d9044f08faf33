#pragma once

#include <deque>
#include <span>
#include <vector>

#include "stream/delivered_tiles.hpp"

namespace berm {

/// Works out the swaps that lead from what the host has to what the viewers should see. It keeps
/// the quadtree as it will be once all of them are shown, so each swap fits the one before.
class Planner {
 public:
  Planner(const StreamSettings& settings, DeliveredTiles& delivered, Snapshot ground);

  /// The caller takes them from the front as it shows them.
  std::deque<Swap>& swaps() { return swaps_; }
  const std::deque<Swap>& swaps() const { return swaps_; }
  const Snapshot& ground() const { return ground_; }
  int top() const { return quadtree_.top(); }
  double coarsening() const { return coarsening_; }
  /// The most tiles that memory allows.
  std::size_t tile_limit() const;

  /// Whether the viewers are so unlike the last ones that it takes them in their place.
  bool follow(std::span<const Viewer> viewers);
  /// Whether all that is in view has a tile that the host has.
  bool is_view_covered() const;

  /// Forgets the swaps that are not shown.
  void drop_swaps();
  /// There are no swaps. From now on tiles are built from `ground`, which differs by `changes`.
  void plan_edits(Snapshot ground, std::span<const Change> changes);
  /// Adds the roots that the viewers are near, and takes away those that they have left.
  void plan_roots();
  /// Splits and merges tiles, nearest first, while `go_on()`. False if it left some for later.
  bool plan_detail(const std::function<bool()>& go_on);

 private:
  enum class Want : std::uint8_t { split, merge, rebuild };
  struct Wish {
    double distance;
    TileKey key;
    Want want;
  };

  /// In plan, to the nearest viewer.
  double distance_to(const Area& area) const;
  bool wants_collider(TileKey key, double distance) const;
  std::optional<Want> want_of(TileKey key, const DeliveredTiles::Node& node, double distance) const;
  /// False if there is no memory for it.
  bool grant(const Wish& wish);
  template <class Visit>
  void for_each_root_within(double distance, Visit visit) const;

  /// Makes a swap of what has changed in the quadtree. A leaf that was only set again is rebuilt.
  void end_swap(bool is_edit = false);

  const StreamSettings& settings_;
  DeliveredTiles& delivered_;
  Snapshot ground_;
  Grid grid_;
  LodQuadtree quadtree_;
  /// Of the quadtree's leaves.
  ByTile<Order> orders_;
  std::deque<Swap> swaps_;
  std::vector<Eye> eyes_;
  std::vector<Wish> wishes_;
  /// It starts high, so that the first view gets finer all over, until memory is full.
  double coarsening_ = 100;
};

}  // namespace berm
