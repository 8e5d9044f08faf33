#include "store/blob_file.hpp"

#include "base/paths.hpp"
#include "store/plane_codec.hpp"
#include "store/raw_file.hpp"

namespace berm {
namespace {

constexpr int reads_under_one_lock = 256;

Result<std::shared_ptr<BlobFile>> wrap(Result<BlobTable> table, const std::string& name) {
  if (!table) return within(name, table.error());
  auto file = std::make_shared<BlobFile>(std::move(*table));
  file->set_name(name);
  return file;
}

/// SQLite reads the missing end of a page as zeros.
constexpr std::uintmax_t least_page = 512;
constexpr std::string_view sqlite_magic = "SQLite";

Error cut_in_a_page(std::string_view name) {
  return fail(ErrorCode::damaged,
              "{}: the file is cut short or padded: it ends in the middle of a page", name);
}

/// A save that was cut off is another matter: it leaves a journal, from which SQLite mends the
/// file.
Result<void> require_whole_pages(const std::filesystem::path& path) {
  std::error_code failed;
  const std::uintmax_t size = std::filesystem::file_size(path, failed);
  if (failed || size % least_page == 0) return {};
  if (std::filesystem::exists(journal_of(path), failed)) return {};
  const Result<RawFile> file = RawFile::open(path);
  if (!file || file->read(0, sqlite_magic.size()) != sqlite_magic) return {};
  return cut_in_a_page(utf8_of(path));
}

Result<void> require_whole_pages(const ByteSource& source) {
  std::array<char, sqlite_magic.size()> start{};
  if (source.size % least_page == 0 || source.size < start.size() ||
      !source.read(0, std::as_writable_bytes(std::span(start))) ||
      !std::ranges::equal(start, sqlite_magic))
    return {};
  return cut_in_a_page(source.name);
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
  BERM_TRY(require_file(path));
  BERM_TRY(require_whole_pages(path));
  Result<BlobTable> table = BlobTable::open(Database::open(sqlite_name(path)));
  if (!table) return within(utf8_of(path), table.error());
  return std::make_shared<BlobFile>(std::move(*table));
}

Result<std::shared_ptr<BlobFile>> BlobFile::open(ByteSource source) {
  if (!source.read) return fail("{}: the source has no function to read with", source.name);
  BERM_TRY(require_whole_pages(source));
  const std::string name = source.name;
  return wrap(BlobTable::open(Database::open(std::move(source))), name);
}

Error BlobFile::fails_checksum(std::string_view what, const Hash& hash) const {
  return named(
      fail(ErrorCode::damaged, "{} {} is damaged: it fails its checksum", what, hash.hex()));
}

Result<bool> BlobFile::has(const Hash& hash) const {
  return with_table([&](BlobTable& table) { return table.has(hash); });
}

Result<StoredBlob> BlobFile::stored(const Hash& hash) const {
  return with_table([&](BlobTable& table) -> Result<StoredBlob> {
    if (reads_ && ++*reads_ % reads_under_one_lock == 0) {
      table.roll_back();
      BERM_TRY(table.begin(false));
    }
    Result<std::optional<StoredBlob>> found = table.get(hash);
    BERM_TRY(found);
    if (std::optional<StoredBlob>& blob = *found) return std::move(*blob);
    return missing_blob(hash);
  });
}

Result<Record> BlobFile::record(const Hash& hash) const {
  Result<StoredBlob> found = stored(hash);
  BERM_TRY(found);
  return record_in(std::move(*found), hash);
}

Result<Record> BlobFile::record_in(StoredBlob blob, const Hash& hash) const {
  std::optional<Bytes> payload = zstd_.decompress(blob.data, max_record_bytes);
  if (payload && blob.links) {
    Record record{std::move(*blob.links), std::move(*payload)};
    if (hash_of(record) == hash) return record;
  }
  return fails_checksum("record", hash);
}

Result<std::shared_ptr<const Plane>> BlobFile::plane(const Hash& hash) const {
  Decoded& slot = decoded_[hash.low % decoded_.size()];
  if (const std::scoped_lock lock(scratch_mutex_); slot.plane && slot.hash == hash)
    return slot.plane;

  const Result<StoredBlob> blob = stored(hash);
  BERM_TRY(blob);
  auto plane = plane_in(*blob, hash);
  BERM_TRY(plane);
  const std::scoped_lock lock(scratch_mutex_);
  slot = {hash, *plane};
  return plane;
}

Result<std::shared_ptr<const Plane>> BlobFile::plane_in(const StoredBlob& blob,
                                                        const Hash& hash) const {
  std::shared_ptr<Plane> plane = std::make_unique_for_overwrite<Plane>();
  if (decode_plane(blob.data, zstd_, *plane) && hash_of(*plane) == hash) return plane;
  return fails_checksum("tile", hash);
}

Result<void> BlobFile::verify(const Hash& hash) const {
  auto found = with_table([&](BlobTable& table) { return table.get(hash); });
  BERM_TRY(found);
  std::optional<StoredBlob>& blob = *found;
  if (!blob) return {};
  if (blob->links) {
    BERM_TRY(record_in(std::move(*blob), hash));
  } else {
    BERM_TRY(plane_in(*blob, hash));
  }
  return {};
}

StoredBlob BlobFile::compressed(const Record& record) const {
  return {record.links, zstd_.compress(record.payload)};
}

StoredBlob BlobFile::compressed(const Plane& plane) const {
  return {std::nullopt, encode_plane(plane, zstd_)};
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the file.
Result<void> BlobFile::put(const Hash& hash, const StoredBlob& blob) {
  return with_table([&](BlobTable& table) -> Result<void> {
    const Result<bool> known = table.has(hash);
    BERM_TRY(known);
    if (!*known) BERM_TRY(table.insert(hash, blob));
    return {};
  });
}

template <class Blob>
Result<Hash> BlobFile::put_if_new(const Blob& blob) {
  const Hash hash = hash_of(blob);
  // Asking first saves compressing it.
  const Result<bool> known = has(hash);
  BERM_TRY(known);
  if (!*known) BERM_TRY(put(hash, compressed(blob)));
  return hash;
}

Result<Hash> BlobFile::put(const Record& record) { return put_if_new(record); }
Result<Hash> BlobFile::put(const Plane& plane) { return put_if_new(plane); }

Result<void> BlobFile::read_many(const std::function<Result<void>()>& work) {
  BERM_TRY(with_table([](BlobTable& table) { return table.begin(false); }));
  reads_ = 0;
  Result<void> done = work();
  reads_.reset();
  table_.roll_back();
  return done;
}

}  // namespace berm
