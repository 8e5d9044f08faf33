#include "store/world_file.hpp"

#include "base/paths.hpp"
#include "base/staged_file.hpp"
#include "base/try.hpp"
#include "store/content_record.hpp"
#include "store/raw_file.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

Result<void> require_free_name(const fs::path& path, const SaveSettings& settings) {
  if (std::error_code ignored; settings.replace || !fs::exists(path, ignored)) return {};
  return fail(ErrorCode::already_exists,
              "{}: already exists; choose another name, or allow it to be replaced", utf8_of(path));
}

/// SQLite would play the old file's journal back into the new file. So no save of the old one may
/// be under way, and the journal of one that crashed must be spent, as opening the file does.
Result<void> put_in_place(StagedFile& staged) {
  const fs::path& path = staged.destination();
  std::optional<Database> old;
  while (is_world(path) && (!old || old->has_moved())) {
    Result<Database> opened = Database::open(sqlite_name(path));
    if (!opened) break;
    const Result<void> locked = old.emplace(std::move(*opened)).script("BEGIN IMMEDIATE");
    if (!locked && locked.error().code == ErrorCode::busy)
      return within(utf8_of(path), locked.error());
  }
  std::error_code ignored;
  fs::remove(journal_of(path), ignored);
  if (!open_files_can_go) old.reset();
  return staged.commit();
}

Result<Hash> root_of(BlobTable& table) {
  const Result<std::optional<Hash>> found = table.root();
  BERM_TRY(found);
  if (const std::optional<Hash>& root = *found) return *root;
  return fail(ErrorCode::damaged, "the file is damaged: it has no root");
}

}  // namespace

Result<Hash> put_saved(const Saved& state, Archive& archive) {
  const Result<Hash> content = save_content(state.content, archive);
  BERM_TRY(content);
  const Result<Hash> past = save_past(state.past, archive);
  BERM_TRY(past);
  const Result<Hash> journal = save_journal(state.journal, archive);
  BERM_TRY(journal);
  return archive.put(Record{{*content, *past, *journal}, {}});
}

Result<Saved> load_saved(const std::shared_ptr<const BlobFile>& blobs, const Hash& root,
                         Content blank) {
  const Result<Record> record = blobs->record(root);
  BERM_TRY(record);
  if (record->links.size() != 3) return malformed("root", root);
  Result<Content> content = load_content(blobs, record->links[0], std::move(blank));
  BERM_TRY(content);
  Result<Past> past = load_past(blobs, record->links[1]);
  BERM_TRY(past);
  Result<JournalEntries> journal = load_journal(blobs, record->links[2]);
  BERM_TRY(journal);
  return Saved{std::move(*content), std::move(*past), std::move(*journal)};
}

Result<LeasedFile> LeasedFile::open(const fs::path& path, std::optional<Hash> root) {
  const auto blobs = BlobFile::open(path);
  BERM_TRY(blobs);
  Result<LeasedFile> leased = (*blobs)->with_table([&](BlobTable& table) -> Result<LeasedFile> {
    Leases leases(table.database().path().parent_path());
    // A program that only ever reads must not pile up the leases of its crashes.
    leases.in_use();
    BERM_TRY(table.begin(false));
    const Result<Hash> own = root ? *root : root_of(table);
    BERM_TRY(own);
    Lease lease = leases.take(*own);
    table.roll_back();
    table.database().wait_up_to(snapshots_patience);
    return LeasedFile{*blobs, std::move(leases), *own, std::move(lease)};
  });
  if (!leased) return within(utf8_of(path), leased.error());
  return leased;
}

WorldFile::WorldFile(std::shared_ptr<BlobFile> blobs, std::size_t pool_bytes)
    : blobs_(std::move(blobs)),
      pool_bytes_(pool_bytes),
      pool_(std::make_shared<SpillingPool>(blobs_, pool_bytes)) {}

WorldFile::WorldFile(std::shared_ptr<SpillingPool> pool, std::size_t pool_bytes)
    : blobs_(pool->file()), pool_bytes_(pool_bytes), pool_(std::move(pool)) {}

