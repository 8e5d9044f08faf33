#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "features/feature_entry.hpp"

namespace berm {

/// Features in one order: a persistent tree whose shape depends on their names alone. Each branch
/// knows how many it has. The nodes of a saved tree are read as they are needed.
class FeatureTree {
 public:
  enum class Order : std::uint8_t {
    /// By label. The branches have digests, which make it a Merkle tree of the features' hashes.
    stack,
    /// By the hash of the name.
    name,
    /// By size and then along a Hilbert curve. The branches have bounds, which make it an R-tree.
    place,
  };
  using Key = std::pair<std::uint64_t, std::uint64_t>;
  using SharedEntry = std::shared_ptr<const FeatureEntry>;

  struct Node;
  struct Branch {
    Result<std::span<const Branch>> children() const;

    /// The key and the rank are those of its first feature.
    Key key;
    int rank = 0;
    /// 0 for a single feature, which has an entry and no node.
    int height = 0;
    std::uint64_t count = 1;
    FeatureBounds bounds;
    /// That of a single feature is its hash.
    Hash digest;
    SharedEntry entry;
    std::shared_ptr<const Node> node;
  };

  explicit FeatureTree(Order order) : order_(order) {}

  static Key key_of_name(std::string_view name);

  /// Null if it is empty.
  const Branch* root() const { return root_ ? &*root_ : nullptr; }
  std::uint64_t size() const { return root_ ? root_->count : 0; }

  struct Position {
    /// How many have lower keys.
    std::uint64_t index = 0;
    /// Null if none has the key.
    const FeatureEntry* entry = nullptr;
  };
  Result<Position> find(const Key& key) const;

  /// Calls `visit(branch, index of its first feature)` from the root down and in order, and opens
  /// the branches for which it returns true.
  template <class Visit>
  Result<void> walk(Visit visit) const {
    return root_ && visit(*root_, std::uint64_t{0}) ? walk_below(*root_, 0, visit) : Result<void>();
  }

  /// One that is added takes the place of any that has its key.
  Result<FeatureTree> with(std::span<const FeatureEntry* const> removed,
                           std::span<const SharedEntry> added) const;

  /// Puts the nodes and the features that the archive lacks, and writes the root. It is not empty.
  Result<void> save(Archive& archive, RecordWriter& out) const;
  /// Reads no node yet. Wrong bytes mark `in` as failed.
  static FeatureTree load(Order order, RecordReader& in,
                          const std::shared_ptr<FeatureSource>& source);

  /// Visits the entries of a damaged tree that can still be read.
  void visit_remains(const std::function<void(const FeatureEntry&)>& visit) const;

 private:
  template <class Visit>
  static Result<void> walk_below(const Branch& branch, std::uint64_t index, Visit& visit) {
    if (branch.height == 0) return {};
    const auto children = branch.children();
    BERM_TRY(children);
    for (const Branch& child : *children) {
      if (visit(child, index) && child.height > 0) BERM_TRY(walk_below(child, index, visit));
      index += child.count;
    }
    return {};
  }

  Order order_;
  std::optional<Branch> root_;
};

}  // namespace berm
