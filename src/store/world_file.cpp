#include "store/world_file.hpp"

#include "base/staged_file.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

Result<Hash> put_saved(const Saved& state, Archive& archive) {
  const Result<Hash> content = save_content(state.content, archive);
  BERM_TRY(content);
  ByteWriter out;
  out.put(state.sequence);
  return archive.put(Record{{*content}, out.take()});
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

Result<Saved> load_saved(const std::shared_ptr<const Archive>& archive, const Hash& root) {
  const Result<Record> record = archive->record(root);
  BERM_TRY(record);
  ByteReader in(record->payload);
  const auto sequence = in.get<std::uint64_t>();
  if (!in.complete() || record->links.size() != 1) return malformed("root", root);
  Result<Content> content = load_content(archive, record->links.front());
  BERM_TRY(content);
  return Saved{std::move(*content), sequence};
}

Result<WorldFile::Opened> WorldFile::open(const fs::path& path) {
  const auto blobs = BlobFile::open(path);
  BERM_TRY(blobs);
  Opened opened{WorldFile(*blobs), {}};
  BERM_TRY((*blobs)->read([&](const Hash& root) -> Result<void> {
    Result<Saved> state = load_saved(*blobs, root);
    if (!state && !state.error().message.starts_with(path.string()))
      return within(path.string(), state.error());
    BERM_TRY(state);
    opened.file.root_ = root;
    opened.state = std::move(*state);
    return {};
  }));
  return opened;
}

Result<void> WorldFile::save(const Saved& state, const Progress& progress) {
  if (!root_) return fail("the world has no file yet; give it one with save_as");
  const Result<Hash> root = blobs_->commit({.previous = root_,
                                            .write = [&] { return put_saved(state, *blobs_); },
                                            .progress = progress});
  BERM_TRY(root);
  root_ = *root;
  return {};
}

Result<WorldFile::Opened> WorldFile::save_as(const Saved& state, const fs::path& path,
                                             const SaveSettings& settings) const {
  std::error_code ignored;
  if (!settings.replace && fs::exists(path, ignored)) {
    return fail("{}: already exists; choose another name, or allow it to be replaced",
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
  return open(path);
}

}  // namespace berm