Result<WorldFile::Opened> WorldFile::load(const std::shared_ptr<BlobFile>& blobs, const Hash& root,
                                          std::size_t pool_bytes, FeatureKinds kinds) {
  Opened opened{WorldFile(blobs, pool_bytes)};
  BERM_TRY(blobs->read_many([&]() -> Result<void> {
    Result<Saved> state =
        load_saved(blobs, root, {.pool = opened.file.pool_, .feature_kinds = kinds});
    BERM_TRY(state);
    opened.state = std::move(*state);
    return {};
  }));
  return opened;
}

Result<WorldFile::Opened> WorldFile::open(const fs::path& path, std::size_t pool_bytes,
                                          FeatureKinds kinds, std::optional<Hash> root) {
  Result<LeasedFile> leased = LeasedFile::open(path, root);
  BERM_TRY(leased);
  Result<Opened> opened = load(leased->blobs, leased->root, pool_bytes, kinds);
  if (!opened) return within(utf8_of(path), opened.error());
  opened->lease = std::move(leased->lease);
  opened->file.shared_ = {std::move(leased->leases), leased->root};
  leased->blobs->set_name(utf8_of(path));
  return opened;
}

Result<WorldFile::Opened> WorldFile::open(ByteSource source, std::size_t pool_bytes) {
  const auto blobs = BlobFile::open(std::move(source));
  BERM_TRY(blobs);
  const Result<Hash> root = (*blobs)->with_table(root_of);
  BERM_TRY(root);
  return load(*blobs, *root, pool_bytes, built_in_feature_kinds());
}

Result<Bytes> WorldFile::to_bytes(const Saved& state) const {
  const auto blobs = BlobFile::in_memory();
  BERM_TRY(blobs);
  Leases none;
  Lease lease;
  BERM_TRY(commit_to(**blobs, commit_of(state, {}), none, lease));
  return (*blobs)->with_table([](BlobTable& table) { return table.database().to_bytes(); });
}

bool WorldFile::is_at(const fs::path& path) const {
  return shared_ && *blobs_->with_table([&](BlobTable& table) -> Result<bool> {
    std::error_code missing;
    return !table.database().has_moved() && fs::equivalent(table.database().path(), path, missing);
  });
}

Commit WorldFile::commit_of(const Saved& state, const Progress& progress) const {
  return {.put_records = [&state](Archive& archive) { return put_saved(state, archive); },
          .find_blob = [this](const Hash& hash) { return pool_->stored(hash); },
          .progress = progress};
}

Result<void> WorldFile::save(const Saved& state, Lease& lease, const Progress& progress,
                             bool over_others) {
  if (!shared_) return fail("the world has no file yet; give it one with save_as");
  Commit commit = commit_of(state, progress);
  const Result<Hash> old_root = over_others ? blobs_->with_table(root_of) : shared_->root;
  BERM_TRY(old_root);
  commit.old_root = *old_root;
  const Result<Hash> root = commit_to(*blobs_, commit, shared_->leases, lease);
  BERM_TRY(root);
  shared_->root = *root;
  return {};
}

Result<WorldFile::Opened> WorldFile::save_as(const Saved& state, const fs::path& path,
                                             const SaveSettings& settings) const {
  BERM_TRY(require_free_name(path, settings));
  Result<StagedFile> staged = StagedFile::create(path);
  BERM_TRY(staged);
  // Another program may save as soon as the file has its name, so the lease is taken before that.
  Lease lease;
  const auto write = [&]() -> Result<Hash> {
    const auto blobs = BlobFile::create(staged->path(), utf8_of(path));
    BERM_TRY(blobs);
    std::error_code ignored;
    Leases leases(fs::absolute(staged->path(), ignored).parent_path());
    return commit_to(**blobs, commit_of(state, settings.progress), leases, lease);
  };
  const Result<Hash> root = write();
  BERM_TRY(root);
  BERM_TRY(require_free_name(path, settings));
  BERM_TRY(put_in_place(*staged));
  return open(path, pool_bytes_, state.content.feature_kinds, *root);
}

}  // namespace berm
