// The blobs that are whole are picked out of the file. Each part of the content is then read from
// those on its own, down to single tiles and features, and those that fail are left out.

#include "store/salvage.hpp"

#include "base/parallel.hpp"
#include "base/paths.hpp"
#include "store/check.hpp"
#include "store/content_record.hpp"
#include "store/parts/part.hpp"
#include "store/recovery.hpp"
#include "store/world_file.hpp"

namespace berm {
namespace {

constexpr std::size_t salvage_pool_bytes = std::size_t{32} << 20U;

Result<Content> salvage_content(const Hash& hash, Remains& remains, Content blank) {
  const Result<std::vector<Record>> sections = sections_of(*remains.blobs(), hash);
  BERM_TRY(sections);
  for (std::size_t index = 0; index < sections->size(); ++index)
    BERM_TRY(all_parts()[index]->salvage((*sections)[index], remains, blank));
  return blank;
}

/// Steps can be undone only from the very state that they led to.
void keep_past(std::span<const Hash> root_links, Remains& remains, Saved& state) {
  const std::shared_ptr<BlobFile>& blobs = remains.blobs();
  const Result<JournalEntries> journal = load_journal(blobs, root_links[2]);
  const Result<Past> past = load_past(blobs, root_links[1]);
  bool is_whole = remains.lost().empty() && !remains.is_base_new && journal && past;
  const auto is_sound = [&](const auto& item) {
    const auto is_there = [&](const auto* kept) {
      const Result<Record> record = blobs->record((*kept)->hash);
      return record && std::ranges::all_of(record->links, [&](const Hash& link) {
               return bool(blobs->record(link));
             });
    };
    return is_whole = std::ranges::all_of(kept_by(item), is_there);
  };
  if (is_whole && past->steps.visit_back(is_sound) && is_whole &&
      past->publishes.visit_back(is_sound) && is_whole &&
      journal->entries.visit_back([](const Change&) { return true; })) {
    state.past = *past;
    state.journal = *journal;
    return;
  }
  remains.lose("the history and the journal");
  // Whoever has read the old journal must be told that they have missed something.
  state.past.publishes_after = state.journal.forgotten = state.journal.newest =
      journal ? journal->newest + 1 : 0;
}

/// Of the root's content, or failing that of the one that was written last.
Result<Salvaged> salvage_blobs(const Recovered& found, const std::filesystem::path& copy,
                               const SaveSettings& settings) {
  const WorldFile file(found.blobs, salvage_pool_bytes);
  const Result<Record> top = found.blobs->record(found.root.value_or(Hash{}));
  const std::vector<Hash> links = top && top->links.size() == 3 ? top->links : std::vector<Hash>(3);
  const Content blank{.pool = file.pool()};
  for (std::size_t tries = 0; tries <= found.branches.size(); ++tries) {
    Remains remains(found.blobs, file.pool());
    if (tries > 0) remains.lose("perhaps the latest saves: the file's root is gone");
    Result<Content> content =
        salvage_content(tries == 0 ? links[0] : found.branches[tries - 1], remains, blank);
    if (!content && (tries > 0 || content.error().code == ErrorCode::damaged)) continue;
    BERM_TRY(content);
    Saved state{std::move(*content)};
    keep_past(links, remains, state);
    BERM_TRY(file.save_as(state, copy, settings));
    return Salvaged{remains.lost()};
  }
  return fail(ErrorCode::damaged,
              "the record of the world's grid, its recipe or its types is gone");
}

}  // namespace

Result<Salvaged> salvage_file(const std::filesystem::path& damaged,
                              const std::filesystem::path& copy, const SaveSettings& settings) {
  if (std::error_code ignored; std::filesystem::equivalent(damaged, copy, ignored))
    return fail("{}: is the damaged file itself; give the copy another name", utf8_of(copy));
  const Result<CheckReport> checked = check_file(damaged, part_of(settings.progress, 0, 0.25));
  if (!checked && checked.error().code != ErrorCode::damaged) return checked.error();
  const SaveSettings saving{settings.replace, part_of(settings.progress, 0.5, 1)};
  // A sound file may be in use, so it is read through SQLite, as any world is.
  if (checked && checked->damage.empty()) {
    const Result<WorldFile::Opened> sound = WorldFile::open(damaged, salvage_pool_bytes);
    BERM_TRY(sound);
    BERM_TRY(sound->file.save_as(sound->state, copy, saving));
    return Salvaged{};
  }
  const Result<Recovered> found = recover_blobs(damaged, part_of(settings.progress, 0.25, 0.5));
  BERM_TRY(found);
  found->blobs->set_name(utf8_of(damaged));
  const Result<Salvaged> salvaged = salvage_blobs(*found, copy, saving);
  return salvaged ? salvaged : within("nothing was salvaged", salvaged.error());
}

}  // namespace berm
