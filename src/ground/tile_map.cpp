// A change copies the nodes on its path, and hashes each as it is made. Every other call is a
// MapWalk from the root, which reads the nodes of a saved map as it comes to them.

#include "ground/tile_map.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include <hwy/base.h>

#include "base/lazy.hpp"
#include "base/try.hpp"

namespace berm {

namespace {

/// Of 16. std::popcount is a call, unless the build is for one kind of processor.
unsigned count_bits(unsigned bits) {
  bits -= bits >> 1U & 0x5555U;
  bits = (bits & 0x3333U) + (bits >> 2U & 0x3333U);
  bits = (bits + (bits >> 4U)) & 0x0F0FU;
  return (bits + (bits >> 8U)) & 31U;
}

using Branch = TileMap::Branch;
using Change = TileMap::Change;

struct Node {
  /// Bit 4 * row + column is set for each child that exists.
  std::uint16_t occupied = 0;
  /// 0 if the children are tiles.
  std::uint8_t height = 0;
  std::vector<Branch> children;

  const Branch* child(unsigned slot) const {
    // Most nodes near the root have one child, and a guessed branch need not wait for the count.
    if (occupied == 1U << slot) return children.data();
    if ((occupied >> slot & 1U) == 0) return nullptr;
    return &children[count_bits(occupied & ((1U << slot) - 1))];
  }
};

/// Where the nodes of a saved map are read from.
struct MapOrigin {
  std::shared_ptr<const Archive> archive;
  std::shared_ptr<PlanePool> pool;
};

}  // namespace

struct TileMap::Subtree {
  explicit Subtree(Node made) : node(std::move(made)) {}
  Subtree(std::shared_ptr<const MapOrigin> from, int its_height)
      : origin(std::move(from)), height(its_height) {}

  Lazy<Node> node;
  /// These two are set only for a node of a saved map.
  std::shared_ptr<const MapOrigin> origin;
  int height = 0;
};

namespace {

constexpr unsigned slots = Square::slots;

/// Fifteen steps of four span 2^30 tiles, centred on zero: the limits need 2^29.
constexpr int root_height = 14;
constexpr std::int64_t bias = std::int64_t{1} << 29U;

unsigned slot_of(TileKey key, int height) {
  const auto digit = [&](std::int32_t index) {
    return static_cast<unsigned>((index + bias) >> 2 * height) & 3U;
  };
  return digit(key.y) * 4 + digit(key.x);
}

/// A node's record. Every edit hashes dozens, so it allocates nothing.
class NodeRecord {
 public:
  explicit NodeRecord(const Node& node) : count_(node.children.size()) {
    payload_[0] = std::byte{node.height};
    std::memcpy(&payload_[1], &node.occupied, sizeof node.occupied);
    for (std::size_t i = 0; i < count_; ++i) {
      links_[i] = node.children[i].ref.hash;
      std::memcpy(&payload_[head + i * sizeof(HeightRange)], &node.children[i].ref.range,
                  sizeof(HeightRange));
    }
  }

  Hash hash() const { return hash_of_record(links(), payload()); }
  Record record() const {
    return {{links().begin(), links().end()}, {payload().begin(), payload().end()}};
  }

 private:
  static constexpr std::size_t head = 3;

  std::span<const Hash> links() const { return {links_.data(), count_}; }
  std::span<const std::byte> payload() const {
    return {payload_.data(), head + count_ * sizeof(HeightRange)};
  }

