// Each tile and each chunk has a body for each material in it, so that friction needs no callback.

#include <list>
#include <map>
#include <utility>

#include "solid.hpp"

namespace berm {

/// The host of a streamer that has no viewers, and gives colliders alone.
class BulletCollision::Keeper final : public MeshHost {
 public:
  Keeper(const World& world, btDynamicsWorld& physics, BulletSettings settings)
      : world_(world), physics_(physics), settings_(std::move(settings)) {}

  Result<Built> update(std::span<const Area> areas) {
    // A streamer tells of damaged ground once. Starting again keeps a body from falling through in
    // silence.
    if (!streamer_ || std::exchange(has_failed_, false)) {
      streamer_.reset();
      Result<Streamer> made =
          Streamer::create(world_, *this,
                           {.surface = settings_.surface,
                            .view_distance = 1,
                            .least_move = 0,
                            .memory = SIZE_MAX / 2,
                            .block_distance = 0,
                            .parts = {.ground = GroundForm::none, .colliders = true}});
      if (!made) return made.error();
      streamer_ = std::make_unique<Streamer>(std::move(*made));
    }
    built_ = {};
    if (const Result<void> set = streamer_->set_collision_areas(areas); !set) return set.error();
    const Result<void> finished = streamer_->finish({});
    has_failed_ = !finished;
    return finished ? Result<Built>(built_) : finished.error();
  }

  Result<void> create(const StreamedTile& tile) override {
    ++built_.tiles;
    add({tile.key.x, tile.key.y, 0, 0}, tile.colliders, *tile.snapshot);
    return {};
  }
  void remove(TileKey key) override { drop({key.x, key.y, 0, 0}); }

  Result<void> create_chunk(const StreamedChunk& chunk) override {
    ++built_.chunks;
    add({chunk.key.x, chunk.key.y, chunk.key.z, 1}, chunk.colliders, chunk.snapshot);
    return {};
  }
  void remove_chunk(ChunkKey key) override { drop({key.x, key.y, key.z, 1}); }

  void shift_origin(Vec3 origin) {
    settings_.origin = origin;
    for (auto& [name, solids] : solids_) {
      for (Solid& solid : solids) solid.place(origin);
    }
  }

  std::optional<BulletBody> body_of(const btCollisionObject& object) const {
    for (const auto& [name, solids] : solids_) {
      for (const Solid& solid : solids) {
        if (&solid.object() == &object) return solid.body();
      }
    }
    return std::nullopt;
  }

 private:
  /// x, y and z, and then 0 for a tile or 1 for a chunk.
  using Name = std::array<std::int32_t, 4>;

  void add(const Name& name, std::span<const Collider> colliders, const Snapshot& snapshot) {
    for (const Collider& collider : colliders) {
      if (const auto material = settings_.material(collider.material, snapshot.block_set())) {
        solids_[name]
            .emplace_back(collider, *material, physics_, settings_.origin)
            .wake_neighbours();
      }
    }
  }

  void drop(const Name& name) {
    for (const Solid& solid : solids_[name]) solid.wake_neighbours();
    solids_.erase(name);
  }

  const World& world_;
  btDynamicsWorld& physics_;
  BulletSettings settings_;
  std::map<Name, std::list<Solid>> solids_;
  Built built_;
  bool has_failed_ = false;
  std::unique_ptr<Streamer> streamer_;  // Last, since it removes its tiles as it ends.
};

BulletCollision::BulletCollision(const World& world, btDynamicsWorld& physics,
                                 BulletSettings settings)
    : keeper_(std::make_unique<Keeper>(world, physics, std::move(settings))) {}
BulletCollision::BulletCollision(BulletCollision&& other) noexcept = default;
BulletCollision& BulletCollision::operator=(BulletCollision&& other) noexcept = default;
BulletCollision::~BulletCollision() = default;

Result<BulletCollision::Built> BulletCollision::update(std::span<const Area> areas) {
  return keeper_->update(areas);
}
void BulletCollision::shift_origin(Vec3 origin) { keeper_->shift_origin(origin); }
std::optional<BulletBody> BulletCollision::body_of(const btCollisionObject& object) const {
  return keeper_->body_of(object);
}

}  // namespace berm
