#pragma once

#include <deque>
#include <span>
#include <vector>

#include "stream/edit_survey.hpp"
#include "stream/watchers.hpp"

namespace berm {

/// Works out the swaps that lead from what the host has to what the watchers should have. It keeps
/// the quadtree as it will be once all of them are shown, so each swap fits the one before.
class Planner {
 public:
  Planner(const StreamSettings& settings, const TileRecipe& recipe, DeliveredTiles& delivered,
          Snapshot ground);

  /// The caller takes them from the front as it shows them.
  std::deque<Swap>& swaps() { return swaps_; }
  const std::deque<Swap>& swaps() const { return swaps_; }
  double coarsening() const { return coarsening_; }
  /// The most tiles that memory allows.
  std::size_t tile_limit() const;
  /// The most tiles that should be on their way.
  std::size_t lookahead() const;
  bool is_adding_roots() const;
  /// Whether memory is too small for the colliders alone.
  bool lacks_colliders() const { return lacks_colliders_; }

  /// As those of Watchers.
  bool follow(std::span<const Viewer> viewers);
  bool set_areas(std::span<const Area> areas);
  /// Whether all that is in view has a tile that the host has.
  bool is_view_covered() const;

  /// Lets it try again for less error.
  void forget_fullness() { is_full_ = false; }
  /// What tiles are built from, from now on.
  void set_ground(Snapshot ground) { ground_ = std::move(ground); }
  /// Gives up the swaps that are not shown.
  std::deque<Swap> drop_swaps();
  /// There are no swaps, and the host's tiles are as they were surveyed.
  void plan_edit(const EditSurvey& survey);
  /// Adds the roots that the watchers are near, and takes away those that they have left. Those
  /// that are needed `at_once` are bare.
  void plan_roots(bool at_once);
  /// Splits and merges tiles, the worst first, while `go_on()`. False if it left some for later.
  bool plan_detail(bool may_morph, const std::function<bool()>& go_on);

 private:
  enum class Want : std::uint8_t { merge, rebuild, split };
  struct Wish {
    TileKey key;
    Want want;
    /// As Eye::coarseness; infinite for a collider.
    double coarseness;
  };

  /// With none, `leeway` is how many metres the viewers can move before there may be one.
  struct Verdict {
    std::optional<Wish> wish;
    double leeway = 0;
  };
  Verdict judge(TileKey key, const ShownTile& node) const;
  /// Lists the wishes in the order in which to grant them. False if it left tiles to judge.
  bool gather_wishes();
  /// If each has the mean bytes of `counted` of those that are delivered.
  std::size_t room_in_tiles(std::size_t counted) const;
  Order order_for(TileKey leaf, const ShownTile* shown) const;
  /// False if there is no memory for it.
  bool grant(const Wish& wish, bool may_morph);
  bool grant_split(const Wish& wish, bool may_morph);
  void grant_merge(const Wish& wish, bool may_morph);
  /// Raises or lowers the error that is allowed. False if it stays.
  bool fit_to_memory(bool has_memory);

  /// Makes a swap of what has changed in the quadtree. A leaf that was only set again is rebuilt.
  void end_swap(Swap swap, bool is_bare = false);
  void add_job(Swap& swap, const Order& order);
  void restitch_about(TileKey changed, const ByTile<LodQuadtree::State>& changes, Swap& swap);

  const StreamSettings& settings_;
  const TileRecipe& recipe_;
  DeliveredTiles& delivered_;
  Snapshot ground_;
  Grid grid_;
  LodQuadtree quadtree_;
  Watchers watchers_;
  /// Of the quadtree's leaves.
  ByTile<Order> orders_;
  std::deque<Swap> swaps_;
  std::vector<Wish> wishes_;
  /// Where among the delivered tiles the last search for wishes stopped.
  std::size_t next_to_judge_ = 0;
  /// The leaves that are morphing toward a merge, as of this plan and the last.
  std::vector<TileKey> merging_;
  std::vector<TileKey> were_merging_;
  double coarsening_ = 1;
  /// Memory has run out since the watchers or the ground last changed, so no less error will fit.
  bool is_full_ = false;
  bool lacks_colliders_ = false;
};

}  // namespace berm
