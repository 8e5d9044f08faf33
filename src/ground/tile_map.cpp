#include "ground/tile_map.hpp"

#include <algorithm>
#include <bit>
#include <span>
#include <unordered_map>

#include "base/hash.hpp"
#include "base/try.hpp"

namespace berm {

struct TileMap::Node {
  /// Bit 4 * row + column is set for each child that exists.
  std::uint16_t occupied = 0;
  /// 0 if the children are tiles.
  std::uint8_t height = 0;
  std::vector<Branch> children;

  const Branch* child(unsigned slot) const {
    if ((occupied >> slot & 1U) == 0) return nullptr;
    return &children[std::popcount(occupied & ((1U << slot) - 1))];
  }
};

namespace {

using Branch = TileMap::Branch;
using Change = TileMap::Change;
using Node = TileMap::Node;

constexpr unsigned slots = 16;

/// Fifteen steps of four span 2^30 tiles, centred on zero: the limits need 2^29.
constexpr int root_height = 14;
constexpr std::int64_t bias = std::int64_t{1} << 29U;

unsigned slot_of(TileKey key, int height) {
  const auto digit = [&](std::int32_t index) {
    return static_cast<unsigned>((index + bias) >> 2 * height) & 3U;
  };
  return digit(key.y) * 4 + digit(key.x);
}

Record record_of(const Node& node) {
  Record record;
  ByteWriter out;
  out.put(node.height, node.occupied);
  for (const Branch& child : node.children) {
    record.links.push_back(child.ref.hash);
    out.put(child.ref.range);
  }
  record.payload = out.take();
  return record;
}

Branch branch_of(Node node, const Hash& hash) {
  PlaneRef ref{hash, {}};
  for (const Branch& child : node.children) ref.range.include(child.ref.range);
  return {ref, std::make_shared<const Node>(std::move(node))};
}

Branch branch_of(Node node) {
  const Hash hash = hash_of(record_of(node));
  return branch_of(std::move(node), hash);
}

/// A copy of `old`, which may be null, with the changes that fall in it.
Node changed(const Node* old, int height, std::span<Change> changes) {
  const auto slot_here = [&](const Change& change) { return slot_of(change.key, height); };
  if (!std::ranges::is_sorted(changes, {}, slot_here)) std::ranges::sort(changes, {}, slot_here);
  Node node{.height = static_cast<std::uint8_t>(height)};
  const auto keep = [&](unsigned slot, Branch branch) {
    node.occupied |= static_cast<std::uint16_t>(1U << slot);
    node.children.push_back(std::move(branch));
  };
  for (unsigned slot = 0; slot < slots; ++slot) {
    const Branch* before = old != nullptr ? old->child(slot) : nullptr;
    const std::span<Change> here = std::ranges::equal_range(changes, slot, {}, slot_here);
    if (here.empty()) {
      if (before != nullptr) keep(slot, *before);
    } else if (height == 0) {
      if (const auto& plane = here.front().plane) keep(slot, {*plane, nullptr});
    } else {
      Node child = changed(before != nullptr ? before->node.get() : nullptr, height - 1, here);
      if (child.occupied != 0) keep(slot, branch_of(std::move(child)));
    }
  }
  return node;
}

/// Calls `visit(branch, its tiles)` for a node's children, and descends where it returns true.
template <class Visit>
void descend(const Node& node, TileKey corner, Visit& visit) {
  const std::int32_t side = 1 << 2 * node.height;
  unsigned rest = node.occupied;
  for (const Branch& child : node.children) {
    const int slot = std::countr_zero(rest);
    rest &= rest - 1;
    const TileKey min{corner.x + slot % 4 * side, corner.y + slot / 4 * side};
    if (visit(child, TileBox{min, {min.x + side - 1, min.y + side - 1}}) && child.node) {
      descend(*child.node, min, visit);
    }
  }
}

template <class Visit>
void descend(const Branch& root, Visit visit) {
  descend(*root.node, {-bias, -bias}, visit);
}

Result<void> save_branch(const Branch& branch, Archive& archive) {
  if (!branch.node) return {};
  const Result<bool> stored = archive.has(branch.ref.hash);
  BERM_TRY(stored);
  if (*stored) return {};
  for (const Branch& child : branch.node->children) {
    BERM_TRY(save_branch(child, archive));
  }
  BERM_TRY(archive.put(record_of(*branch.node)));
  return {};
}

/// Equal subtrees, such as open sea, are read once.
using Loaded = std::unordered_map<Hash, Branch, HashHasher>;

Result<Branch> load_branch(const Archive& archive, const Hash& hash, int height, Loaded& loaded) {
  const auto known = loaded.find(hash);
  if (known != loaded.end() && known->second.node->height == height) return known->second;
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
  for (Branch& child : node.children) {
    if (height == 0) break;
    Result<Branch> subtree = load_branch(archive, child.ref.hash, height - 1, loaded);
    BERM_TRY(subtree);
    child = std::move(*subtree);
  }
  return loaded[hash] = branch_of(std::move(node), hash);
}

}  // namespace

TileMap::TileMap() : root_(branch_of(Node{.height = root_height})) {}

Result<TileMap> TileMap::load(const Archive& archive, const Hash& hash) {
  Loaded loaded;
  const Result<Branch> root = load_branch(archive, hash, root_height, loaded);
  BERM_TRY(root);
  return TileMap(*root);
}

Result<void> TileMap::save(Archive& archive) const { return save_branch(root_, archive); }

const PlaneRef* TileMap::find(TileKey key) const {
  const Branch* branch = &root_;
  while (branch != nullptr && branch->node)
    branch = branch->node->child(slot_of(key, branch->node->height));
  return branch != nullptr ? &branch->ref : nullptr;
}

HeightRange TileMap::range(const TileBox& box) const {
  HeightRange range;
  descend(root_, [&](const Branch& branch, const TileBox& tiles) {
    const bool apart = tiles.max.x < box.min.x || tiles.min.x > box.max.x ||
                       tiles.max.y < box.min.y || tiles.min.y > box.max.y;
    const bool inside = tiles.min.x >= box.min.x && tiles.max.x <= box.max.x &&
                        tiles.min.y >= box.min.y && tiles.max.y <= box.max.y;
    if (inside) range.include(branch.ref.range);
    return !apart && !inside;
  });
  return range;
}

void TileMap::for_each(const std::function<bool(TileKey, const PlaneRef&)>& visit) const {
  bool going = true;
  descend(root_, [&](const Branch& branch, const TileBox& tiles) {
    if (going && !branch.node) going = visit(tiles.min, branch.ref);
    return going;
  });
}

TileMap TileMap::with(std::vector<Change> changes) const {
  return TileMap(branch_of(changed(root_.node.get(), root_height, changes)));
}

}  // namespace berm
