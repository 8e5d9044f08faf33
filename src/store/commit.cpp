// A commit writes the content's new records from the root down, then its tiles, and then the
// history, so that whatever gives a blob its meaning comes before it. Then it locks readers out,
// and deletes the former roots on which nobody has a lease. Last, the new records move into the
// rows that the deleted ones have left. So the top of the tree stays near the start of the file,
// and most of a file that is cut short can be salvaged.
//
// A new node has nearly the same links as the one that it replaces. So links to old blobs are only
// noted, those that go cancel them, and the few that are left are counted in the file at the end.

#include "store/commit.hpp"

#include <algorithm>
#include <thread>
#include <unordered_map>
#include <unordered_set>

#include "base/hash.hpp"
#include "base/parallel.hpp"

namespace berm {
namespace {

/// The records of a commit, until their turn comes to be written.
class NewRecords final : public Archive {
 public:
  explicit NewRecords(const BlobFile& file) : file_(file) {}

  Result<bool> has(const Hash& hash) const override {
    return records_.contains(hash) ? Result<bool>(true) : is_in_file(hash);
  }
  Result<Record> record(const Hash& hash) const override { return file_.record(hash); }
  Result<std::shared_ptr<const Plane>> plane(const Hash& hash) const override {
    return file_.plane(hash);
  }

  Result<Hash> put(const Record& record) override {
    if (record.payload.size() > max_record_bytes) {
      return file_.named(fail(
          ErrorCode::limit, "a step of the history is larger than 1 GiB; make the edit in parts"));
    }
    return keep(record);
  }
  Result<Hash> put(const Plane& plane) override { return keep(plane); }

  Result<bool> is_in_file(const Hash& hash) const {
    if (in_file_.contains(hash)) return true;
    Result<bool> found = file_.has(hash);
    if (found && *found) in_file_.insert(hash);
    return found;
  }

  /// Spares asking the file about each chunk of the history and of the journal.
  void note_past_of(const Hash& root) {
    const Result<StoredBlob> top = file_.stored(root);
    for (const Hash& link : top ? top->links.value_or(std::vector<Hash>()) : std::vector<Hash>()) {
      if (const Result<Record> below = file_.record(link))
        in_file_.insert(below->links.begin(), below->links.end());
    }
  }

  bool is_new(const Hash& hash) const { return records_.contains(hash); }

  std::optional<StoredBlob> take(const Hash& hash) {
    auto node = records_.extract(hash);
    return node ? std::optional(std::move(node.mapped())) : std::nullopt;
  }

 private:
  template <class Blob>
  Result<Hash> keep(const Blob& blob) {
    const Hash hash = hash_of(blob);
    const Result<bool> known = has(hash);
    BERM_TRY(known);
    if (!*known) records_[hash] = file_.compressed(blob);
    return hash;
  }

  const BlobFile& file_;
  std::unordered_map<Hash, StoredBlob, HashHasher> records_;
  mutable std::unordered_set<Hash, HashHasher> in_file_;
};

/// Other threads read through the same connection. If a read of theirs meets a full disk, SQLite
/// rolls the transaction back, and would then commit each further write on its own.
Result<void> require_transaction(BlobTable& table) {
  if (table.database().is_in_transaction()) return {};
  return fail(ErrorCode::io, "the save was broken off, and nothing was changed; is the disk full?");
}

class Transaction {
 public:
  Transaction(BlobFile& file, const Commit& commit)
      : file_(file), commit_(commit), records_(file) {}

  /// Adds all that is new, and counts the link to the new root.
  Result<Hash> write() {
    BERM_TRY(file_.with_table([&](BlobTable& table) { return require_unchanged(table); }));
    if (commit_.old_root) records_.note_past_of(*commit_.old_root);
    Result<Hash> root = commit_.put_records(records_);
    BERM_TRY(root);
    if (*root == commit_.old_root) return root;
    // The root's first link is the content, and the others are the history and the journal.
    std::vector<Hash> history;
    BERM_TRY(link_to(*root, history, true));
    if (history.empty()) return root;
    std::vector<Hash> records{history.back()};
    history.pop_back();
    std::vector<Hash> leaves;
    while (!records.empty()) {
      const Hash hash = records.back();
      records.pop_back();
      if (records_.is_new(hash)) {
        BERM_TRY(link_to(hash, records, true));
      } else {
        leaves.push_back(hash);
      }
    }
    std::vector<Hash> waiting = std::move(history);
    waiting.insert(waiting.end(), leaves.rbegin(), leaves.rend());
    for (double done = 0; !waiting.empty(); ++done) {
      done_ = std::max(done_, 0.99 * done / (done + static_cast<double>(waiting.size())));
      const Hash hash = waiting.back();
      waiting.pop_back();
      BERM_TRY(link_to(hash, waiting, false));
    }
    return root;
  }

