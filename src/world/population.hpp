#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "instances/sower.hpp"
#include "store/content.hpp"
#include "world/flooding.hpp"
#include "world/sown_plots.hpp"

namespace berm {

inline constexpr RecordMapKey plots_key{RecordMapKey::Kind::plots};

/// Whether any edit placed instances, or the recipe sows them.
bool is_populated(const Content& content);

/// Whether the recipe sows any.
bool is_sown(const Content& content);

/// A rule, for the type of that index. Its paint layer is one of the content's.
Sower sower_for(const Content& content, const ScatterRule& rule, const InstanceType& type,
                std::size_t index, std::array<double, 2> heights = {-HUGE_VAL, HUGE_VAL});

/// The instances of one state of a world: its recipe's, and those that are stored. Any thread may
/// use it.
class Population {
 public:
  /// All must outlive it.
  Population(const Content& content, TileCache& cache, SownPlots* recent = nullptr);

  const Content& content() const { return content_; }
  const ResidentSurface& ground() const { return ground_->resident; }
  const Flooding& flooding() const { return flooding_; }
  const InstanceType& type_of(const Item& item) const {
    return content_.instance_types()[item.type];
  }

  /// The plots in some areas that may have instances, in order. It fails if they are too many.
  Result<std::vector<TileKey>> plots_in(std::span<const Area> areas) const;

  /// Those of them in which anything is stored.
  Result<std::vector<TileKey>> stored_plots_in(std::span<const Area> areas) const;

  /// What the recipe sows on the ground as it was made, as a level shows it.
  Result<Plot> sown(TileKey plot, int level, const Portion& portion) const;
  Result<Plot> sown(TileKey plot) const;
  Result<Plot> stored(TileKey plot) const;
  /// The two together.
  Result<Plot> items(TileKey plot) const;
  /// The same as users are shown them; see `drown`.
  Result<Plot> shown(TileKey plot) const;

  /// Marks those of the recipe's that are under water. This is worked out and never stored, since
  /// the sea covers an endless number of them.
  Result<void> drown(TileKey plot, Plot& items, FootingReader& ground) const;

  /// The changes to the record map that come of rewriting plots, in parallel.
  using Rewrite = std::function<Result<void>(std::size_t index, Plot& items)>;
  Result<std::vector<TileMap::Change>> rewritten(std::span<const TileKey> plots,
                                                 const Rewrite& rewrite, const Executor& executor,
                                                 const Progress& progress = {}) const;

 private:
  const Content& content_;
  SownPlots* recent_;
  RecordMap record_map_;
  std::unique_ptr<const OwnedSurface> ground_;
  Flooding flooding_;
  /// The world before any edit, and its ground, which is null if the recipe sows nothing.
  Content untouched_;
  std::unique_ptr<const OwnedSurface> base_;
  std::vector<Sower> sowers_;
};

}  // namespace berm
