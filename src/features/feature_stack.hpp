#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "features/feature_tree.hpp"

namespace berm {

/// Features from the bottom up, each with a name of its own. It is a value: a changed stack shares
/// all but a few nodes with the old one. Finding a feature by its place, its name or its index
/// costs the logarithm of their number. The entries that it gives live as long as it does.
class FeatureStack {
 public:
  using Entries = std::vector<const FeatureEntry*>;

  std::size_t size() const { return by_label_.size(); }
  bool empty() const { return size() == 0; }
  FeatureBounds bounds() const { return empty() ? FeatureBounds() : by_place_.root()->bounds; }
  /// Stands for the features and their order.
  Hash digest() const { return empty() ? Hash() : by_label_.root()->digest; }

  /// Null if none has the name.
  Result<const FeatureEntry*> find(std::string_view name) const;
  Result<std::size_t> index_of(const FeatureEntry& entry) const;
  /// Those of `count` indices from `first` on that it has.
  Result<Entries> entries(std::size_t first = 0, std::size_t count = SIZE_MAX) const;

  /// Those that may reach an area and lie under a label, from the bottom up. It reads no feature.
  Result<Entries> near(const Area& area, Label below = above_all) const;
  /// Those of them that may reach a post of a window, or the middle of one of its cells. At a
  /// coarse level, most lie between those.
  Result<Entries> near(const Grid& grid, const Window& window, Label below) const;
  /// As the first, for those that have water.
  Result<Entries> wet_near(const Area& area) const;

  /// Calls `visit(entry)` for those whose areas are within `radius` of a point, the nearest
  /// first. It may shorten the radius as it goes.
  Result<void> visit_about(Vec2 point, const double& radius,
                           const std::function<Result<void>(const FeatureEntry&)>& visit) const;

  /// The answers of all the features together, for an area of any size: they read only those on its
  /// rim. For what is damaged they err on the large side, so that a reader goes there and meets it.
  bool reaches(const Area& area) const;
  HeightRange range(const Area& area) const;
  HeightRange water_range(const Area& area) const;
  double mouth_size(const Area& area) const;

  /// With `removed` features from `index` on taken out, and others in their place. It fails if two
  /// would have one name.
  Result<FeatureStack> spliced(std::size_t index, std::size_t removed,
                               std::vector<FeatureEntry> added) const;

  /// A world's hash covers the hashes of a short stack one by one, and the digest of a longer one.
  /// Format 1 listed them all, so a long stack from there stays listed until it is changed.
  static constexpr std::size_t most_listed = 64;
  bool is_listed() const { return list_ != nullptr || empty(); }
  Result<FeatureStack> listed(bool is_listed) const;
  /// Writes what the world's hash covers.
  void describe(RecordWriter& out) const;

  const FeatureTree& by_label() const { return by_label_; }
  const FeatureTree& by_place() const { return by_place_; }

  /// Puts the nodes and the features that the archive lacks; docs/format.md gives the layout.
  Result<void> save(Archive& archive, RecordWriter& out) const;
  static Result<FeatureStack> load(const Record& record,
                                   const std::shared_ptr<FeatureSource>& source);
  struct Losses {
    std::vector<std::string> names;
    /// How many more are lost with their names.
    std::size_t unnamed = 0;
  };
  /// Of the sound features of a damaged stack.
  static Result<FeatureStack> salvage(const Record& record,
                                      const std::shared_ptr<FeatureSource>& source, Losses& losses);

 private:
  /// `added` have their labels.
  Result<FeatureStack> with(const Entries& removed, std::vector<FeatureEntry> added) const;
  /// The same for `added` that go in at `index`, where the labels about them leave no room.
  Result<FeatureStack> with_relabelled(std::size_t index, const Entries& removed,
                                       std::vector<FeatureEntry> added, Label neighbour) const;
  /// Of the three trees that `save` wrote.
  static FeatureStack of_trees(RecordReader& in, const std::shared_ptr<FeatureSource>& source);

  FeatureTree by_label_{FeatureTree::Order::stack};
  FeatureTree by_name_{FeatureTree::Order::name};
  FeatureTree by_place_{FeatureTree::Order::place};
  /// The features' hashes, if it is listed.
  std::shared_ptr<const std::vector<Hash>> list_;
};

/// A feature that has been read, and its place in its stack.
struct StackedFeature {
  Label label;
  const Feature* feature;

  const Feature* operator->() const { return feature; }
};

/// Reads the features of the entries that a search gave.
Result<std::vector<StackedFeature>> features_of(const Result<FeatureStack::Entries>& entries);
/// The same, without their labels.
Result<std::vector<const Feature*>> bare_features_of(const Result<FeatureStack::Entries>& entries);

}  // namespace berm
