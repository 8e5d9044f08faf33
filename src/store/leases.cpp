// A lease is an empty, hidden file that has a root's hash in its name, and that its reader keeps
// locked. The system ends the lock with the process, so a reader that is killed holds nothing back.
// Readers therefore need no lock on the world's file between their reads, and block no writer.
//
// The file lies beside the world, or in the temporary folder if the reader may not write there.

#include "store/leases.hpp"

#include <algorithm>
#include <optional>

#include <fmt/core.h>
#include <sqlite3.h>

#include "base/paths.hpp"
#include "store/raw_file.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view lease_prefix = ".berm-reader-";
constexpr std::string_view every_root = "all";

/// Each lease keeps a file open, so beyond this many, further snapshots share one on every root.
constexpr std::size_t most_leases = 32;

fs::path temporary_lease_folder() {
  std::error_code none;
  const fs::path folder = fs::temp_directory_path(none);
  return none ? folder : folder / "berm-readers";
}

/// Removes a lease's file unless someone has it locked, and says whether someone has.
bool remove_unless_held(const fs::path& path) {
  std::error_code ignored;
  {
    Result<RawFile> file = RawFile::open(path, RawFile::Access::lock);
    if (!file) return fs::exists(path, ignored);
    if (!file->try_lock()) return file->is_locked();
    if (open_files_can_go) fs::remove(path, ignored);
  }
  // This fails if anyone has opened it since, which is as good as the lock.
  if (!open_files_can_go) fs::remove(path, ignored);
  return false;
}

class LeaseFile {
 public:
  LeaseFile(fs::path path, RawFile file) : path_(std::move(path)), file_(std::move(file)) {}
  LeaseFile(const LeaseFile&) = delete;
  LeaseFile& operator=(const LeaseFile&) = delete;

  /// After a fork, the lock is the parent's, and the child must leave the file to it.
  ~LeaseFile() {
    file_.reset();
    remove_unless_held(path_);
  }

 private:
  fs::path path_;
  std::optional<RawFile> file_;
};

Lease lease_in(const fs::path& folder, std::string_view root) {
  for (int attempt = 0; attempt < 8; ++attempt) {
    std::uint64_t nonce = 0;
    sqlite3_randomness(sizeof nonce, &nonce);
    fs::path path = folder / fmt::format("{}{}-{:016x}", lease_prefix, root, nonce);
    Result<RawFile> file = RawFile::open(path, RawFile::Access::create);
    // Until it is locked, another program may take it for a dead one, and remove it.
    if (file && file->try_lock() && !file->has_moved())
      return std::make_shared<const LeaseFile>(std::move(path), std::move(*file));
  }
  return nullptr;
}

Lease lease_near(const fs::path& folder, std::string_view root) {
  if (Lease beside = lease_in(folder, root)) return beside;
  const fs::path temporary = temporary_lease_folder();
  if (temporary.empty()) return nullptr;
  if (std::error_code ignored; fs::create_directory(temporary, ignored))
    fs::permissions(temporary, fs::perms::all | fs::perms::sticky_bit, ignored);
  return lease_in(temporary, root);
}

}  // namespace

Lease Leases::take(const Hash& root) {
  if (!folder_) return nullptr;
  std::erase_if(taken_, [](const std::weak_ptr<const void>& lease) { return lease.expired(); });
  if (taken_.size() < most_leases) {
    Lease lease = lease_near(*folder_, root.hex());
    taken_.emplace_back(lease);
    return lease;
  }
  Lease lease = on_every_root_.lock();
  if (!lease) on_every_root_ = lease = lease_near(*folder_, every_root);
  return lease;
}

bool Leases::InUse::contains(const Hash& root) const {
  return roots_.contains(root.hex()) || roots_.contains(std::string(every_root));
}

Leases::InUse Leases::in_use() const {
  InUse found;
  if (!folder_) return found;
  for (const fs::path& folder : {*folder_, temporary_lease_folder()}) {
    std::error_code failed;
    for (fs::directory_iterator entry(folder, failed); !failed && entry != end(entry);
         entry.increment(failed)) {
      // Another file's name need not be Unicode.
      const fs::path file = entry->path().filename();
      if (!std::ranges::equal(file.native().substr(0, lease_prefix.size()), lease_prefix)) continue;
      const std::string name = utf8_of(file);
      std::error_code gone;
      if (entry->is_symlink(gone) || entry->file_size(gone) != 0) continue;
      if (remove_unless_held(entry->path())) {
        found.roots_.insert(
            name.substr(lease_prefix.size(), name.rfind('-') - lease_prefix.size()));
      }
    }
  }
  return found;
}

}  // namespace berm