  std::size_t count_;
  std::array<Hash, slots> links_;
  std::array<std::byte, head + slots * sizeof(HeightRange)> payload_;
};

Branch branch_of(Node node, const Hash& hash) {
  PlaneRef ref{hash, {}};
  for (const Branch& child : node.children) ref.range.include(child.ref.range);
  return {ref, std::make_shared<const TileMap::Subtree>(std::move(node))};
}

Branch branch_of(Node node) {
  const Hash hash = NodeRecord(node).hash();
  return branch_of(std::move(node), hash);
}

/// Its children have their hashes and ranges, and no more.
Result<Node> read_node(const Archive& archive, const Hash& hash, int height) {
  const Result<Record> record = archive.record(hash);
  BERM_TRY(record);
  ByteReader in(record->payload);
  Node node;
  in.get_into(node.height, node.occupied);
  for (const Hash& link : record->links)
    node.children.push_back({{link, in.get<HeightRange>()}, nullptr});
  const bool counts_agree = std::popcount(node.occupied) == std::ssize(record->links);
  if (!in.complete() || node.height != height || !counts_agree)
    return malformed("tile map node", hash);
  return node;
}

Result<Node> load_node(const std::shared_ptr<const MapOrigin>& origin, const Hash& hash,
                       int height) {
  Result<Node> node = read_node(*origin->archive, hash, height);
  BERM_TRY(node);
  for (Branch& child : node->children) {
    if (height > 0) {
      child.subtree = std::make_shared<const TileMap::Subtree>(origin, height - 1);
    } else if (origin->pool) {
      child.ref.hold = origin->pool->hold_saved(child.ref.hash);
    }
  }
  return node;
}

/// Walks the nodes of maps, and keeps the error of the first that cannot be read. That one has no
/// children as far as the walk goes, so the caller must look at `status` before it trusts anything.
class MapWalk {
 public:
  const Result<void>& status() const { return status_; }

  /// Null for a branch that is null, or cannot be read.
  const Node* node_of(const Branch* branch) {
    if (branch == nullptr) return nullptr;
    const Node* node = branch->subtree->node.peek();
    return node != nullptr ? node : load(*branch);
  }

  /// A copy of `old`, which may be null, with the changes that fall in it.
  Node changed(const Node* old, int height, std::span<Change> changes) {
    const auto slot_here = [&](const Change& change) { return slot_of(change.key, height); };
    if (!std::ranges::is_sorted(changes, {}, slot_here)) std::ranges::sort(changes, {}, slot_here);
    Node node{.height = static_cast<std::uint8_t>(height)};
    node.children.reserve(
        std::min<std::size_t>(slots, changes.size() + (old != nullptr ? old->children.size() : 0)));
    const auto keep = [&](unsigned slot, Branch branch) {
      node.occupied |= static_cast<std::uint16_t>(1U << slot);
      node.children.push_back(std::move(branch));
    };
    unsigned wanted = old != nullptr ? old->occupied : 0;
    for (const Change& change : changes) wanted |= 1U << slot_here(change);
    for (; wanted != 0; wanted &= wanted - 1) {
      const auto slot = static_cast<unsigned>(std::countr_zero(wanted));
      const Branch* before = child_of(old, slot);
      const std::span<Change> here(changes.begin(),
                                   std::ranges::upper_bound(changes, slot, {}, slot_here));
      changes = changes.subspan(here.size());
      if (here.empty()) {
        if (before != nullptr) keep(slot, *before);
      } else if (height == 0) {
        if (const auto& plane = here.front().plane) keep(slot, {*plane, nullptr});
      } else {
        Node child = changed(node_of(before), height - 1, here);
        if (child.occupied != 0) keep(slot, branch_of(std::move(child)));
      }
    }
    return node;
  }

  /// Calls `visit(branch, its tiles)` for the branches below the least node that holds all of a
  /// box, and descends where it returns true.
  template <class Visit>
  void descend(const Branch& root, const TileBox& box, Visit visit) {
    const auto place = [](std::int32_t index) {
      return std::clamp<std::int64_t>(index + bias, 0, 2 * bias - 1);
    };
    const auto apart = static_cast<std::uint64_t>((place(box.min.x) ^ place(box.max.x)) |
                                                  (place(box.min.y) ^ place(box.max.y)));
    const TileKey inside{static_cast<std::int32_t>(place(box.min.x) - bias),
                         static_cast<std::int32_t>(place(box.min.y) - bias)};
    const Node* node = node_of(&root);
    int height = root_height;
    for (; node != nullptr && height > 0 && apart >> 2 * height == 0; --height)
      node = node_of(node->child(slot_of(inside, height)));
    visit_children(node, Square{inside, height}.parent().corner, visit);
  }

