#pragma once

#include "handles.hpp"

namespace berm::godot {

/// A streamer whose host passes its parts on to an object in GDScript. That object holds this one,
/// so it is lent for each call, and hears nothing as this is destroyed.
class ScriptHost : public MeshHost {
 public:
  ScriptHost() = default;
  ScriptHost(const ScriptHost&) = delete;
  ScriptHost& operator=(const ScriptHost&) = delete;
  ~ScriptHost() override = default;

  /// These two do nothing, for the streamer to call as it ends, when the derived class has gone.
  Result<void> create(const StreamedTile& /*tile*/) override { return {}; }
  void remove(TileKey /*key*/) override {}
  void remove_chunk(ChunkKey key) override { tell("remove_part", {key_of(key)}); }

 protected:
  static Variant key_of(TileKey key) { return Vector3i{key.x, key.y, key.level}; }
  /// It has another type, so that no tile has the same.
  static Variant key_of(ChunkKey key) {
    return std::to_string(key.x) + "," + std::to_string(key.y) + "," + std::to_string(key.z);
  }

  /// A part's node stands at `corner`, in plan, and all within it is relative to that.
  static Variant part_at(Vec2 corner) {
    return Variant::dictionary({{"east", corner.x}, {"north", corner.y}});
  }

  Result<void> start(const WorldHandle& world, const StreamSettings& settings) {
    streamer_.reset();
    Result<std::shared_ptr<OpenWorld>> open = world.open_world();
    if (!open) return open.error();
    open_ = *open;
    Result<Streamer> made = Streamer::create(open_->world, *this, settings);
    if (!made) return made.error();
    streamer_.emplace(std::move(*made));
    return {};
  }

  /// Gives what `work` does with the streamer, while `script` hears of it.
  Result<void> with(const Variant& script, auto work) {
    if (!streamer_) return Error{"the streamer has not started", ErrorCode::unavailable};
    script_ = script;
    Result<void> done = work(*streamer_);
    script_ = {};
    return done;
  }

  void tell(const char* method, std::initializer_list<Variant> arguments) const {
    if (script_.object() != nullptr) script_.call(method, arguments);
  }

  const OpenWorld& open() const { return *open_; }

 private:
  std::shared_ptr<OpenWorld> open_;
  Variant script_;
  std::optional<Streamer> streamer_;  // Last, since it uses the others as it ends.
};

}  // namespace berm::godot
