// The tree is a skip list that is stored as a B-tree. Each feature has a rank, from the hash of its
// name: 1 or more for one in eight, 2 or more for one in 64, and so on. A feature of rank r starts
// a new node at each of the heights 1 to r. So the same features always make the same tree, however
// they came, and two trees can be compared by their digests from the root down. A change copies one
// path, on which it splits nodes before a feature that comes, and joins them where one goes.

#include "features/feature_tree.hpp"

#include <algorithm>
#include <bit>

#include "base/vectors.hpp"

namespace berm {

struct FeatureTree::Node {
  Node(Order its_order, std::vector<Branch> made) : order(its_order), children(std::move(made)) {}
  Node(Order its_order, const Hash& hash, std::shared_ptr<FeatureSource> from)
      : order(its_order), record(hash), source(std::move(from)) {}

  Order order;
  Lazy<std::vector<Branch>> children;
  /// The hash of its record, which is not worked out before it is saved.
  Lazy<Hash> record;
  /// Null for one that was made in memory.
  std::shared_ptr<FeatureSource> source;
  /// Its keys must be below this. So no node can stand in two places, which would let a small file
  /// pass for a huge tree. Its parent sets it before anyone else sees the node.
  mutable Key end{UINT64_MAX, UINT64_MAX};
};

namespace {

using Order = FeatureTree::Order;
using Key = FeatureTree::Key;
using TreeBranch = FeatureTree::Branch;
using Row = std::vector<TreeBranch>;

constexpr int bits_per_rank = 3;
constexpr int max_rank = 64 / bits_per_rank;

/// The class of an area's size, and below that how far its middle is along a Hilbert curve through
/// every square metre. Long lines keep to their own nodes, where they swell no small one's bounds.
std::uint64_t place_of(const Area& area) {
  constexpr unsigned bits = 28;
  constexpr std::int64_t side = std::int64_t{1} << bits;
  const auto metre = [](double at) {
    return static_cast<std::uint64_t>(
        std::clamp<std::int64_t>(floor_to_int(at) + side / 2, 0, side - 1));
  };
  std::uint64_t x = metre(centre(area).x);
  std::uint64_t y = metre(centre(area).y);
  const std::int64_t size = ceil_to_int(std::max({0.0, extent(area).x, extent(area).y}));
  std::uint64_t place = std::bit_width(static_cast<std::uint64_t>(size) >> 6U) / 4;
  for (unsigned bit = bits; bit-- > 0;) {
    const std::uint64_t east = x >> bit & 1U;
    const std::uint64_t north = y >> bit & 1U;
    place = place << 2U | (3 * east ^ north);
    if (north != 0) continue;
    const std::uint64_t flip = 0 - east;
    x = std::exchange(y, x ^ flip) ^ flip;
  }
  return place;
}

TreeBranch leaf_of(Order order, const FeatureEntry& entry) {
  const Key named = FeatureTree::key_of_name(entry.name);
  const Key key = order == Order::name    ? named
                  : order == Order::stack ? Key{entry.label, 0}
                                          : Key{place_of(entry.bounds.area), entry.label};
  return {.key = key,
          .rank = std::countr_zero(named.second) / bits_per_rank,
          .bounds = entry.bounds,
          .digest = entry.hash};
}

TreeBranch parent_of(Order order, Row children) {
  const TreeBranch& first = children.front();
  TreeBranch parent{first.key, first.rank, first.height + 1, 0};
  for (const TreeBranch& child : children) {
    parent.count += child.count;
    if (order == Order::place) parent.bounds.include(child.bounds);
  }
  if (order == Order::stack) {
    std::vector<Hash> digests(children.size());
    std::ranges::transform(children, digests.begin(), &TreeBranch::digest);
    // Seeds 0 and 1 are those of planes and records.
    parent.digest = hash_of(std::as_bytes(std::span(digests)), 1 + parent.height);
  }
  parent.node = std::make_shared<const FeatureTree::Node>(order, std::move(children));
  return parent;
}

/// Adds a branch to the end of a row of its height. One that may not start a node is joined to the
/// one before it.
Result<void> append(Order order, TreeBranch branch, Row& row) {
  if (row.empty() || branch.rank >= branch.height) {
    row.push_back(std::move(branch));
    return {};
  }
  const auto left = row.back().children();
  BERM_TRY(left);
  const auto right = branch.children();
  BERM_TRY(right);
  Row both(left->begin(), left->end());
  for (const TreeBranch& child : *right) BERM_TRY(append(order, child, both));
  row.back() = parent_of(order, std::move(both));
  return {};
}

/// Puts a row into nodes, and appends those to the row above.
Result<void> append_parents(Order order, Row row, Row& above) {
  const auto starts_node = [](const TreeBranch& branch) { return branch.rank > branch.height; };
  if (!row.empty() && std::none_of(row.begin() + 1, row.end(), starts_node))
    return append(order, parent_of(order, std::move(row)), above);
  for (auto from = row.begin(); from != row.end();) {
    const auto to = std::find_if(from + 1, row.end(), starts_node);
    Row children(std::make_move_iterator(from), std::make_move_iterator(to));
    BERM_TRY(append(order, parent_of(order, std::move(children)), above));
    from = to;
  }
  return {};
}

/// `changes` are leaves in the order of their keys, each key once. One with no entry is a removal.
Row merged(std::span<const TreeBranch> leaves, std::span<const TreeBranch> changes) {
  Row row;
  row.reserve(leaves.size() + changes.size());
  auto leaf = leaves.begin();
  for (const TreeBranch& change : changes) {
    for (; leaf != leaves.end() && leaf->key <= change.key; ++leaf) {
      if (leaf->key != change.key) row.push_back(*leaf);
    }
    if (change.entry) row.push_back(change);
  }
  row.insert(row.end(), leaf, leaves.end());
  return row;
}

Result<Row> updated(Order order, std::span<const TreeBranch> old,
                    std::span<const TreeBranch> changes) {
  if (old.empty() || old.front().height == 0) return merged(old, changes);
  Row row;
  row.reserve(old.size() + 1);
  for (std::size_t i = 0; i < old.size(); ++i) {
    const std::span<const TreeBranch> here(
        changes.begin(), i + 1 == old.size() ? changes.end()
                                             : std::ranges::lower_bound(changes, old[i + 1].key, {},
                                                                        &TreeBranch::key));
    changes = changes.subspan(here.size());
    if (here.empty()) {
      BERM_TRY(append(order, old[i], row));
      continue;
    }
    const auto children = old[i].children();
    BERM_TRY(children);
    Result<Row> below = updated(order, *children, here);
    BERM_TRY(below);
    BERM_TRY(append_parents(order, std::move(*below), row));
  }
  return row;
}

Result<Hash> save_node(const TreeBranch& branch, Archive& archive);

/// As its parent's record has it. Only the stack links to the features, since the file counts
/// links.
Result<void> save_branch(Order order, const TreeBranch& branch, Archive& archive,
                         RecordWriter& out) {
  if (const FeatureEntry* entry = branch.entry.get()) {
    if (order == Order::stack) {
      BERM_TRY(entry->save(archive));
      out.link(entry->hash);
    } else {
      out.put(entry->hash);
    }
    out.put(entry->label);
    out.put_text(entry->name);
  } else {
    const Result<Hash> record = save_node(branch, archive);
    BERM_TRY(record);
    out.link(*record);
    if (order == Order::stack) out.put(branch.digest);
    out.put(branch.key.first, branch.key.second);
    out.put_count(branch.rank);
    out.put_count(branch.count);
  }
  if (branch.entry || order == Order::place) branch.bounds.write(out);
  return {};
}

Result<Hash> save_node(const TreeBranch& branch, Archive& archive) {
  const FeatureTree::Node& node = *branch.node;
  if (const Hash* known = node.record.peek()) {
    const Result<bool> stored = archive.has(*known);
    BERM_TRY(stored);
    if (*stored) return *known;
  }
  const auto children = branch.children();
  BERM_TRY(children);
  RecordWriter out;
  for (const TreeBranch& child : *children) BERM_TRY(save_branch(node.order, child, archive, out));
  Result<Hash> hash = archive.put(out.take_record());
  BERM_TRY(node.record.get([&] { return hash; }));
  return hash;
}

TreeBranch read_branch(Order order, int height, RecordReader& in,
                       const std::shared_ptr<FeatureSource>& source) {
  if (height == 0) {
    FeatureEntry entry{.hash = order == Order::stack ? in.get_link() : in.get<Hash>()};
    entry.label = in.get<Label>();
    entry.name = in.get_text();
    entry.bounds = FeatureBounds::read(in);
    if (in.failed() || entry.label == 0 || entry.label >= above_all) {
      in.reject();
      return {};
    }
    entry.body = source->body_of(entry.hash);
    TreeBranch leaf = leaf_of(order, entry);
    leaf.entry = std::make_shared<const FeatureEntry>(std::move(entry));
    return leaf;
  }
  TreeBranch branch{
      .height = height,
      .node = std::make_shared<const FeatureTree::Node>(order, in.get_link(), source)};
  if (order == Order::stack) branch.digest = in.get<Hash>();
  in.get_into(branch.key.first, branch.key.second);
  branch.rank = static_cast<int>(std::min<std::uint64_t>(in.get_count(), max_rank));
  branch.count = in.get_count();
  if (order == Order::place) branch.bounds = FeatureBounds::read(in);
  if (branch.count == 0 || branch.count > UINT32_MAX) in.reject();
  return branch;
}

Result<Row> load_children(const TreeBranch& branch) {
  const FeatureTree::Node& node = *branch.node;
  const Hash& hash = *node.record.peek();
  const Result<Record> record = node.source->archive().record(hash);
  if (!record) return within("the index of features", record.error());
  RecordReader in(*record);
  Row row;
  std::uint64_t count = 0;
  while (!in.at_end()) {
    TreeBranch child = read_branch(node.order, branch.height - 1, in, node.source);
    if (row.empty() ? child.key != branch.key : child.key <= row.back().key) in.reject();
    if (child.key >= node.end) in.reject();
    if (child.node) child.node->end = node.end;
    if (!row.empty() && row.back().node) row.back().node->end = child.key;
    count += child.count;
    row.push_back(std::move(child));
  }
  if (!in.complete() || count != branch.count) return malformed("index of features", hash);
  return row;
}

void visit_readable(const TreeBranch& branch,
                    const std::function<void(const FeatureEntry&)>& visit) {
  if (branch.entry) {
    visit(*branch.entry);
  } else if (const auto children = branch.children()) {
    for (const TreeBranch& child : *children) visit_readable(child, visit);
  }
}

}  // namespace

Result<std::span<const TreeBranch>> TreeBranch::children() const {
  const auto row = node->children.get([&] { return load_children(*this); });
  BERM_TRY(row);
  return std::span<const Branch>(**row);
}

Key FeatureTree::key_of_name(std::string_view name) {
  const Hash hash = hash_of(std::as_bytes(std::span(name)));
  return {hash.high, hash.low};
}

Result<FeatureTree::Position> FeatureTree::find(const Key& key) const {
  Position position;
  const Branch* branch = root();
  if (branch == nullptr || key < branch->key) return position;
  while (branch->height > 0) {
    const auto children = branch->children();
    BERM_TRY(children);
    branch = children->data();
    for (; branch != &children->back() && branch[1].key <= key; ++branch)
      position.index += branch->count;
  }
  if (branch->key == key) return Position{position.index, branch->entry.get()};
  return Position{position.index + 1};
}

Result<FeatureTree> FeatureTree::with(std::span<const FeatureEntry* const> removed,
                                      std::span<const SharedEntry> added) const {
  Row changes;
  changes.reserve(added.size() + removed.size());
  for (const SharedEntry& entry : added)
    changes.emplace_back(leaf_of(order_, *entry)).entry = entry;
  for (const FeatureEntry* entry : removed) changes.push_back(leaf_of(order_, *entry));
  std::ranges::sort(changes, {},
                    [](const Branch& change) { return std::pair(change.key, !change.entry); });
  changes.erase(std::ranges::unique(changes, {}, &Branch::key).begin(), changes.end());

  Result<Row> row = updated(order_, {root(), root_ ? 1U : 0U}, changes);
  BERM_TRY(row);
  FeatureTree next(order_);
  if (row->empty()) return next;
  while (row->size() > 1 || row->front().height == 0) {
    Row above;
    BERM_TRY(append_parents(order_, std::move(*row), above));
    *row = std::move(above);
  }
  Branch top = std::move(row->front());
  while (top.height > 1) {
    const auto children = top.children();
    BERM_TRY(children);
    if (children->size() > 1) break;
    top = Branch(children->front());
  }
  next.root_ = std::move(top);
  return next;
}

Result<void> FeatureTree::save(Archive& archive, RecordWriter& out) const {
  out.put_count(root()->height);
  return save_branch(order_, *root(), archive, out);
}

FeatureTree FeatureTree::load(Order order, RecordReader& in,
                              const std::shared_ptr<FeatureSource>& source) {
  FeatureTree tree(order);
  const std::uint64_t height = in.get_count();
  if (height < 1 || height > max_rank + 1) in.reject();
  if (!in.failed()) tree.root_ = read_branch(order, static_cast<int>(height), in, source);
  return tree;
}

void FeatureTree::visit_remains(const std::function<void(const FeatureEntry&)>& visit) const {
  if (root_) visit_readable(*root_, visit);
}

}  // namespace berm