  void compare(const Branch* before, const Branch* after, const Square& square,
               const TileMap::Differing& visit) {
    if (before == after || !status_) return;
    if (before != nullptr && after != nullptr && before->ref.hash == after->ref.hash) return;
    if (square.depth == 0) {
      const auto plane = [](const Branch* leaf) { return leaf != nullptr ? &leaf->ref : nullptr; };
      visit(square.corner, plane(before), plane(after));
      return;
    }
    const Node* was = node_of(before);
    const Node* now = node_of(after);
    const auto occupied = [](const Node* of) { return of != nullptr ? unsigned{of->occupied} : 0; };
    for (unsigned rest = occupied(was) | occupied(now); rest != 0; rest &= rest - 1) {
      const auto slot = static_cast<unsigned>(std::countr_zero(rest));
      compare(child_of(was, slot), child_of(now, slot), square.child(slot), visit);
    }
  }

  static const Branch* child_of(const Node* node, unsigned slot) {
    return node != nullptr ? node->child(slot) : nullptr;
  }

  /// Holds the ranges of the branches that could not be read.
  const HeightRange& unread() const { return unread_; }

 private:
  HWY_NOINLINE const Node* load(const Branch& branch) {
    const TileMap::Subtree& subtree = *branch.subtree;
    const Result<const Node*> node = subtree.node.get(
        [&] { return load_node(subtree.origin, branch.ref.hash, subtree.height); });
    if (node) return *node;
    if (status_) status_ = node.error();
    unread_.include(branch.ref.range);
    return nullptr;
  }

  template <class Visit>
  void visit_children(const Node* node, TileKey corner, Visit& visit) {
    if (node == nullptr) return;
    const std::int32_t side = 1 << 2 * node->height;
    unsigned rest = node->occupied;
    for (const Branch& child : node->children) {
      const int slot = std::countr_zero(rest);
      rest &= rest - 1;
      const TileKey min{corner.x + slot % 4 * side, corner.y + slot / 4 * side};
      if (visit(child, TileBox{min, {min.x + side - 1, min.y + side - 1}}) && child.subtree)
        visit_children(node_of(&child), min, visit);
    }
  }

