#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <berm/edit.hpp>
#include <berm/file.hpp>
#include <berm/grid.hpp>
#include <berm/hash.hpp>
#include <berm/host.hpp>
#include <berm/recipe.hpp>
#include <berm/result.hpp>
#include <berm/snapshot.hpp>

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
  /// Fills a window of samples with millimetres or `no_data`. It is asked for each sample once,
  /// from north to south, on the calling thread, so the grid need not fit in memory.
  std::function<Result<void>(const Window& window, std::span<std::int32_t> heights_mm)> read{};
  Progress progress{};
};

/// What World::apply did.
struct Applied {
  /// False if the world is as it was.
  bool changed = false;
};

/// Ground that can be changed. One thread at a time may change or save it; snapshot(), hash() and
/// the snapshots themselves may be used by any thread meanwhile.
class World {
 public:
  /// A world in memory, with no file until save_as().
  static Result<World> create(const WorldSettings& settings = {}, const Host& host = {});
  /// The same from samples. Those that do not fit in memory wait in a temporary file.
  static Result<World> from_samples(const SampleSettings& settings, const Host& host = {});
  /// Opens a .berm file. Tiles are read from it when they are needed.
  static Result<World> open(const std::filesystem::path& file, const Host& host = {});
  /// Reads all of a .berm file and verifies every checksum.
  static Result<CheckReport> check(const std::filesystem::path& file,
                                   const Progress& progress = {});

  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  /// Makes an edit and publishes a new snapshot. A refused edit changes nothing.
  Result<Applied> apply(const Edit& edit);
  /// Makes all of the edits, in order, or none, and publishes once.
  Result<Applied> apply(std::span<const Edit> edits);

  /// The newest snapshot.
  Snapshot snapshot() const;
  /// The newest snapshot's hash.
  Hash hash() const;

  /// Writes what changed to the world's file. The file holds the old state or the new one, whole,
  /// whatever happens. It fails if another program has saved there in the meantime.
  Result<void> save(const Progress& progress = {});
  /// Writes the world to a new file, which becomes its own.
  Result<void> save_as(const std::filesystem::path& file, const SaveSettings& settings = {});

 private:
  struct Writer;
  explicit World(std::unique_ptr<Writer> writer);

  std::unique_ptr<Writer> writer_;
};

}  // namespace berm
