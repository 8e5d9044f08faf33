#include "store/blob_file.hpp"

#include "base/parallel.hpp"
#include "base/staged_file.hpp"
#include "base/try.hpp"
#include "store/plane_codec.hpp"

namespace berm {
namespace {

constexpr std::size_t max_record_bytes = std::size_t{1} << 30U;

Result<std::shared_ptr<BlobFile>> wrap(Result<BlobTable> table, const std::string& name) {
  if (!table) return within(name, table.error());
  return std::make_shared<BlobFile>(std::move(*table), name);
}

/// SQLite gives a meaning to some relative names, such as ":memory:" and "file:...".
std::string sqlite_name(const std::filesystem::path& path) {
  const std::u8string name = (path.is_absolute() ? path : "." / path).u8string();
  return {name.begin(), name.end()};
}

/// SQLite reads the missing end of a page as zeros. A save that was cut off is another matter: it
/// leaves a journal, from which SQLite mends the file.
Result<void> require_whole_pages(const std::filesystem::path& path) {
  constexpr std::uintmax_t least_page = 512;
  std::error_code failed;
  const std::uintmax_t size = std::filesystem::file_size(path, failed);
  if (failed || size % least_page == 0) return {};
  if (std::filesystem::exists(journal_of(path), failed)) return {};
  if (!is_database(path)) return {};
  return fail(ErrorCode::damaged, "{}: the file is cut short: it ends in the middle of a page",
              path.string());
}

}  // namespace

Result<std::shared_ptr<BlobFile>> BlobFile::in_memory() {
  return wrap(BlobTable::create(":memory:"), "the world in memory");
}

Result<std::shared_ptr<BlobFile>> BlobFile::temporary() {
  return wrap(BlobTable::create(""), "the world's temporary file");
}

Result<std::shared_ptr<BlobFile>> BlobFile::create(const std::filesystem::path& path,
                                                   const std::string& name) {
  return wrap(BlobTable::create(sqlite_name(path)), name);
}

Result<std::shared_ptr<BlobFile>> BlobFile::open(const std::filesystem::path& path) {
  BERM_TRY(require_readable(path));
  BERM_TRY(require_whole_pages(path));
  return wrap(BlobTable::open(sqlite_name(path)), path.string());
}

Error BlobFile::damaged(std::string_view what, const Hash& hash, std::string_view how) const {
  return fail(ErrorCode::damaged, "{}: the file is damaged: {} {} {}", name_, what, hash.hex(),
              how);
}

Error BlobFile::saved_elsewhere() const {
  return fail(ErrorCode::conflict,
              "{}: another program has saved the world since it was opened here; open it again",
              name_);
}

Result<bool> BlobFile::has(const Hash& hash) const {
  return with_table([&](BlobTable& table) { return table.has(hash); });
}

Result<StoredBlob> BlobFile::stored(const Hash& hash) const {
  auto found = with_table([&](BlobTable& table) { return table.get(hash); });
  BERM_TRY(found);
  std::optional<StoredBlob>& blob = *found;
  if (blob) return std::move(*blob);
  const auto overtaken = with_table([&](BlobTable& table) -> Result<bool> {
    const auto root = table.root();
    BERM_TRY(root);
    return known_root_ && *root != known_root_;
  });
  BERM_TRY(overtaken);
  return *overtaken ? saved_elsewhere() : damaged("blob", hash, "is missing");
}

Result<Record> BlobFile::record(const Hash& hash) const {
  Result<StoredBlob> found = stored(hash);
  BERM_TRY(found);
  StoredBlob& blob = *found;
  std::optional<Bytes> payload = zstd_.decompress(blob.data, max_record_bytes);
  if (payload && blob.links) {
    Record record{std::move(*blob.links), std::move(*payload)};
    if (hash_of(record) == hash) return record;
  }
  return damaged("record", hash, "fails its checksum");
}

Result<std::shared_ptr<const Plane>> BlobFile::plane(const Hash& hash) const {
  Decoded& slot = decoded_[hash.low % decoded_.size()];
  if (const std::scoped_lock lock(scratch_mutex_); slot.plane && slot.hash == hash)
    return slot.plane;

  const Result<StoredBlob> blob = stored(hash);
  BERM_TRY(blob);
  std::shared_ptr<Plane> plane = std::make_unique_for_overwrite<Plane>();
  const bool decoded = decode_plane(blob->data, zstd_, *plane);
  if (!decoded || hash_of(*plane) != hash) return damaged("tile", hash, "fails its checksum");
  const std::scoped_lock lock(scratch_mutex_);
  slot = {hash, plane};
  return plane;
}

Result<Hash> BlobFile::put_if_new(const Hash& hash,
                                  const std::function<Result<StoredBlob>()>& make) {
  const Result<bool> known = has(hash);
  BERM_TRY(known);
  if (*known) return hash;
  const Result<StoredBlob> blob = make();
  BERM_TRY(blob);
  for (const Hash& link : blob->links.value_or(std::vector<Hash>())) {
    BERM_TRY(borrow(link));
  }
  BERM_TRY(with_table([&](BlobTable& table) -> Result<void> {
    // Another thread may have put the same content while this one was compressing it.
    const Result<bool> overtaken = table.has(hash);
    BERM_TRY(overtaken);
    return *overtaken ? Result<void>() : table.insert(hash, *blob);
  }));
  return hash;
}

Result<void> BlobFile::borrow(const Hash& hash) {
  BERM_TRY(put_if_new(hash, [&]() -> Result<StoredBlob> {
    if (commit_ == nullptr || commit_->lender == nullptr)
      return damaged("blob", hash, "is missing");
    BERM_TRY(report(commit_->progress, ++borrowed_ / lendable_));
    return commit_->lender->stored(hash);
  }));
  return {};
}

Result<Hash> BlobFile::put(const Record& record) {
  if (record.payload.size() > max_record_bytes)
    return fail(ErrorCode::limit,
                "{}: a step of the history is larger than 1 GiB; make the edit in parts", name_);
  return put_if_new(hash_of(record),
                    [&] { return StoredBlob{record.links, zstd_.compress(record.payload)}; });
}

Result<Hash> BlobFile::put(const Plane& plane) {
  return put_if_new(hash_of(plane),
                    [&] { return StoredBlob{std::nullopt, encode_plane(plane, zstd_)}; });
}

Result<void> BlobFile::read(const std::function<Result<void>(const Hash&)>& load) {
  BERM_TRY(with_table([](BlobTable& table) { return table.begin(false); }));
  const auto found = with_table([&](BlobTable& table) {
    auto root = table.root();
    if (root) known_root_ = *root;
    return root;
  });
  Result<void> result =
      found ? fail(ErrorCode::damaged, "{}: the file is damaged: it has no root", name_)
            : found.error();
  if (const std::optional<Hash> root = found ? *found : std::nullopt) result = load(*root);
  const std::scoped_lock lock(table_mutex_);
  table_.roll_back();
  return result;
}

Result<void> BlobFile::switch_root(const Commit& commit) {
  const auto current = with_table([](BlobTable& table) { return table.root(); });
  BERM_TRY(current);
  if (*current != known_root_) return saved_elsewhere();
  if (commit.lender != nullptr && commit.progress) {
    const Result<std::int64_t> blobs =
        commit.lender->with_table([](BlobTable& table) { return table.count(); });
    BERM_TRY(blobs);
    lendable_ = static_cast<double>(*blobs + 1);
  }
  const Result<Hash> root = commit.write();
  BERM_TRY(root);
  BERM_TRY(report(commit.progress, 1));
  BERM_TRY(with_table([&](BlobTable& table) -> Result<void> {
    if (*root == known_root_) return table.commit();
    BERM_TRY(table.set_root(*root));
    if (known_root_) {
      BERM_TRY(table.release(*known_root_, commit.rescue));
    }
    BERM_TRY(table.commit());
    known_root_ = *root;
    return {};
  }));
  return {};
}

Result<void> BlobFile::commit(const Commit& commit) {
  BERM_TRY(with_table([](BlobTable& table) { return table.begin(true); }));
  commit_ = &commit;
  borrowed_ = 0;
  Result<void> switched = switch_root(commit);
  commit_ = nullptr;
  const std::scoped_lock lock(table_mutex_);
  if (!switched) table_.roll_back();
  return switched;
}

}  // namespace berm
