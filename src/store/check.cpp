// The check has two parts. The first looks at SQLite's pages and counts the links, which needs the
// file to stand still; it starts again if it gets in a writer's way. The second verifies the blobs
// one at a time, under a lease, while others save as they like.

#include "store/check.hpp"

#include <map>
#include <set>
#include <thread>

#include "base/parallel.hpp"
#include "base/paths.hpp"
#include "base/try.hpp"
#include "store/world_file.hpp"

namespace berm {
namespace {

/// Saving to this reads every record of a state once, and so finds those that make no sense.
class Nowhere final : public Archive {
 public:
  Result<bool> has(const Hash& hash) const override { return seen_.contains(hash); }
  Result<Hash> put(const Record& record) override { return *seen_.insert(hash_of(record)).first; }
  Result<Hash> put(const Plane& plane) override { return hash_of(plane); }
  Result<Record> record(const Hash& hash) const override { return missing_blob(hash); }
  Result<std::shared_ptr<const Plane>> plane(const Hash& hash) const override {
    return missing_blob(hash);
  }

 private:
  std::set<Hash> seen_;
};

/// What the file's tables say at one moment.
struct Inventory {
  std::vector<BlobTable::Listed> blobs;
  std::map<Hash, std::int64_t> links_to;
  std::vector<std::string> damage;
};

Result<void> take_inventory(BlobTable& table, Inventory& inventory) {
  Result<std::vector<BlobTable::Listed>> blobs = table.list();
  BERM_TRY(blobs);
  inventory.blobs = std::move(*blobs);
  const Result<std::vector<std::string>> structure = table.structural_damage();
  BERM_TRY(structure);
  for (const std::string& line : *structure) inventory.damage.push_back("SQLite reports: " + line);
  Result<std::map<Hash, std::int64_t>> links_to = table.tally_links();
  BERM_TRY(links_to);
  inventory.links_to = std::move(*links_to);
  const Result<std::optional<Hash>> root = table.root();
  BERM_TRY(root);
  ++inventory.links_to[root->value_or(Hash{})];
  return {};
}

Result<Inventory> inventory_of(const BlobFile& file, const Progress& progress) {
  constexpr int most_tries = 50;
  for (int tries = 1;; ++tries) {
    BERM_TRY(report(progress, 0));
    Inventory inventory;
    const Result<void> taken = file.with_table([&](BlobTable& table) {
      return table.database().read_until_in_the_way(
          [&] { return take_inventory(table, inventory); });
    });
    if (taken) return inventory;
    if (taken.error().code != ErrorCode::busy) {
      inventory.damage.push_back(taken.error().message);
      return inventory;
    }
    if (tries == most_tries) return taken.error();
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
}

/// A count that is too low would let a later save collect a blob that is still in use.
void compare_links(Inventory& inventory) {
  for (const auto& [hash, counted] : inventory.blobs) {
    if (inventory.links_to[hash] != counted) {
      inventory.damage.push_back(fmt::format("blob {} counts {} links to it, and has {}",
                                             hash.hex(), counted, inventory.links_to[hash]));
    }
    inventory.links_to.erase(hash);
  }
  for (const auto& [hash, links] : inventory.links_to)
    inventory.damage.push_back(fmt::format("blob {} is missing", hash.hex()));
}

}  // namespace

Result<CheckReport> check_file(const std::filesystem::path& path, const Progress& progress) {
  const Result<LeasedFile> file = LeasedFile::open(path);
  BERM_TRY(file);
  Result<Inventory> inventory = inventory_of(*file->blobs, progress);
  if (!inventory) return within(utf8_of(path), inventory.error());
  std::vector<std::string>& damage = inventory->damage;
  const auto count = static_cast<double>(inventory->blobs.size());
  double done = 0;
  for (const BlobTable::Listed& blob : inventory->blobs) {
    BERM_TRY(report(progress, done++ / count));
    // One that a save has deleted since it was listed passes.
    if (const Result<void> sound = file->blobs->verify(blob.hash); !sound)
      damage.push_back(sound.error().message);
  }
  // After other damage, links are missing and the counts say nothing new.
  if (damage.empty()) compare_links(*inventory);
  if (damage.empty()) {
    const auto pool = std::make_shared<SpillingPool>(file->blobs, 0);
    const Result<Saved> state = load_saved(file->blobs, file->root, {.pool = pool});
    Nowhere nowhere;
    if (const Result<Hash> read = state ? put_saved(*state, nowhere) : state.error(); !read)
      damage.push_back(read.error().message);
  }
  return CheckReport{std::ssize(inventory->blobs), std::move(damage)};
}

}  // namespace berm
