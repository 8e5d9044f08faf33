#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <berm/edit.hpp>
#include <berm/file.hpp>
#include <berm/grid.hpp>
#include <berm/hash.hpp>
#include <berm/host.hpp>
#include <berm/journal.hpp>
#include <berm/recipe.hpp>
#include <berm/result.hpp>
#include <berm/snapshot.hpp>
#include <berm/transaction.hpp>

namespace berm {

/// Endless ground from a recipe.
struct WorldSettings {
  /// A Recipe, or the Result of getting one: World::create passes its error on.
  Result<Recipe> recipe = Recipe{};
  std::uint64_t seed = 0;
  /// Between posts, in metres (0.01 to 1,000). Posts lie on its multiples.
  double spacing = 1;
};

/// Finite ground from a grid of measured heights.
struct SampleSettings {
  /// The south-west sample, which becomes post (0, 0).
  Vec2 origin{};
  /// Samples from west to east, and from south to north; at least 2 each.
  std::int64_t columns = 0;
  std::int64_t rows = 0;
  /// Between samples, in metres.
  double sample_spacing = 1;
  /// Between posts: `sample_spacing` (also written 0) or less. Samples are stored as they are,
  /// and posts between them are interpolated smoothly when they are needed.
  double spacing = 0;
  /// Carried along for exports; see Snapshot::crs.
  std::string crs{};
  /// Its layers are added to the samples, as detail, and its rules paint them. The layers see only
  /// each other, not the samples under them.
  std::optional<Recipe> recipe{};
  std::uint64_t seed = 0;
  /// Fills a window of samples with millimetres or `no_data`. It is asked for each sample once,
  /// from north to south, on the calling thread, so the grid need not fit in memory.
  std::function<Result<void>(const Window& window, std::span<std::int32_t> heights_mm)> read{};
  Progress progress{};
};

/// The steps that can be undone and redone, by their labels. The next of each comes first.
struct History {
  std::vector<std::string> undo{};
  std::vector<std::string> redo{};
  /// What they count for against Host::history_bytes.
  std::size_t bytes = 0;
};

/// Whether some bytes start as a patch does.
bool is_patch(std::span<const std::byte> bytes);

/// Ground that can be changed. One thread at a time may change or save it; snapshot(), hash(),
/// changes_since() and the snapshots themselves may be used by any thread meanwhile.
class World {
 public:
  /// A world in memory, with no file until save_as().
  static Result<World> create(const WorldSettings& settings = {}, const Host& host = {});
  /// The same from samples. Those that do not fit in memory wait in a temporary file.
  static Result<World> from_samples(const SampleSettings& settings, const Host& host = {});
  /// A world with no ground, to build in with blocks.
  static Result<World> of_blocks(const Host& host = {}, const BlockGrid& grid = {});
  /// The same, with all of another's blocks, and their types and atlases.
  static Result<World> of_blocks(const Snapshot& source, const Host& host = {});
  /// Opens a .berm file. Tiles and features are read from it when they are needed, and stay as they
  /// were for this world and its snapshots, whoever saves the file meanwhile.
  static Result<World> open(const std::filesystem::path& file, const Host& host = {});
  /// Opens a copy of the bytes of a .berm file. The world has no file until save_as().
  static Result<World> from_bytes(std::span<const std::byte> bytes, const Host& host = {});
  /// The same with no copy: bytes are read from the source when they are needed.
  static Result<World> from_source(ByteSource source, const Host& host = {});
  /// A new world, as it was at a `save_game` of that same `shipped` one. It has no file, and reads
  /// what it lacks from the shipped world's, which it never writes.
  static Result<World> load_game(const Snapshot& shipped, std::span<const std::byte> saved,
                                 const Host& host = {});
  /// Reads all of a .berm file and verifies every checksum.
  static Result<CheckReport> check(const std::filesystem::path& file,
                                   const Progress& progress = {});
  /// Copies what is sound in a damaged file into a new one, and leaves the old as it is. Damaged
  /// edits are as if never made, and damaged imported ground has no data.
  static Result<Salvaged> salvage(const std::filesystem::path& damaged,
                                  const std::filesystem::path& copy,
                                  const SaveSettings& settings = {});

  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  /// Makes an edit and publishes it: a new snapshot, journal entries, and an undo step. A refused
  /// edit changes nothing, and one that changes nothing publishes nothing.
  Result<Applied> apply(const Edit& edit, const ApplySettings& settings = {});
  /// A transaction: makes all of the edits, in order, or none, and publishes once.
  Result<Applied> apply(std::span<const Edit> edits, const ApplySettings& settings = {});

