#pragma once

#include <memory>
#include <optional>

#include "ground/footing.hpp"
#include "instances/plot.hpp"
#include "world/owned_surface.hpp"

namespace berm {

/// The water of one state of a world, as it bears on instances. Any thread may use it.
class Flooding {
 public:
  /// Answers for the points of one plot, on one thread.
  class Gauge {
   public:
    /// Whether there may be any water near the plot.
    bool has_water() const { return highest_ > -HUGE_VAL || !status_; }
    /// Whether water stands above a height.
    bool covers(Vec2 at, double height);
    /// Whether it stands above the ground under an instance, and above the instance's own foot: a
    /// boat that is placed at the water's level floats.
    bool covers(const Item& item, const InstanceType& type, Vec2 at, const Footing& ground);
    /// The first failure to read the water, after which its answers mean nothing.
    Result<void> status() const { return surface_ && status_ ? surface_->status() : status_; }

   private:
    friend Flooding;
    Result<void> status_;
    double highest_ = -HUGE_VAL;
    /// Only near a lake: the sea alone is level everywhere.
    std::optional<FootingReader> surface_;
  };

  /// Both must outlive it.
  Flooding(const Content& content, TileCache& cache);

  Gauge in(TileKey plot) const;

 private:
  const Content& content_;
  /// Null if there is no water.
  std::unique_ptr<const OwnedSurface> surface_;
};

}  // namespace berm