  Result<void> status_;
  HeightRange unread_;
};

bool are_apart(const TileBox& a, const TileBox& b) {
  return a.max.x < b.min.x || a.min.x > b.max.x || a.max.y < b.min.y || a.min.y > b.max.y;
}

bool is_within(const TileBox& inner, const TileBox& outer) {
  return inner.min.x >= outer.min.x && inner.max.x <= outer.max.x && inner.min.y >= outer.min.y &&
         inner.max.y <= outer.max.y;
}

Result<void> save_branch(const Branch& branch, Archive& archive) {
  if (!branch.subtree) return {};
  const Result<bool> stored = archive.has(branch.ref.hash);
  BERM_TRY(stored);
  if (*stored) return {};
  MapWalk walk;
  const Node* node = walk.node_of(&branch);
  if (node == nullptr) return walk.status();
  for (const Branch& child : node->children) {
    BERM_TRY(save_branch(child, archive));
  }
  BERM_TRY(archive.put(NodeRecord(*node).record()));
  return {};
}

}  // namespace

Square Square::whole() { return {{-bias, -bias}, root_height + 1}; }

Square Square::child(unsigned slot) const {
  const std::int32_t side = 1 << 2 * (depth - 1);
  const auto place = static_cast<std::int32_t>(slot);
  return {{corner.x + place % 4 * side, corner.y + place / 4 * side}, depth - 1};
}

Square Square::parent() const {
  const auto start = [&](std::int64_t index) {
    const int shift = 2 * (depth + 1);
    return static_cast<std::int32_t>(((index + bias) >> shift << shift) - bias);
  };
  return {{start(corner.x), start(corner.y)}, depth + 1};
}

bool Square::is_valid() const {
  const auto fits = [&](std::int64_t index) {
    return index >= -bias && index < bias && (index + bias) % (std::int64_t{1} << 2 * depth) == 0;
  };
  return depth >= 0 && depth <= root_height + 1 && corner.level == 0 && fits(corner.x) &&
         fits(corner.y);
}

TileBox Square::tiles() const {
  const std::int32_t last = (1 << 2 * depth) - 1;
  return {corner, {corner.x + last, corner.y + last}};
}

TileMap::TileMap() : root_(branch_of(Node{.height = root_height})) {}

TileMap TileMap::of(std::vector<Change> tiles) {
  return TileMap(branch_of(MapWalk().changed(nullptr, root_height, tiles)));
}

Result<TileMap> TileMap::load(std::shared_ptr<const Archive> archive, const Hash& hash,
                              std::shared_ptr<PlanePool> pool) {
  const auto origin =
      std::make_shared<const MapOrigin>(MapOrigin{std::move(archive), std::move(pool)});
  Result<Node> root = load_node(origin, hash, root_height);
  BERM_TRY(root);
  return TileMap(branch_of(std::move(*root), hash));
}

void TileMap::read_remains(const Archive& archive, const Hash& hash,
                           const std::function<void(const Square&, const PlaneRef*)>& visit,
                           const Square& square) {
  const Result<Node> node = read_node(archive, hash, square.depth - 1);
  if (!node) visit(square, nullptr);
  for (unsigned slot = 0; node && slot < slots; ++slot) {
    const Branch* child = node->child(slot);
    if (child != nullptr && square.depth == 1) visit(square.child(slot), &child->ref);
    if (child != nullptr && square.depth > 1)
      read_remains(archive, child->ref.hash, visit, square.child(slot));
  }
}

Result<void> TileMap::save(Archive& archive) const { return save_branch(root_, archive); }

Result<const PlaneRef*> TileMap::find(const Square& square) const {
  MapWalk walk;
  const Branch* branch = empty() ? nullptr : &root_;
  for (int height = root_height; branch != nullptr && height >= square.depth; --height)
    branch = MapWalk::child_of(walk.node_of(branch), slot_of(square.corner, height));
  BERM_TRY(walk.status());
  return branch != nullptr ? &branch->ref : nullptr;
}

HeightRange TileMap::range(const TileBox& box) const {
  HeightRange range;
  MapWalk walk;
  walk.descend(root_, box, [&](const Branch& branch, const TileBox& tiles) {
    const bool inside = is_within(tiles, box);
    if (inside) range.include(branch.ref.range);
    return !inside && !are_apart(tiles, box);
  });
  range.include(walk.unread());
  return range;
}

Result<void> TileMap::for_each(const TileBox& box,
                               const std::function<void(TileKey, const PlaneRef&)>& visit) const {
  MapWalk walk;
  walk.descend(root_, box, [&](const Branch& branch, const TileBox& tiles) {
    if (are_apart(tiles, box)) return false;
    if (!branch.subtree) visit(tiles.min, branch.ref);
    return true;
  });
  return walk.status();
}

Result<std::vector<TileKey>> TileMap::keys(const TileBox& box) const {
  std::vector<TileKey> found;
  BERM_TRY(for_each(box, [&](TileKey key, const PlaneRef& /*plane*/) { found.push_back(key); }));
  return found;
}

Result<std::optional<TileBox>> TileMap::extent() const {
  std::optional<TileBox> all;
  MapWalk walk;
  walk.descend(root_, Square::whole().tiles(), [&](const Branch& branch, const TileBox& tiles) {
    if (branch.subtree) return !all || !is_within(tiles, *all);
    const auto [min, max] = all.value_or(tiles);
    all = {{std::min(min.x, tiles.min.x), std::min(min.y, tiles.min.y)},
           {std::max(max.x, tiles.max.x), std::max(max.y, tiles.max.y)}};
    return false;
  });
  BERM_TRY(walk.status());
  return all;
}

Result<void> TileMap::compare(const TileMap& before, const TileMap& after, const Differing& visit) {
  MapWalk walk;
  walk.compare(&before.root_, &after.root_, Square::whole(), visit);
  return walk.status();
}

Result<TileMap> TileMap::with(std::vector<Change> changes) const {
  MapWalk walk;
  Node root = walk.changed(walk.node_of(&root_), root_height, changes);
  BERM_TRY(walk.status());
  return TileMap(branch_of(std::move(root)));
}

}  // namespace berm
