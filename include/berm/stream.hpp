#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include <berm/scene.hpp>
#include <berm/select.hpp>
#include <berm/world.hpp>

namespace berm {

/// How much one tick may do. One change to the scene is never shown in part, so a tick that has
/// anything prepared shows at least that.
struct TickBudget {
  double seconds = 0.001;
  /// The most tiles to create (1 or more).
  int batch = 64;
};

struct StreamSettings {
  Surface surface = Surface::top;
  /// All ground within this many metres of a viewer, in plan, is shown (1 m to 10,000 km).
  double view_distance = 100e3;
  /// Detail is chosen again once a viewer has moved this many metres.
  double least_move = 2;
  TickBudget budget{};
  /// Until the first view is built.
  TickBudget first_budget{0.01, 256};
  /// A frame that takes longer than this many seconds halves the batch; any other adds to it.
  double slow_frame = 1.0 / 30;
  /// Bytes of tiles and chunks, those that the host has and those on their way (8 MiB or more). A
  /// view that needs more is shown with more pixels of error, fewer trees, and blocks less far.
  /// Beside ground, blocks take up to half.
  std::size_t memory = std::size_t{512} << 20U;
  /// If false, nothing more is done once the first view is built.
  bool follow = true;
  /// Keeps detail that no viewer needs any more, for as long as memory lasts.
  bool keep_far_tiles = false;
  MeshSettings mesh{};
  /// Blocks within this many of their own lengths of a viewer, in plan, are shown (0 to 2,048). A
  /// host that takes no chunks should set it to 0.
  int block_distance = 512;
  BlockMeshSettings blocks{};
  /// If set, ground within this many metres of a viewer is at full detail and wants a collider.
  std::optional<double> collision_distance{};
  /// Gives the time in seconds. By default it is std::chrono::steady_clock.
  std::function<double()> clock{};
  SceneParts parts{};
  /// How long a tile of images takes to morph from one level to the next (0 to 60).
  double morph_seconds = 0.5;
  /// For a host with a fixed pool of tiles (64 or more). The view is kept to four fifths of it, as
  /// it is to the memory; the rest is for tiles that are about to take the place of others.
  std::optional<std::size_t> max_tiles{};
};

struct TileEvent {
  enum class Kind : std::uint8_t { ready, removed };

  Kind kind = Kind::ready;
  TileKey key{};
  Area area{};

  bool is_full_detail() const { return key.level == 0; }
};

struct StreamFigures {
  /// The tiles that the host has, and their bytes.
  std::size_t tiles = 0;
  std::size_t bytes = 0;
  /// Planned, and not yet handed over.
  std::size_t pending = 0;
  /// Those of them that workers have yet to finish.
  std::size_t building = 0;
  /// The most tiles that the next tick will create.
  int batch = 0;
  /// 1, or by how much the viewers' pixel error is multiplied to stay within the memory.
  double coarsening = 1;
  /// The chunks that the host has, and their bytes.
  std::size_t chunks = 0;
  std::size_t chunk_bytes = 0;
  /// StreamSettings::block_distance, or as much of it as memory allows.
  int block_distance = 0;
  /// Since it began: tiles that were handed over, and planned ones that were no longer wanted.
  std::uint64_t created = 0;
  std::uint64_t dropped = 0;
  /// The bytes of all tiles, morphs and chunks that were handed over since it began.
  std::uint64_t sent_bytes = 0;
};

/// Keeps a host supplied with the scene that some viewers see, as they move and as it is edited.
/// After every tick the host's tiles cover that ground exactly once, and share their edges. They
/// are built on the world's executor, or, if it has none, within the ticks.
class Streamer {
 public:
  /// The world and the host must outlive it, and stay where they are.
  static Result<Streamer> create(const World& world, MeshHost& host,
                                 const StreamSettings& settings = {});

  Streamer(Streamer&& other) noexcept;
  Streamer& operator=(Streamer&& other) noexcept;
  /// Drops the work that has not begun, waits for the rest, and removes the host's tiles.
  ~Streamer();

  /// Call it once a frame, with the seconds that the last frame took; 0 ends all morphs. It keeps
  /// to its budget, except that ground in view that has no tile at all gets a coarse one at once.
  /// Ground that cannot be read is left out, and is an error of one tick.
  Result<void> tick(std::span<const Viewer> viewers, double frame_time);

  /// Ticks until all is built, with no budget and no morphing, and builds on this thread too. It is
  /// for a loading screen, or for a server that must have its colliders before it steps.
  Result<void> finish(std::span<const Viewer> viewers);

  /// From the next tick on, these are at full detail and want colliders, wherever the viewers are.
  /// They may hold up to 4,096 tiles. What is within one tile of them is kept once it is there.
  Result<void> set_collision_areas(std::span<const Area> areas);

  /// From the next tick on it shows this snapshot of its world, such as a preview, and sends only
  /// what differs. With nothing, it follows the world again.
  Result<void> show(std::optional<Snapshot> ground);

  /// What the last tick did to the tiles, in order.
  std::span<const TileEvent> events() const;

  /// The ground as the host's tiles show it; nothing before the first tick.
  std::optional<Snapshot> ground() const;
  /// Whether there is such ground, to ask heights of.
  bool is_ready() const;
  /// Whether the last tick left nothing to do.
  bool is_built() const;
  bool has_created() const;
  /// The host's tile that holds a point. It is at full detail if its level is 0.
  std::optional<TileKey> rendered_at(Vec2 point) const;
  /// Whether the host has all the blocks that lie over and under a point.
  bool has_blocks_at(Vec2 point) const;
  StreamFigures figures() const;

  void set_debug_look(DebugLook look);

 private:
  class Engine;
  explicit Streamer(std::unique_ptr<Engine> engine);

  std::unique_ptr<Engine> engine_;
};

/// Gives a host some tiles, such as those of select_tiles, once each and in their order. They are
/// built on the world's executor, a few at a time.
Result<void> stream_tiles(const Snapshot& ground, std::span<const MeshTile> tiles, MeshHost& host,
                          const Progress& progress = {}, const SceneParts& parts = {},
                          const MeshSettings& mesh = {});

struct SingleViewSettings {
  /// Of the ground; by default the imported data, or 100 km all round. Tiles at the rim may reach
  /// beyond it.
  std::optional<Area> area{};
  Viewer viewer{};
  /// With `colliders`, every tile of full detail and every chunk has them.
  SceneParts parts{};
  /// Blocks come from any distance, the nearest first, until they take this many bytes. Those that
  /// are under a pixel and a half across have no ambient occlusion.
  std::size_t block_memory = std::size_t{256} << 20U;
  BlockMeshSettings blocks{};
  Progress progress{};
};

/// Gives a host the whole scene of one view, with no ticks. If the viewer is `frustum_only`, what
/// is well outside the picture has ground alone.
Result<void> stream_view(const Snapshot& ground, MeshHost& host,
                         const SingleViewSettings& settings);

}  // namespace berm
