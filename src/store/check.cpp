#include "store/check.hpp"

#include <map>

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "store/world_file.hpp"

namespace berm {
namespace {

class Checker {
 public:
  explicit Checker(std::shared_ptr<BlobFile> file) : file_(std::move(file)) {}

  Result<void> run(const Hash& root, const Progress& progress) {
    const auto structure =
        file_->with_table([](BlobTable& table) { return table.structural_damage(); });
    if (passes(structure)) {
      for (const std::string& line : *structure)
        report_.damage.push_back("SQLite reports: " + line);
    }
    const auto blobs = file_->with_table([](BlobTable& table) { return table.list(); });
    if (!passes(blobs)) return {};
    links_to_[root] = 1;
    for (const BlobTable::Listed& blob : *blobs) {
      BERM_TRY(report(progress,
                      static_cast<double>(report_.blobs++) / static_cast<double>(blobs->size())));
      verify(blob.hash);
    }
    // After other damage, links are missing and the counts say nothing new.
    if (report_.damage.empty()) compare_links(*blobs);
    if (report_.damage.empty()) passes(WorldFile(file_, 0).load(root));
    return {};
  }

  /// Notes the error of a result that failed.
  template <class T>
  bool passes(const Result<T>& result) {
    if (result) return true;
    std::string line = result.error().message;
    for (const std::string& preamble :
         {file_->name() + ": ", std::string("the file is damaged: ")}) {
      if (line.starts_with(preamble)) line.erase(0, preamble.size());
    }
    report_.damage.push_back(std::move(line));
    return false;
  }

  const CheckReport& findings() const { return report_; }

 private:
  void verify(const Hash& hash) {
    const auto found = file_->with_table([&](BlobTable& table) { return table.get(hash); });
    if (!passes(found)) return;
    const std::optional<StoredBlob>& blob = *found;
    if (!blob || !blob->links) {
      passes(file_->plane(hash));
    } else if (passes(file_->record(hash))) {
      for (const Hash& link : *blob->links) ++links_to_[link];
    }
  }

  /// A count that is too low would let a later save collect a blob that is still in use.
  void compare_links(const std::vector<BlobTable::Listed>& blobs) {
    for (const auto& [hash, counted] : blobs) {
      if (links_to_[hash] != counted) {
        report_.damage.push_back(fmt::format("blob {} counts {} links to it, and has {}",
                                             hash.hex(), counted, links_to_[hash]));
      }
      links_to_.erase(hash);
    }
    for (const auto& [hash, links] : links_to_)
      report_.damage.push_back(fmt::format("blob {} is missing", hash.hex()));
  }

  std::shared_ptr<BlobFile> file_;
  std::map<Hash, std::int64_t> links_to_;
  CheckReport report_;
};

}  // namespace

Result<CheckReport> check_file(const std::filesystem::path& path, const Progress& progress) {
  const auto file = BlobFile::open(path);
  BERM_TRY(file);
  Checker checker(*file);
  Result<void> finished;
  checker.passes((*file)->read([&](const Hash& root) {
    finished = checker.run(root, progress);
    return Result<void>();
  }));
  BERM_TRY(finished);
  return checker.findings();
}

}  // namespace berm
