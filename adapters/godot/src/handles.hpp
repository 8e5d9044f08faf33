#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include <berm/berm.hpp>

#include "axes.hpp"

/// What BermTerrain and BermSnapshot hold. Each is filled once, by one of its first methods.

namespace berm::godot {

using Bytes = std::span<const std::byte>;

/// A Dictionary for BermResult.
Variant outcome_of(const Result<Applied>& applied);
Variant outcome_of(const Result<void>& done);

/// The text of an edit file. It may name no file, since an exported game's are not on the disk.
Result<std::vector<Edit>> edits_in(const std::string& json, const Snapshot& ground);

/// A world that the handles of its streamers keep alive.
struct OpenWorld {
  World world;
  /// As it was opened. A scene stores only what differs from this.
  Snapshot shipped;
  /// A saved game of no edits.
  std::vector<std::byte> untouched;
  std::shared_ptr<Origin> origin = std::make_shared<Origin>();
  /// Held by whichever thread is changing or saving it.
  std::mutex writer{};
};

class WorldHandle {
 public:
  static constexpr const char* name = "BermNativeWorld";
  static void expose();

  Result<std::shared_ptr<OpenWorld>> open_world() const;

 private:
  Variant create(const std::string& recipe, std::int64_t seed, double spacing, bool has_foliage,
                 Bytes saved);
  Variant open(Bytes file, Bytes saved);
  Variant adopt(Result<World> shipped, Bytes saved);

  Result<void> set_origin(double east, double north);
  Variant apply(const std::string& json, const std::string& label);
  Variant apply_patch(Bytes patch);
  Variant begin_stroke(const std::string& label);
  template <Result<void> (World::*step)()>
  Variant take();
  Result<Variant> history();
  Result<Variant> patch_since(std::int64_t sequence);
  Result<Variant> to_bytes();
  Result<Variant> saved_edits();
  Result<Variant> changes();

  /// Gives what `work` does with the world, while no other thread changes it.
  template <class Work>
  auto alone(Work work) -> decltype(work(std::declval<World&>()));

  Result<Variant> saved_by(const auto& save);

  std::shared_ptr<OpenWorld> open_;
  Cursor cursor_;
};

class SnapshotHandle {
 public:
  static constexpr const char* name = "BermNativeSnapshot";
  static void expose();

  /// Until it is filled, it is of a world with no ground.
  SnapshotHandle();
  const Snapshot& snapshot() const { return ground_; }

 private:
  Result<void> take(const WorldHandle* world);
  Variant preview(const SnapshotHandle* earlier, const std::string& json);

  Variant hash() const;
  Variant sequence() const;
  Variant paint_layers() const;
  Variant content_area() const;
  Result<Variant> height(Vector3 point) const;
  Result<Variant> sample(Vector3 point) const;
  Result<Variant> raycast(Vector3 from, Vector3 direction, double distance,
                          std::int64_t kinds) const;
  Result<Variant> floor(Vector3 point, double step_up, std::int64_t kinds) const;
  Result<Variant> features(Rect2 area) const;
  Result<Variant> feature_json(const std::string& feature) const;
  Result<Variant> quantities(const std::string& feature) const;
  Result<Variant> pose(const std::string& line, double distance, std::int64_t lane) const;
  Result<Variant> locate(Vector3 point, const std::string& line) const;
  Result<Variant> flow(Vector3 point) const;
  Result<Variant> instances(Rect2 area) const;

  Variant variant_of(const std::optional<SceneHit>& hit) const;

  /// Gives what `query` does, unless ground that it needed could not be read.
  Result<Variant> checked(auto query) const;

  Snapshot ground_;
  std::shared_ptr<const Origin> origin_;
};

void expose_view();
void expose_collision();

}  // namespace berm::godot
