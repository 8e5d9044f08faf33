#pragma once

#include <functional>

#include "ground/footing.hpp"
#include "ground/habitat.hpp"
#include "instances/pattern.hpp"
#include "instances/plot.hpp"

namespace berm {

/// See InstanceBatch::ranks.
double rank_of(const Item& item, const InstanceType& type);

/// Whether an item is kept when the foliage is thinned to a share, 0 to 1.
bool is_in_share(const Item& item, const InstanceType& type, double share);

/// Some of the instances: a share of the foliage, 0 to 1, and only those that an area owns.
struct Portion {
  double share = 1;
  std::optional<Area> area{};
};

/// A scatter rule, made ready for one world. What it sows in a plot depends on that plot alone.
class Sower {
 public:
  struct Setting {
    Grid grid;
    InstanceType type;
    std::uint16_t type_index = 0;
    /// Of the rule's, if it names one.
    std::optional<std::uint8_t> paint_layer;

    std::function<Context(Vec2)> context_at;
    /// Holds the heights of all the ground, in metres.
    std::array<double, 2> heights{-HUGE_VAL, HUGE_VAL};
  };

  /// The rule is valid.
  Sower(ScatterRule rule, Setting setting);

  /// Those in which it may sow something within an area.
  std::vector<TileKey> plots_reached(const Area& area) const;

  /// Adds the items that grow in a plot, or a portion of them. Every point of
  /// the pattern takes the next serial, whether or not anything grows there.
  void sow(TileKey plot, FootingReader& ground, const Portion& portion, std::uint32_t& serial,
           Plot& items) const;

 private:
  /// The ground at a point, if a seedling with that luck, 0 to 1, takes root there.
  std::optional<Footing> root(Vec2 position, double luck, Clumpiness& clumpiness,
                              FootingReader& ground) const;
  Placement draw_placement(std::uint64_t bits) const;

  ScatterRule rule_;
  Setting setting_;
  Habitat habitat_;
  std::uint64_t pattern_seed_;
  /// A bit for each class that it grows on.
  unsigned classes_;
  double steepest_;
};

}  // namespace berm