  /// Edits from here to the stroke's end each publish at once, and together are one undo step.
  /// Meanwhile the world refuses to undo, redo, revert, take a patch or save.
  Result<void> begin_stroke(std::string_view label, std::string_view author = {});
  Result<void> end_stroke();
  /// Ends the stroke by taking all of it back.
  Result<void> cancel_stroke();

  /// Each restores a former hash exactly, and fails if there is no such step.
  Result<void> undo();
  Result<void> redo();
  History history() const;

  /// The steps that can be undone, the newest first, as far back as the one of the id `oldest`.
  Result<std::vector<StepInfo>> steps(StepId oldest = 0) const;
  /// Fails for one that was undone, or is no longer kept.
  Result<StepInfo> step(StepId id) const;
  /// The later steps that keep one from being reverted, and those that keep them, the newest first.
  Result<std::vector<StepInfo>> steps_overlapping(StepId id) const;
  /// Takes back any one step, in a new step: the world is then as if it had never been made. If
  /// later steps overlap it, this fails with ErrorCode::conflict, and names them.
  Result<Applied> revert(StepId id, const ApplySettings& settings = {});

  /// The journal's entries after a cursor, which moves past them. A snapshot that is taken
  /// afterwards holds them all. A cursor that the journal no longer reaches, or never did, gets one
  /// entry of Cause::overrun.
  std::vector<Change> changes_since(Cursor& cursor) const;

  /// What a replica needs that has this world as it was at a sequence number: the net change, as
  /// results. It fails if that is further back than Host::history_bytes reach; see Repair.
  Result<std::vector<std::byte>> patch_since(std::uint64_t sequence) const;
  /// One undo step. A patch for another state, or one that it has had, is refused.
  Result<Applied> apply_patch(std::span<const std::byte> patch);
  /// The source's sequence number at the end of the last patch; nothing before the first.
  std::optional<std::uint64_t> source_sequence() const;

  /// The newest snapshot.
  Snapshot snapshot() const;
  /// The newest snapshot's hash.
  Hash hash() const;

  /// Writes what changed to the world's file. The file holds the old state or the new one, whole,
  /// whatever happens. If anyone else has saved there in the meantime, it fails with
  /// ErrorCode::conflict, and save_as can still keep the work.
  Result<void> save(const Progress& progress = {});
  /// Writes the world to a new file, which becomes its own.
  Result<void> save_as(const std::filesystem::path& file, const SaveSettings& settings = {});
  /// The bytes of such a file. Its own file stays as it is.
  Result<std::vector<std::byte>> to_bytes(const BytesSettings& settings = {}) const;
  /// Only what differs from the world that was shipped, and the steps that were made since.
  Result<std::vector<std::byte>> save_game(const Snapshot& shipped,
                                           const BytesSettings& settings = {}) const;

  /// Call it before fork(), if the child will use this world or its snapshots. The two processes
  /// can then read and edit their copies without harm to each other; see docs/sharing.md.
  Result<void> prepare_for_fork();

  /// Its insides, which are no part of the API.
  struct Writer;

 private:
  explicit World(std::unique_ptr<Writer> writer);

  std::unique_ptr<Writer> writer_;
};

}  // namespace berm
