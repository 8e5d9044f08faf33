// Making, opening, reading and saving a World. The folders beside this file have the rest.

#include "base/paths.hpp"
#include "base/try.hpp"
#include "store/check.hpp"
#include "store/salvage.hpp"
#include "world/chunks.hpp"
#include "world/creation.hpp"
#include "world/publishing/marks.hpp"
#include "world/publishing/writer.hpp"

namespace berm {
namespace {

WorldFile::Opened unsaved(Content content, const std::shared_ptr<BlobFile>& blobs,
                          const Host& host) {
  WorldFile file(blobs, memory_for_planes(host));
  content.pool = file.pool();
  return {std::move(file), {std::move(content)}};
}

Result<void> save_in_place(World::Writer& writer, const Progress& progress, bool over_others) {
  BERM_TRY(writer.file.save(writer.saved(), writer.state->lease, progress, over_others));
  writer.historian.note_saved(writer.file.archive());
  return {};
}

}  // namespace

World::World(std::unique_ptr<Writer> writer) : writer_(std::move(writer)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<World> World::create(const WorldSettings& settings, const Host& host) {
  return Writer::create(settings, host, built_in_feature_kinds());
}

Result<World> World::Writer::create(const WorldSettings& settings, const Host& host,
                                    FeatureKinds kinds) {
  Result<Content> content = generated_content(settings);
  BERM_TRY(content);
  content->feature_kinds = kinds;
  const auto blobs = BlobFile::in_memory();
  BERM_TRY(blobs);
  return World(std::make_unique<Writer>(unsaved(*content, *blobs, host), host));
}

Result<World> World::from_samples(const SampleSettings& settings, const Host& host) {
  const auto blobs = BlobFile::temporary();
  BERM_TRY(blobs);
  const Result<Content> content = sampled_content(settings, *blobs, host.executor);
  BERM_TRY(content);
  return World(std::make_unique<Writer>(unsaved(*content, *blobs, host), host));
}

Result<World> World::of_blocks(const Host& host, const BlockGrid& grid) {
  Content content{.base = Base::none()};
  Catalogue::Entries entries = content.catalogue->entries();
  entries.blocks.grid = grid;
  BERM_TRY(validate(entries.blocks));
  content.catalogue = Catalogue::of(std::move(entries));
  const auto blobs = BlobFile::in_memory();
  BERM_TRY(blobs);
  return World(std::make_unique<Writer>(unsaved(std::move(content), *blobs, host), host));
}

Result<World> World::of_blocks(const Snapshot& source, const Host& host) {
  const auto blobs = BlobFile::in_memory();
  BERM_TRY(blobs);
  WorldFile::Opened made = unsaved({.crs = source.crs(), .base = Base::none()}, *blobs, host);
  BERM_TRY(copy_blocks(View::of(source).content(), made.state.content, host.executor));
  return World(std::make_unique<Writer>(std::move(made), host));
}

Result<World> World::open(const std::filesystem::path& file, const Host& host) {
  return Writer::open(file, host, built_in_feature_kinds());
}

Result<World> World::Writer::open(const std::filesystem::path& path, const Host& host,
                                  FeatureKinds kinds) {
  Result<WorldFile::Opened> opened = WorldFile::open(path, memory_for_planes(host), kinds);
  BERM_TRY(opened);
  return World(std::make_unique<Writer>(std::move(*opened), host));
}

Result<CheckReport> World::check(const std::filesystem::path& file, const Progress& progress) {
  return check_file(file, progress);
}

Result<Salvaged> World::salvage(const std::filesystem::path& damaged,
                                const std::filesystem::path& copy, const SaveSettings& settings) {
  return salvage_file(damaged, copy, settings);
}

Snapshot World::snapshot() const {
  std::optional<Snapshot> worn;
  const std::scoped_lock lock(writer_->mutex);
  const View& view = View::of(writer_->published);
  if (view.resident().worn())
    worn = std::exchange(writer_->published, View::make(view.residency(), view.state()));
  return writer_->published;
}

Hash World::hash() const { return snapshot().hash(); }

std::vector<Change> World::changes_since(Cursor& cursor) const {
  std::unique_lock lock(writer_->mutex);
  if (const auto unread = writer_->journal.to_read_for(cursor)) {
    lock.unlock();
    // What cannot be read is tried again below, if the journal still has it then.
    static_cast<void>(unread->visit_back([](const Change&) { return true; }, cursor.sequence + 1));
    lock.lock();
  }
  // Tiles come and go on any thread, all the time. That is written down only when a reader asks.
  if ((cursor.bits & changed::residency) != 0 && cursor.entries != Cursor::Entries::far_field) {
    std::vector<Mark> marks;
    for (const TileKey key : writer_->residency->cache().take_traffic())
      marks.push_back({key, Cause::stream, changed::residency, box_of(key)});
    writer_->journal.append(entries_of(std::move(marks), writer_->published.grid()));
  }
  Result<void> damage;
  std::vector<Change> changes = writer_->journal.pull(cursor, damage);
  lock.unlock();
  writer_->residency->note(damage);
  return changes;
}

Result<void> World::save(const Progress& progress) {
  BERM_TRY(writer_->require_no_stroke("save"));
  return save_in_place(*writer_, progress, false);
}

Result<void> World::save_as(const std::filesystem::path& file, const SaveSettings& settings) {
  BERM_TRY(writer_->require_no_stroke("save"));
  // Its own file stays the same file, so that others who have it open see this as any other save.
  if (settings.replace && writer_->file.is_at(file)) {
    // Where a file that this world has open cannot be replaced, there is no other way.
    const Result<void> saved = save_in_place(*writer_, settings.progress, !open_files_can_go);
    if (saved || !open_files_can_go || saved.error().code == ErrorCode::cancelled) return saved;
  }
  Result<WorldFile::Opened> opened = writer_->file.save_as(writer_->saved(), file, settings);
  BERM_TRY(opened);
  writer_->file = std::move(opened->file);
  writer_->historian.note_saved(writer_->file.archive());
  {
    const std::scoped_lock lock(writer_->mutex);
    writer_->journal.read_from(writer_->file.archive());
  }
  writer_->show(std::move(opened->state.content), std::move(opened->lease), {});
  return {};
}

Result<void> World::prepare_for_fork() { return writer_->file.pool()->seal_spill(); }

}  // namespace berm
