#pragma once

#include "rivers/plan.hpp"

namespace berm {

/// Fits the levels of one river's water, in two steps, between which others may be fitted.
class LevelFit {
 public:
  /// Reads the ground, the water and the lines along it. An end that has no ground is cut off;
  /// nothing if none has any.
  static Result<std::optional<LevelFit>> survey(RiverPlan plan, const RiverSite& site);

  /// Keeps it no higher than a tributary's mouth.
  void receive(const LevelFit& tributary);
  /// Brings each level down as far as the ground and the lines need.
  void lower();
  /// Makes it end at the level of one that has been finished.
  void flow_into(const LevelFit& host);
  /// Raises it to the water that it flows into, and to its pins. It fails if its mouth is far above
  /// its source.
  Result<void> finish(const Log& warn);

  std::vector<RiverNode> nodes() && { return std::move(plan_.nodes); }

 private:
  /// What is about one node, in metres; NaN for what is not there.
  struct Surroundings {
    /// The lowest under its middle and its banks.
    double ground = NAN;
    double water = NAN;
    double ceiling = HUGE_VAL;
    /// The distance to the next node, and how far the river would fall over that if it had only the
    /// ground to follow.
    double run = 0;
    double fall = 0;
  };

  explicit LevelFit(RiverPlan plan) : plan_(std::move(plan)), about_(plan_.nodes.size()) {}

  std::size_t node_nearest(Vec2 point) const;
  Result<void> read_ground(const RiverSite& site);
  void cut_to_data();
  Result<void> read_headroom(const RiverSite& site);
  void raise_to_water();
  void hold_to_pins();

  RiverPlan plan_;
  std::vector<Surroundings> about_;
};

}  // namespace berm
