#pragma once

#include <deque>
#include <map>
#include <set>

#include "base/coordinates.hpp"
#include "support/support.hpp"

namespace berm::test {

/// A host that keeps its tiles, of either form, and checks them.
class CheckingHost final : public MeshHost {
 public:
  Result<void> prepare(const StreamedTile& tile) override;
  void abandon(TileKey key) override { EXPECT_EQ(prepared.erase(key), 1); }
  Result<void> create(const StreamedTile& tile) override;
  void remove(TileKey key) override;
  void morph(TileKey key, const TileMorph& morph) override;
  void set_debug_look(DebugLook given) override { look = given; }

  /// The streamer's events are the calls since the last check. The square within each viewer's view
  /// is covered exactly once, and `rendered_at` agrees. Every edge along the border of a tile is
  /// shared by two triangles, which in meshes give its ends the same normals, unless nothing is
  /// beyond it. No instance is there twice.
  void check(const Streamer& streamer, std::span<const Viewer> viewers, double view_distance);

  /// Whether the tiles in an area are all of full detail, with their scenery. If they are, it
  /// checks that they have each of a snapshot's instances and structures there exactly once, and
  /// nothing else.
  bool check_scenery(const Snapshot& shown, const TileBox& box) const;

  std::map<TileKey, StreamedTile, TileKeyOrder> tiles;
  std::map<TileKey, TileMorph, TileKeyOrder> morphs;
  std::set<TileKey, TileKeyOrder> prepared;
  DebugLook look = DebugLook::none;
  /// Each is asked before its call is taken, and fails it by returning true.
  std::function<bool()> refuses_to_create;
  std::function<bool()> refuses_to_prepare;
  /// Of `create`, and of `prepare`.
  int calls = 0;
  int preparations = 0;

 private:
  /// Position and normal, of its start and its end.
  using Edge = std::array<std::array<double, 6>, 2>;

  /// Each adds `count` for each edge that one of a tile's triangles has on its border.
  void count_edges(const StreamedTile& tile, int count);
  void count_edges(const TileImages& images, const TileMorph& morph, int count);
  void count_edge(const Edge& edge, int count);
  int tiles_over(Vec2 point) const;

  /// Those with no twin that runs the other way.
  std::map<Edge, int> open_edges_;
  std::multiset<InstanceId> ids_;
  int repeated_ids_ = 0;
  std::vector<std::pair<TileEvent::Kind, TileKey>> calls_;
};

/// Runs tasks only when it is told to, so a test decides what is ready at each tick.
struct LazyExecutor {
  Executor executor() {
    return {[this](std::function<void()> task) { tasks.push_back(std::move(task)); },
            [] { return 2; }};
  }

  void run() {
    for (; !tasks.empty(); tasks.pop_front()) tasks.front()();
  }

  std::deque<std::function<void()>> tasks;
};

inline constexpr double quick_frame = 0.01;

/// A streamer whose host is checked after every tick.
class Streaming : public testing::Test {
 protected:
  Streaming();

  void start() {
    streamer = std::make_unique<Streamer>(must(Streamer::create(world, host, settings)));
  }
  void tick(double frame_time = quick_frame);
  void settle();
  /// The host's tiles are those that would be built from the world as it is.
  void expect_the_worlds_ground();

  LazyExecutor workers;
  World world = preset_world("hills", 1, {.executor = workers.executor()});
  StreamSettings settings;
  std::vector<Viewer> viewers{{.eye = {10, 20, 160}, .pixel_error = 0.5}};
  CheckingHost host;
  std::unique_ptr<Streamer> streamer;
};

/// The area of their triangles, by feature and material.
std::map<std::pair<std::string, Structure::Material>, double> areas_of(
    std::span<const Structure> structures);

}  // namespace berm::test
