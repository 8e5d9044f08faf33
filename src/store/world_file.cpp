#include "store/world_file.hpp"

#include "base/staged_file.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

Result<Hash> put_saved(const Saved& state, Archive& archive) {
  const Result<Hash> content = save_content(state.content, archive);
  BERM_TRY(content);
  const Result<Hash> past = save_past(state.past, archive);
  BERM_TRY(past);
  const Result<Hash> journal = save_journal(state.journal, archive);
  BERM_TRY(journal);
  return archive.put(Record{{*content, *past, *journal}, {}});
}

/// A crash in the middle of a save leaves a journal, which SQLite would play back into whatever
/// file next had that name. Opening the old file spends the journal on it.
void retire_journal(const fs::path& path) {
  const fs::path journal = journal_of(path);
  std::error_code ignored;
  if (!fs::exists(journal, ignored)) return;
  static_cast<void>(BlobFile::open(path));
  fs::remove(journal, ignored);
}

}  // namespace

WorldFile::WorldFile(std::shared_ptr<BlobFile> blobs, std::size_t pool_bytes)
    : blobs_(std::move(blobs)),
      pool_bytes_(pool_bytes),
      pool_(std::make_shared<SpillingPool>(blobs_, pool_bytes)) {}

Result<Saved> WorldFile::load(const Hash& root) const {
  const Result<Record> record = blobs_->record(root);
  BERM_TRY(record);
  if (record->links.size() != 3) return malformed("root", root);
  Result<Content> content = load_content(blobs_, record->links[0], pool_);
  BERM_TRY(content);
  Result<Past> past = load_past(*blobs_, record->links[1]);
  BERM_TRY(past);
  Result<JournalEntries> journal = load_journal(*blobs_, record->links[2]);
  BERM_TRY(journal);
  return Saved{std::move(*content), std::move(*past), std::move(*journal)};
}

Result<WorldFile::Opened> WorldFile::open(const fs::path& path, std::size_t pool_bytes) {
  const auto blobs = BlobFile::open(path);
  BERM_TRY(blobs);
  Opened opened{WorldFile(*blobs, pool_bytes), {}};
  opened.file.has_name_ = true;
  BERM_TRY((*blobs)->read([&](const Hash& root) -> Result<void> {
    Result<Saved> state = opened.file.load(root);
    if (!state && !state.error().message.starts_with(path.string()))
      return within(path.string(), state.error());
    BERM_TRY(state);
    opened.state = std::move(*state);
    return {};
  }));
  return opened;
}

Result<void> WorldFile::save(const Saved& state, const Progress& progress) {
  if (!has_name_) return fail("the world has no file yet; give it one with save_as");
  return blobs_->commit({.write = [&] { return put_saved(state, *blobs_); },
                         .rescue = std::bind_front(&SpillingPool::rescue, pool_),
                         .progress = progress});
}

Result<WorldFile::Opened> WorldFile::save_as(const Saved& state, const fs::path& path,
                                             const SaveSettings& settings) const {
  std::error_code ignored;
  if (!settings.replace && fs::exists(path, ignored)) {
    return fail(ErrorCode::already_exists,
                "{}: already exists; choose another name, or allow it to be replaced",
                path.string());
  }
  Result<StagedFile> staged = StagedFile::create(path);
  BERM_TRY(staged);
  {
    const auto blobs = BlobFile::create(staged->path(), path.string());
    BERM_TRY(blobs);
    BERM_TRY((*blobs)->commit({.write = [&] { return put_saved(state, **blobs); },
                               .lender = blobs_.get(),
                               .progress = settings.progress}));
  }
  retire_journal(path);
  BERM_TRY(staged->commit());
  return open(path, pool_bytes_);
}

}  // namespace berm