  Result<void> finish(BlobTable& table, const Hash& root, Leases& leases, Lease& lease) {
    BERM_TRY(require_transaction(table));
    Result<std::vector<Hash>> retired = table.retired_roots();
    BERM_TRY(retired);
    const std::optional<Hash>& old_root = commit_.old_root;
    if (root == old_root && retired->empty()) return table.commit();
    // From here on no reader can take a lease, so none is overlooked. A new file has no readers.
    if (old_root) BERM_TRY(table.database().lock_out_readers());
    if (root != old_root) {
      BERM_TRY(table.set_root(root));
      lease = leases.take(root);
    }
    const Leases::InUse in_use = leases.in_use();
    for (const Hash& former : *retired) {
      if (in_use.contains(former)) continue;
      BERM_TRY(table.set_retired(former, false));
      BERM_TRY(collect(table, former));
    }
    if (old_root && root != *old_root) {
      BERM_TRY(table.count_link(*old_root, -1));
      BERM_TRY(in_use.contains(*old_root) ? table.set_retired(*old_root, true)
                                          : collect(table, *old_root));
    }
    for (const auto& [hash, links] : uncounted_) BERM_TRY(table.count_link(hash, links));
    BERM_TRY(move_records_forward(table));
    return table.commit();
  }

 private:
  Result<void> require_unchanged(BlobTable& table) const {
    if (table.database().has_moved()) return moved_away();
    const Result<std::optional<Hash>> root = table.root();
    BERM_TRY(root);
    if (*root == commit_.old_root) return {};
    return fail(ErrorCode::conflict,
                "another program has saved the world since it was opened here; open it again, or "
                "save under a new name");
  }

  /// Counts a link to a blob. If that is new, it writes it, and pushes its own links on `waiting`,
  /// with the first on top.
  Result<void> link_to(const Hash& hash, std::vector<Hash>& waiting, bool is_structure) {
    const Result<bool> known = records_.is_new(hash) ? false : records_.is_in_file(hash);
    BERM_TRY(known);
    if (*known) {
      ++uncounted_[hash];
      return {};
    }
    BERM_TRY(report(commit_.progress, done_));
    std::optional<StoredBlob> record = records_.take(hash);
    const Result<StoredBlob> blob = record ? std::move(*record) : commit_.find_blob(hash);
    BERM_TRY(blob);
    const auto body = file_.with_table([&](BlobTable& table) -> Result<BlobTable::BodyId> {
      BERM_TRY(require_transaction(table));
      return table.insert(hash, *blob);
    });
    BERM_TRY(body);
    if (is_structure) written_.emplace_back(hash, *body);
    if (const auto& links = blob->links)
      waiting.insert(waiting.end(), links->rbegin(), links->rend());
    return {};
  }

  Result<void> collect(BlobTable& table, const Hash& root) {
    const auto freed = table.collect(root, uncounted_);
    BERM_TRY(freed);
    freed_.insert(freed_.end(), freed->begin(), freed->end());
    return {};
  }

  Result<void> move_records_forward(BlobTable& table) {
    std::ranges::sort(freed_);
    for (std::size_t i = 0; i < freed_.size(); ++i) {
      const bool is_wanted = i < written_.size() && freed_[i] < written_[i].second;
      BERM_TRY(is_wanted ? table.move_body(written_[i].first, written_[i].second, freed_[i])
                         : table.drop_body(freed_[i]));
    }
    return {};
  }

  BlobFile& file_;
  const Commit& commit_;
  NewRecords records_;
  /// The new records of the content, from the root down, and the rows that deleted ones have left.
  std::vector<std::pair<Hash, BlobTable::BodyId>> written_;
  std::vector<BlobTable::BodyId> freed_;
  BlobTable::Uncounted uncounted_;
  double done_ = 0;
};

/// Waits for any other program's save. Other threads can go on reading meanwhile.
Result<void> begin_writing(BlobFile& file, const Progress& progress) {
  using namespace std::chrono_literals;
  const auto try_once = [](BlobTable& table) {
    table.database().wait_up_to(0ms);
    Result<void> begun = table.begin(true);
    table.database().wait_up_to(snapshots_patience);
    return begun;
  };
  for (const auto deadline = std::chrono::steady_clock::now() + patience;;) {
    Result<void> begun = file.with_table(try_once);
    if (begun || begun.error().code != ErrorCode::busy ||
        std::chrono::steady_clock::now() > deadline)
      return begun;
    BERM_TRY(report(progress, 0));
    std::this_thread::sleep_for(2ms);
  }
}

}  // namespace

Result<Hash> commit_to(BlobFile& file, const Commit& commit, Leases& leases, Lease& lease) {
  BERM_TRY(begin_writing(file, commit.progress));
  Transaction transaction(file, commit);
  Result<Hash> root = transaction.write();
  if (const Result<void> wanted = root ? report(commit.progress, 1) : Result<void>(); !wanted)
    root = wanted.error();
  const std::weak_ptr<const void> old_lease = lease;
  const Result<void> finished = file.with_table([&](BlobTable& table) {
    Result<void> done = root ? transaction.finish(table, *root, leases, lease) : Result<void>();
    if (!done && commit.old_root && lease != old_lease.lock())
      lease = leases.take(*commit.old_root);
    if (!root || !done) table.roll_back();
    return done;
  });
  BERM_TRY(finished);
  return root;
}

}  // namespace berm
