#include <mutex>

#include <berm/world.hpp>

#include "base/try.hpp"
#include "store/check.hpp"
#include "store/world_file.hpp"
#include "world/creation.hpp"
#include "world/feature_edits.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

std::shared_ptr<const State> state_of(Saved saved) {
  const Hash hash = hash_of(saved.content);
  return std::make_shared<const State>(State{std::move(saved), hash});
}

}  // namespace

struct World::Writer {
  Writer(WorldFile::Opened opened, const Host& host)
      : file(std::move(opened.file)),
        residency(std::make_shared<Residency>(host)),
        state(state_of(std::move(opened.state))),
        published(View::make(residency, state)) {}

  /// Readers wait for the swap of one pointer and no more: the new snapshot is made before it, and
  /// the old one let go after.
  void publish(std::shared_ptr<const State> next) {
    state = std::move(next);
    Snapshot snapshot = View::make(residency, state);
    const std::scoped_lock lock(mutex);
    std::swap(published, snapshot);
  }

  WorldFile file;
  std::shared_ptr<Residency> residency;
  /// The writer's own; other threads go through `published`.
  std::shared_ptr<const State> state;
  std::mutex mutex;
  Snapshot published;
};

World::World(std::unique_ptr<Writer> writer) : writer_(std::move(writer)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<World> World::create(const WorldSettings& settings, const Host& host) {
  const Result<Content> content = generated_content(settings);
  BERM_TRY(content);
  const auto blobs = BlobFile::in_memory();
  BERM_TRY(blobs);
  return World(std::make_unique<Writer>(WorldFile::Opened{WorldFile(*blobs), {*content}}, host));
}

Result<World> World::from_samples(const SampleSettings& settings, const Host& host) {
  const auto blobs = BlobFile::temporary();
  BERM_TRY(blobs);
  const Result<Content> content = sampled_content(settings, *blobs, host.executor);
  BERM_TRY(content);
  return World(std::make_unique<Writer>(WorldFile::Opened{WorldFile(*blobs), {*content}}, host));
}

Result<World> World::open(const std::filesystem::path& file, const Host& host) {
  Result<WorldFile::Opened> opened = WorldFile::open(file);
  BERM_TRY(opened);
  return World(std::make_unique<Writer>(std::move(*opened), host));
}

Result<CheckReport> World::check(const std::filesystem::path& file, const Progress& progress) {
  return check_file(file, progress);
}

Result<Applied> World::apply(const Edit& edit) { return apply(std::span(&edit, 1)); }

Result<Applied> World::apply(std::span<const Edit> edits) {
  Saved next{writer_->state->content, writer_->state->sequence + 1};
  for (std::size_t i = 0; i < edits.size(); ++i) {
    const Result<void> done =
        std::visit([&](const auto& edit) { return perform(edit, next.content); }, edits[i]);
    if (done) continue;
    const std::string what = std::visit([](const auto& edit) { return label(edit); }, edits[i]);
    return within(fmt::format("edit {} ({})", i + 1, what), done.error());
  }
  std::shared_ptr<const State> state = state_of(std::move(next));
  if (state->hash == writer_->state->hash) return Applied{};
  writer_->publish(std::move(state));
  return Applied{.changed = true};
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

Result<void> World::save(const Progress& progress) {
  return writer_->file.save(*writer_->state, progress);
}

Result<void> World::save_as(const std::filesystem::path& file, const SaveSettings& settings) {
  Result<WorldFile::Opened> opened = writer_->file.save_as(*writer_->state, file, settings);
  BERM_TRY(opened);
  writer_->file = std::move(opened->file);
  writer_->publish(state_of(std::move(opened->state)));
  return {};
}

}  // namespace berm
